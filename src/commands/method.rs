//! `narabe method`.

mod json;
mod text;

use std::io::{self, BufWriter, Write};

use anyhow::Context;
use narabe_classic::Level;
use narabe_classic::minimax::{Pruning, TraceError};
use narabe_players::Stopwatch;
use narabe_rules::{Game, Variant, parse_points};
use narabe_session::methods::{Defect, Example, SearchSpec, Tracer};

use crate::args::PositionArgs;
use crate::terminal::{self, MethodsScreen};

/// See how the classic players think
///
/// On a terminal each method fills the screen. On a pipe, or with --plain, it is printed.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  narabe method minimax       step through a search, forward and back
  narabe method experience    three defects, at level 1 beside level 2
  narabe method wintable      the lines and their counts, as stones fall")]
pub(crate) struct Args {
    #[command(subcommand)]
    method: Option<Method>,
}

#[derive(clap::Subcommand)]
enum Method {
    Minimax(MinimaxArgs),
    Experience(ExperienceArgs),
    Wintable(WintableArgs),
}

/// Step through a search: the tree, the stack of moves, and values passing up
///
/// A search may visit a million positions at most. With no position it shows a small example.
#[derive(clap::Args, Default)]
#[command(after_help = "Examples:
  narabe method minimax --game tictactoe --moves \"a1 b2 c3\" --pruning alpha-beta
  narabe method minimax --size 4 --connect 3 --level 3
  narabe method minimax --moves \"h8 i9 h9 i8 h10\" --only \"h7 h11 i10 i7\"
  narabe method minimax --game tictactoe --plain --step 5000 --steps 20")]
struct MinimaxArgs {
    /// The IQ, from 1 to 9 [default: 9 with up to 9 cells, 4 with up to 16, or else 2]
    #[arg(long, alias = "iq", value_name = "N", allow_negative_numbers = true)]
    level: Option<Level>,

    /// none, alpha-beta, or full, which adds the player's own short cuts [default: none]
    #[arg(long, value_name = "HOW", value_parser = pruning)]
    pruning: Option<Pruning>,

    /// The only cells that either side may play, such as "h7 h11 i10"
    #[arg(long, value_name = "POINTS")]
    only: Option<String>,

    /// The step to start at [default: 0]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    step: Option<u32>,

    /// How many steps are printed [default: 200]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    steps: Option<u32>,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    position: PositionArgs,
}

/// Show the three defects of experience's bare method, at level 1 beside level 2
#[derive(clap::Args)]
#[command(after_help = "Examples:
  narabe method experience
  narabe method experience --defect 3 --plain")]
struct ExperienceArgs {
    /// 1, 2 or 3 [default: all]
    #[arg(long, value_name = "N", allow_negative_numbers = true,
          value_parser = clap::value_parser!(u8).range(1..=3))]
    defect: Option<u8>,

    #[command(flatten)]
    output: OutputArgs,
}

/// Show the win table: the numbered lines, and each side's stones on them
///
/// With no position it shows tic-tac-toe's.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  narabe method wintable
  narabe method wintable --size 10 --moves \"e5 f6\" --plain")]
struct WintableArgs {
    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    position: PositionArgs,
}

#[derive(clap::Args, Default)]
#[command(about = None, long_about = None)]
struct OutputArgs {
    /// Print text, even on a terminal
    #[arg(long)]
    plain: bool,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

const USUAL_STEPS: u32 = 200;

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    match args.method.unwrap_or_else(|| Method::Minimax(MinimaxArgs::default())) {
        Method::Minimax(args) => minimax(&args),
        Method::Experience(args) => experience(&args),
        Method::Wintable(args) => wintable(&args),
    }
}

fn minimax(args: &MinimaxArgs) -> anyhow::Result<()> {
    let mut search = match args.position.is_given() {
        true => SearchSpec::of(args.position.game()?),
        false => Example::all().remove(0).search,
    };
    search.iq = args.level;
    search.pruning = args.pruning.unwrap_or(Pruning::None);
    search.only = parse_points(args.only.as_deref().unwrap_or_default()).context("--only")?;
    if let Some(outcome) = search.game.outcome() {
        anyhow::bail!("there is no move to search, since the game is over: {outcome}");
    }
    let mut tracer = Tracer::default();
    let trace = match tracer.trace(&search, &Stopwatch::start()) {
        Err(error @ TraceError::NotEmpty(_)) => anyhow::bail!("--only: {error}"),
        trace => trace?,
    };
    let (first, last) = (args.step.unwrap_or(0), trace.last_step());
    anyhow::ensure!(first <= last, "--step: this search has steps 0 to {last}, not {first}");
    let steps = first..first.saturating_add(args.steps.unwrap_or(USUAL_STEPS)).min(last + 1);
    if args.output.json {
        Ok(crate::json::print(&json::of_search(&search, trace, steps))?)
    } else if args.output.has_screen() {
        terminal::run_methods(MethodsScreen::at_minimax(search, tracer, first))
    } else {
        print(|out| text::write_search(out, &search, trace, steps))
    }
}

fn experience(args: &ExperienceArgs) -> anyhow::Result<()> {
    let chosen = args.defect.map(usize::from);
    let numbered = (1..).zip(Defect::all());
    let defects = Vec::from_iter(numbered.filter(|it| chosen.is_none_or(|chosen| chosen == it.0)));
    if args.output.json {
        Ok(crate::json::print(&json::of_defects(&defects))?)
    } else if args.output.has_screen() {
        terminal::run_methods(MethodsScreen::at_experience(defects[0].0 - 1))
    } else {
        print(|out| text::write_defects(out, &defects))
    }
}

fn wintable(args: &WintableArgs) -> anyhow::Result<()> {
    let game = match args.position.is_given() {
        true => args.position.game()?,
        false => Game::new(Variant::TIC_TAC_TOE),
    };
    if args.output.json {
        Ok(crate::json::print(&json::of_table(&game))?)
    } else if args.output.has_screen() {
        terminal::run_methods(MethodsScreen::at_wintable(game))
    } else {
        print(|out| text::write_table(out, &game))
    }
}

impl OutputArgs {
    fn has_screen(&self) -> bool {
        !self.plain && terminal::has_screen()
    }
}

fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    write(&mut out)?;
    Ok(out.flush()?)
}

fn pruning(text: &str) -> Result<Pruning, &'static str> {
    match text.trim().to_ascii_lowercase().as_str() {
        "none" => Ok(Pruning::None),
        "alpha-beta" | "alphabeta" => Ok(Pruning::AlphaBeta),
        "full" => Ok(Pruning::Full),
        _ => Err("choose none, alpha-beta or full"),
    }
}
