//! `narabe stats`.

mod ratings;

use std::io::{self, Write};
use std::path::Path;

use narabe_players::Tally;
use narabe_session::{GameList, GameQuery, Matchup, Ratings};
use narabe_store::Store;
use serde::Serialize;

use crate::narration::{described, full_title};
use crate::refusal::{one_line, warn};
use crate::text::counted;
use crate::{json, saved_games};
use ratings::RatingJson;

/// Your wins, losses and draws over all saved games, by game, opponent and level, and your ratings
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

#[derive(Serialize)]
struct StatsJson {
    #[serde(flatten)]
    total: Tally,
    unfinished: usize,
    skipped: usize,
    folder: String,
    rows: Vec<RowJson>,
    ratings: Vec<RatingJson>,
}

#[derive(Serialize)]
struct RowJson {
    game: &'static str,
    width: usize,
    height: usize,
    connect: usize,
    opponent: String,
    level: Option<u8>,
    level_name: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    changed_weights: bool,
    #[serde(flatten)]
    tally: Tally,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let store = Store::of_user();
    let list = saved_games::list(&store, GameQuery::default())?;
    let folder = store.games_folder()?;
    let ratings = Ratings::read(&store);
    ratings.damage.iter().for_each(warn);
    if args.json {
        json::print(&as_json(&list, &ratings, &folder))?;
    } else {
        write_text(&mut io::stdout().lock(), &list, &folder)?;
        for rating in ratings.all() {
            ratings::write_text(&mut io::stdout().lock(), &rating)?;
        }
    }
    Ok(())
}

fn as_json(list: &GameList, ratings: &Ratings, folder: &Path) -> StatsJson {
    let row = |(&Matchup { variant, opponent, changed_weights }, &tally)| RowJson {
        game: variant.name(),
        width: variant.size().width(),
        height: variant.size().height(),
        connect: variant.connect(),
        opponent: opponent.outside().map_or(opponent.name().to_owned(), |name| name.to_string()),
        level: opponent.player().map(|player| player.level()),
        level_name: opponent.player().map(|player| player.level_name().to_string()),
        changed_weights,
        tally,
    };
    StatsJson {
        total: list.tallies.values().copied().sum(),
        unfinished: list.unfinished,
        skipped: list.damaged.len(),
        folder: folder.to_string_lossy().into_owned(),
        rows: list.tallies.iter().map(row).collect(),
        ratings: ratings.all().iter().map(RatingJson::of).collect(),
    }
}

fn write_text(out: &mut impl Write, list: &GameList, folder: &Path) -> io::Result<()> {
    let row = |(it, &tally): (&Matchup, &Tally)| {
        let opponent =
            if it.changed_weights { full_title(it.opponent, true) } else { described(it.opponent) };
        (it.variant.to_string(), opponent, tally)
    };
    let mut rows = Vec::from_iter(list.tallies.iter().map(row));
    rows.push(("all".to_owned(), String::new(), list.tallies.values().copied().sum()));
    let room = rows.iter().map(|row| row.1.len()).fold(18, usize::max);
    let width = rows.iter().map(|row| row.0.len()).fold("game".len(), usize::max);
    writeln!(out, "{:width$}  {:room$}   wins  losses  draws", "game", "opponent")?;
    for (game, opponent, Tally { wins, losses, draws }) in rows {
        writeln!(out, "{game:width$}  {opponent:room$}  {wins:>5}  {losses:>6}  {draws:>5}")?;
    }
    let folder = one_line(&folder.to_string_lossy());
    writeln!(out, "\n{} in {folder}", counted(list.total, "saved game"))?;
    match list.unfinished {
        0 => Ok(()),
        some => writeln!(out, "{some} unfinished: `narabe play --resume` goes on with the last"),
    }
}
