//! `narabe puzzles find`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use indicatif::ProgressBar;
use narabe_engine::Stopwatch;
use narabe_records::Record;
use narabe_rules::Side;
use narabe_session::{GameQuery, PuzzleLog, Storage};
use narabe_store::Store;
use narabe_study::puzzles::{Finder, Found, Goal, Puzzle};
use narabe_study::review::Transcript;

use crate::args::{RecordArgs, VariantArgs};
use crate::commands::review::progress_bar;
use crate::refusal::{one_line, warn};
use crate::saved_games;
use crate::text::counted;

/// Find puzzles in your saved games or in any record, and keep them
///
/// Every missed win becomes a puzzle, and so does a win that had one winning first move. So does
/// a missed defence: a move that lost to a threat, where another would have held.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  narabe puzzles find
  narabe puzzles find club.sgf --missed
  narabe puzzles find renjunet.rif --game-number 1200")]
pub(super) struct Args {
    /// A game record of any format, or - for standard input [default: your saved games]
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,

    /// Only the wins that were missed
    #[arg(long)]
    missed: bool,

    /// Only wins, or only defences
    #[arg(long, value_name = "win|defence")]
    goal: Option<Goal>,

    #[command(flatten)]
    record: RecordArgs,

    #[command(flatten)]
    variant: VariantArgs,
}

pub(super) fn run(args: &Args, store: &Store) -> anyhow::Result<()> {
    let bar = progress_bar(0, "games");
    let mut search = Search { args, store, bar, found: 0, new: 0 };
    if let Some(path) = &args.file {
        args.record.each(path, &args.variant, |number, record| {
            search.bar.inc_length(1);
            search.game(record, &format!("{}, game {number}", short_name(path)), None)
        })?;
    } else {
        let games = saved_games::list(store, GameQuery::ALL)?.games;
        ensure!(!games.is_empty(), "there is no saved game yet: play one, or name a file");
        search.bar.set_length(games.len() as u64);
        for listed in games.iter().rev() {
            let Some(table) = store.read_game(&listed.name)?.map(|saved| saved.table) else {
                continue;
            };
            let person = table.setup().solo_seat().map(|seat| table.side_of(seat));
            search.game(
                table.to_record(),
                &short_name(Path::new(&format!("{}.sgf", listed.name))),
                person,
            )?;
        }
    }
    search.bar.finish_and_clear();
    let games = search.bar.position() as usize;
    let found = counted(search.found, "puzzle");
    let hint = if search.found > 0 { " `narabe puzzles --mine` sets them." } else { "" };
    Ok(writeln!(
        io::stdout(),
        "Found {found} in {}, {} new.{hint}",
        counted(games, "game"),
        search.new
    )?)
}

struct Search<'a> {
    args: &'a Args,
    store: &'a Store,
    bar: ProgressBar,
    found: usize,
    new: usize,
}

impl Search<'_> {
    /// Keeps and lists one game's puzzles. `person` is the side of the one who is asking, if known.
    fn game(&mut self, mut record: Record, name: &str, person: Option<Side>) -> anyhow::Result<()> {
        record.relax_rule();
        let transcript = Transcript::past_opening(&record, self.args.record.node(&record)?);
        self.bar.inc(1);
        let Ok(transcript) = transcript.inspect_err(|error| {
            self.bar.suspend(|| warn(format_args!("{name} is skipped: {error}")));
        }) else {
            return Ok(());
        };
        let mut found = Finder::default().find(&transcript, &Stopwatch::start());
        let goal = self.args.goal.or(self.args.missed.then_some(Goal::Win));
        found.retain(|Found { puzzle, is_missed, .. }| {
            let is_own = person.is_none_or(|side| side == puzzle.position().to_move());
            (*is_missed || !self.args.missed)
                && goal.is_none_or(|goal| goal == puzzle.goal())
                && (is_own || puzzle.goal() == Goal::Win)
        });
        let noted = |found: Found| {
            let origin = origin(&found, name, person);
            found.puzzle.with_origin(&origin)
        };
        let puzzles = Vec::from_iter(found.into_iter().map(noted));
        if !puzzles.is_empty() {
            self.new +=
                PuzzleLog::add_puzzles(self.store, &puzzles).context("the puzzles are not kept")?;
        }
        self.found += puzzles.len();
        let tell =
            |puzzle: &Puzzle| writeln!(io::stdout(), "{} ({puzzle})", one_line(puzzle.origin()));
        Ok(self.bar.suspend(|| puzzles.iter().try_for_each(tell))?)
    }
}

fn origin(found: &Found, name: &str, person: Option<Side>) -> String {
    let side = found.puzzle.position().to_move();
    let number = found.number;
    let who = if person == Some(side) { "you" } else { side.name() };
    let verb = if found.is_missed { "missed" } else { "had" };
    format!("{name}, move {number}: {who} {verb} a {} here", found.puzzle.goal())
}

fn short_name(path: &Path) -> String {
    match path.file_name() {
        _ if path == Path::new("-") => "standard input".to_owned(),
        name => name.unwrap_or_default().to_string_lossy().chars().take(100).collect(),
    }
}
