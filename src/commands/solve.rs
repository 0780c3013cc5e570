//! `narabe solve`.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use narabe_engine::solve::ProofLimits;
use narabe_engine::{Stopwatch, Timer};
use narabe_rules::{Game, Move, spaced};
use narabe_study::log::Entry;
use narabe_study::{By, Solution, Verdict, solve};
use serde::Serialize;

use crate::args::{PositionArgs, duration};
use crate::text::{Board, marked};
use crate::{json, stored_analysis};

/// The time limit, unless a limit is given.
const USUAL_TIME: Duration = Duration::from_secs(30);
/// The most memory that a proof by fours or threats takes.
const MEMORY: usize = 256 << 20;

/// Prove a forced win for the side to move, or the exact value of a small board
#[derive(clap::Args)]
#[command(after_help = "Examples:
  narabe solve --by fours --black \"e8 f8 g8 h6 h7\" --white d8 --to-move black
  narabe solve --by threats --game renju --time 5s puzzle.sgf
  narabe solve --by exact --size 6x5 --connect 4 --json")]
pub(crate) struct Args {
    /// The kind of proof [default: threats, but exact up to 36 points or unless five in a row win]
    #[arg(long, value_enum, ignore_case = true)]
    by: Option<Kind>,

    /// Give up after this long, such as 500ms or 2m [default: 30s, unless --nodes is given]
    #[arg(long, value_parser = duration, allow_hyphen_values = true)]
    time: Option<Duration>,

    /// Give up after this many positions, with the same answer on every machine
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    nodes: Option<u64>,

    /// Search again, though a proof of this position is stored
    #[arg(long)]
    fresh: bool,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    position: PositionArgs,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Kind {
    /// A win by continuous fours (VCF)
    #[value(alias = "vcf")]
    Fours,
    /// A win by continuous threats (VCT)
    #[value(alias = "vct")]
    Threats,
    /// Win, draw or loss under perfect play
    Exact,
}

#[derive(Serialize)]
struct SolutionJson<'a> {
    result: String,
    line: &'a [Move],
    by: String,
    to_move: &'static str,
    nodes: u64,
    time_ms: u64,
    stored: bool,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let game = args.position.game()?;
    let variant = game.variant();
    let mut limits = ProofLimits::default();
    limits.time = args.time.or(args.nodes.is_none().then_some(USUAL_TIME));
    limits.nodes = args.nodes;

    let by = match args.by {
        Some(Kind::Fours) => By::Fours,
        Some(Kind::Threats) => By::Threats,
        Some(Kind::Exact) => By::Exact,
        None => narabe::usual_proof(variant),
    };

    // Under a limit of nodes, the answer must not depend on what was solved before.
    let may_recall = args.nodes.is_none() && !args.fresh && game.outcome().is_none();
    let known = may_recall.then(|| stored_analysis::read().proof(game.position(), by)).flatten();
    let is_stored = known.is_some();
    let timer = Stopwatch::start();
    let solution = known.map(Ok).unwrap_or_else(|| {
        let spinner = spinner();
        let solution = solve(&game, by, MEMORY, limits, &timer);
        spinner.finish_and_clear();
        solution
    });
    let solution = solution.map_err(|why| anyhow::anyhow!("--by {by}: {why}; use --by exact"))?;
    let time = timer.elapsed();
    stored_analysis::store(Entry::of_proof(&game, by, &solution).filter(|_| !is_stored));
    if args.json {
        json::print(&SolutionJson {
            result: solution.verdict.to_string(),
            line: &solution.line,
            by: by.to_string(),
            to_move: game.to_move().name(),
            nodes: solution.nodes,
            time_ms: time.as_millis() as u64,
            stored: is_stored,
        })?;
    } else {
        write_text(&mut io::stdout().lock(), &game, by, &solution, (!is_stored).then_some(time))?;
    }
    Ok(())
}

fn spinner() -> ProgressBar {
    if !io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("solving: {elapsed}").expect("the template is right");
    let spinner = ProgressBar::new_spinner().with_style(style);
    spinner.enable_steady_tick(Duration::from_millis(250));
    spinner
}

fn sentence(game: &Game, by: By, solution: &Solution) -> String {
    if let Some(outcome) = game.outcome() {
        return format!("the game is over: {outcome}");
    }
    let mover = marked(game.variant(), game.to_move());
    let length = match solution.line.len().div_ceil(2) {
        1 => "in 1 move".to_owned(),
        moves => format!("in {moves} moves"),
    };
    match solution.verdict {
        Verdict::Win if by == By::Exact => format!("{mover} wins {length}"),
        Verdict::Win => format!("{mover} wins by {by} {length}"),
        Verdict::Draw => format!("{mover} is to move, and perfect play draws"),
        Verdict::Loss => format!("{mover} loses {length}"),
        Verdict::NoWin => format!("{mover} has no win by {by}"),
        _ => "unknown: the search reached its limit, which --time or --nodes can raise".to_owned(),
    }
}

fn write_text(
    out: &mut impl Write,
    game: &Game,
    by: By,
    solution: &Solution,
    time: Option<Duration>,
) -> io::Result<()> {
    writeln!(out, "{}", Board::new(game))?;
    writeln!(out, "{}: {}", game.variant(), sentence(game, by, solution))?;
    if !solution.line.is_empty() {
        writeln!(out, "line: {}", spaced(&solution.line))?;
        let mut end = game.clone();
        if solution.line.iter().all(|&turn| end.play_on(turn).is_ok())
            && let Some(outcome) = end.outcome()
        {
            writeln!(out, "then: {outcome}")?;
        }
    }
    let nodes = solution.nodes;
    match time {
        Some(time) => writeln!(out, "searched {nodes} positions in {:.2} s", time.as_secs_f64()),
        None => writeln!(out, "stored from an earlier search of {nodes} positions"),
    }
}
