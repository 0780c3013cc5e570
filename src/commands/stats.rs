//! `narabe stats`.

use std::io::{self, Write};
use std::path::Path;

use narabe_players::Tally;
use narabe_session::{Listing, Store};
use serde_json::{Value, json};

use crate::narration::title;
use crate::refusal::{one_line, warn};
use crate::text::counted;

/// Your wins, losses and draws over all saved games, by game, opponent and level
///
/// A damaged file is named and skipped. NARABE_HOME moves the folder of saved games.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  narabe stats
  narabe stats --json")]
pub(crate) struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let store = Store::of_user();
    let listing = saved_games(&store)?;
    let mut out = io::stdout().lock();
    if args.json {
        writeln!(out, "{}", as_json(&listing, store.folder()?))?;
    } else {
        write_text(&mut out, &listing, store.folder()?)?;
    }
    Ok(())
}

/// Reads the saved games, and names those that cannot be read.
pub(super) fn saved_games(store: &Store) -> anyhow::Result<Listing> {
    let listing = store.list()?;
    listing.damaged.iter().for_each(|damage| warn(format_args!("{damage}; skipped")));
    Ok(listing)
}

fn unfinished(listing: &Listing) -> usize {
    listing.games.iter().filter(|game| game.table.is_unfinished()).count()
}

fn as_json(listing: &Listing, folder: &Path) -> Value {
    let tallies = listing.tallies();
    let rows = tallies.iter().map(|((variant, opponent), tally)| {
        json!({
            "game": variant.name(),
            "width": variant.size().width(),
            "height": variant.size().height(),
            "connect": variant.connect(),
            "opponent": opponent.name(),
            "level": opponent.player().map(|player| player.level()),
            "wins": tally.wins,
            "losses": tally.losses,
            "draws": tally.draws,
        })
    });
    let total: Tally = tallies.values().copied().sum();
    json!({
        "wins": total.wins,
        "losses": total.losses,
        "draws": total.draws,
        "unfinished": unfinished(listing),
        "skipped": listing.damaged.len(),
        "folder": folder.to_string_lossy(),
        "rows": Value::from_iter(rows),
    })
}

fn write_text(out: &mut impl Write, listing: &Listing, folder: &Path) -> io::Result<()> {
    let tallies = listing.tallies();
    let mut rows = Vec::from_iter(
        tallies
            .iter()
            .map(|(&(game, opponent), &tally)| (game.to_string(), title(opponent), tally)),
    );
    rows.push(("all".to_owned(), String::new(), tallies.into_values().sum()));
    let width = rows.iter().map(|row| row.0.len()).fold("game".len(), usize::max);
    writeln!(out, "{:width$}  {:18}   wins  losses  draws", "game", "opponent")?;
    for (game, opponent, Tally { wins, losses, draws }) in rows {
        writeln!(out, "{game:width$}  {opponent:18}  {wins:>5}  {losses:>6}  {draws:>5}")?;
    }
    let folder = one_line(&folder.to_string_lossy());
    writeln!(out, "\n{} in {folder}", counted(listing.games.len(), "saved game"))?;
    match unfinished(listing) {
        0 => Ok(()),
        some => writeln!(out, "{some} unfinished: `narabe play --resume` goes on with the last"),
    }
}
