//! `narabe puzzles make`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use narabe_engine::Stopwatch;
use narabe_records::write_atomically;
use narabe_rules::{Size, Variant};
use narabe_session::PuzzleLog;
use narabe_store::Store;
use narabe_study::puzzles::{Goal, Puzzle, make, sort, write_puzzles};

use crate::args::spare_database;
use crate::commands::review::progress_bar;
use crate::refusal::warn;
use crate::text::counted;

/// Make new puzzles from quick games of the computer's
///
/// Each has one right first move. They are spread over the grades and the themes.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  narabe puzzles make
  narabe puzzles make --game caro --size 19 --count 25
  narabe puzzles make --count 0 --defences 10
  narabe puzzles make --game gomoku --game renju --count 50 --seed 7 --out club.txt")]
pub(super) struct Args {
    /// gomoku, standard, renju, caro, caro-overlines or omok; give it again for more than one
    #[arg(long, value_name = "NAME", default_value = "gomoku")]
    game: Vec<Variant>,

    /// The board, such as 19 or 20x15
    #[arg(long, value_name = "N|WxH", allow_negative_numbers = true)]
    size: Option<Size>,

    /// How many wins for each game, up to 10000
    #[arg(long, value_name = "N", default_value_t = 10, allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u16).range(..=10_000))]
    count: u16,

    /// How many defences for each game, up to 10000
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u16).range(..=10_000))]
    defences: u16,

    /// The same seed makes the same puzzles [default: a new one each time]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,

    /// Write them to this file, or - for standard output, in place of adding them to your own
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub(super) fn run(args: &Args, store: &Store) -> anyhow::Result<()> {
    let variant = |usual: &Variant| {
        ensure!(usual.connect() == 5, "--game {usual}: puzzles are for five in a row");
        Variant::new(usual.rule(), args.size.unwrap_or(usual.size()), 5).context("--size")
    };
    let variants = args.game.iter().map(variant).collect::<anyhow::Result<Vec<_>>>()?;
    args.out.as_deref().map_or(Ok(()), spare_database)?;
    let count = usize::from(args.count + args.defences);
    ensure!(count > 0, "--count 0: ask for at least one puzzle, or for --defences");
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..));

    let bar = progress_bar(count * variants.len(), "puzzles");
    let timer = Stopwatch::start();
    let stop = timer.clone();
    // Ctrl-C keeps the puzzles made so far. Without the handler it only ends the program.
    let _ = ctrlc::set_handler(move || stop.stop());
    let mut puzzles: Vec<Puzzle> = Vec::new();
    for (variant, number) in variants.iter().zip(0_u64..) {
        for (goal, count) in [(Goal::Win, args.count), (Goal::Defence, args.defences)] {
            let done = puzzles.len();
            let mut progress = |made: usize| bar.set_position((done + made) as u64);
            let seed = seed ^ number << 32;
            puzzles.extend(make(*variant, goal, count.into(), seed, &timer, &mut progress));
        }
    }
    drop(bar);
    ensure!(!puzzles.is_empty(), "no puzzle was found in the computer's games");
    if puzzles.len() < count * variants.len() {
        warn(format_args!("only {} could be made", counted(puzzles.len(), "puzzle")));
    }
    sort(&mut puzzles);

    let text = write_puzzles(&puzzles);
    match &args.out {
        Some(out) if out == Path::new("-") => Ok(io::stdout().write_all(text.as_bytes())?),
        Some(out) => write_atomically(out, text.as_bytes())
            .with_context(|| format!("cannot write {}", out.display())),
        None => {
            let new = counted(PuzzleLog::add_puzzles(store, &puzzles)?, "new puzzle");
            Ok(writeln!(io::stdout(), "Made {new}. `narabe puzzles --mine` sets them.")?)
        }
    }
}
