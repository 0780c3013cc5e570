//! `narabe solve`.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use narabe_engine::solve::{Limits, Method, Solver, Value, Verdict, exact};
use narabe_engine::{Stopwatch, Watch};
use narabe_rules::{Game, Move, Position};
use serde_json::json;

use crate::args::{PositionArgs, duration};
use crate::text::{Board, marked, names, spaced};

/// The time limit, unless a limit is given.
const USUAL_TIME: Duration = Duration::from_secs(30);
/// The most memory that a proof by fours or threats takes.
const MEMORY: usize = 256 << 20;
/// Boards of up to this many points are solved exactly, unless `--by` says otherwise.
const SMALL_BOARD: usize = 36;

/// Prove a forced win for the side to move, or the exact value of a small board
#[derive(clap::Args)]
#[command(after_help = "Examples:
  narabe solve --by fours --black \"e8 f8 g8 h6 h7\" --white d8 --to-move black
  narabe solve --by threats --game renju --time 5s puzzle.sgf
  narabe solve --by exact --size 6x5 --connect 4 --json")]
pub(crate) struct Args {
    /// The kind of proof [default: threats, but exact up to 36 points or unless five in a row win]
    #[arg(long, value_enum, ignore_case = true)]
    by: Option<By>,

    /// Give up after this long, such as 500ms or 2m [default: 30s, unless --nodes is given]
    #[arg(long, value_parser = duration, allow_hyphen_values = true)]
    time: Option<Duration>,

    /// Give up after this many positions, with the same answer on every machine
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    nodes: Option<u64>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    position: PositionArgs,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum By {
    /// A win by continuous fours (VCF)
    #[value(alias = "vcf")]
    Fours,
    /// A win by continuous threats (VCT)
    #[value(alias = "vct")]
    Threats,
    /// Win, draw or loss under perfect play
    Exact,
}

/// What was found, for either kind of output.
struct Answer {
    by: String,
    result: &'static str,
    sentence: String,
    line: Vec<Move>,
    nodes: u64,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let game = args.position.game()?;
    let variant = game.variant();
    let is_small = variant.connect() != 5 || variant.size().area() <= SMALL_BOARD;
    let mut limits = Limits::default();
    limits.time = args.time.or(args.nodes.is_none().then_some(USUAL_TIME));
    limits.nodes = args.nodes;

    let (spinner, watch) = (spinner(), Stopwatch::start());
    let answer = match args.by.unwrap_or(if is_small { By::Exact } else { By::Threats }) {
        By::Fours => forced_win(&game, Method::Fours, limits, &watch),
        By::Threats => forced_win(&game, Method::Threats, limits, &watch),
        By::Exact => Ok(exact_value(&game, limits, &watch)),
    };
    spinner.finish_and_clear();
    let (answer, mut out) = (answer?, io::stdout().lock());
    if args.json {
        let object = json!({
            "result": answer.result,
            "line": names(&answer.line),
            "by": answer.by,
            "to_move": game.to_move().name(),
            "nodes": answer.nodes,
            "time_ms": watch.elapsed().as_millis() as u64,
        });
        writeln!(out, "{object}")?;
    } else {
        write_text(&mut out, &game, &answer, watch.elapsed())?;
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

fn forced_win(
    game: &Game,
    method: Method,
    limits: Limits,
    watch: &Stopwatch,
) -> anyhow::Result<Answer> {
    // A game that has ended, perhaps by a foul, needs no search.
    let limits = if game.outcome().is_some() { Limits::nodes(0) } else { limits };
    let proof = Solver::new(MEMORY)
        .prove(game.position(), method, limits, watch)
        .map_err(|error| anyhow::anyhow!("--by {method}: {error}; use --by exact"))?;
    if let Some(outcome) = game.outcome() {
        let result = if outcome.winner() == Some(game.to_move()) { "win" } else { "none" };
        return Ok(finished(method.to_string(), result, outcome));
    }
    let mover = marked(game.variant(), game.to_move());
    let (result, sentence) = match proof.verdict {
        Verdict::Win => ("win", format!("{mover} wins by {method} {}", in_moves(proof.line.len()))),
        Verdict::None => ("none", format!("{mover} has no win by {method}")),
        Verdict::Unknown => ("unknown", unknown()),
    };
    let line = proof.line.into_iter().map(Move::from).collect();
    Ok(Answer { by: method.to_string(), result, sentence, line, nodes: proof.nodes })
}

fn exact_value(game: &Game, limits: Limits, watch: &Stopwatch) -> Answer {
    let (position, by): (&Position, _) = (game.position(), "exact".to_owned());
    if let Some(outcome) = game.outcome() {
        let result = |winner| if winner == game.to_move() { "win" } else { "loss" };
        return finished(by, outcome.winner().map_or("draw", result), outcome);
    }
    let solution = exact(position, limits, watch);
    let (mover, plies) = (marked(game.variant(), game.to_move()), solution.line.len());
    let (result, sentence) = match solution.value {
        Some(Value::Win) => ("win", format!("{mover} wins {}", in_moves(plies))),
        Some(Value::Draw) => ("draw", format!("{mover} is to move, and perfect play draws")),
        Some(Value::Loss) => ("loss", format!("{mover} loses {}", in_moves(plies))),
        None => ("unknown", unknown()),
    };
    Answer { by, result, sentence, line: solution.line, nodes: solution.nodes }
}

fn finished(by: String, result: &'static str, outcome: &narabe_rules::Outcome) -> Answer {
    Answer {
        by,
        result,
        sentence: format!("the game is over: {outcome}"),
        line: Vec::new(),
        nodes: 0,
    }
}

fn unknown() -> String {
    "unknown: the search reached its limit, which --time or --nodes can raise".to_owned()
}

fn in_moves(plies: usize) -> String {
    match plies.div_ceil(2) {
        1 => "in 1 move".to_owned(),
        moves => format!("in {moves} moves"),
    }
}

fn write_text(
    out: &mut impl Write,
    game: &Game,
    answer: &Answer,
    time: Duration,
) -> io::Result<()> {
    writeln!(out, "{}", Board::new(game))?;
    writeln!(out, "{}: {}", game.variant(), answer.sentence)?;
    if !answer.line.is_empty() {
        writeln!(out, "line: {}", spaced(&answer.line))?;
        let mut end = game.clone();
        if answer.line.iter().all(|&turn| end.play_on(turn).is_ok())
            && let Some(outcome) = end.outcome()
        {
            writeln!(out, "then: {outcome}")?;
        }
    }
    writeln!(out, "searched {} positions in {:.2} s", answer.nodes, time.as_secs_f64())
}
