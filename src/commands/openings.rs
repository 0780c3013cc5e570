//! `narabe openings`.

use std::collections::HashSet;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::thread;

use anyhow::ensure;
use clap::value_parser;
use indicatif::{ProgressBar, ProgressFinish};
use narabe_arena::{Balancer, Book};
use narabe_players::{Recipe, Stopwatch};
use narabe_rules::{Point, Side, Size, Symmetry, Variant, spaced};
use serde::Serialize;

use crate::args::VariantArgs;
use crate::json;

/// After so many known openings in a row, the recipe is taken to have no more.
const MOST_REPEATS: usize = 200;

/// Make balanced openings for matches, or check and convert a file of openings
#[derive(clap::Args)]
#[command(after_help = "Examples:
  narabe openings --count 500 --parallel 4 > book.txt
  narabe openings --game renju --stones 4-6 --seed 2 --format offsets
  narabe openings gomocup.txt --size 20 --format moves")]
pub(crate) struct Args {
    /// Check this file and print its openings, in place of making new ones
    #[arg(conflicts_with_all = ["count", "stones", "nodes", "margin", "seed", "parallel"])]
    file: Option<PathBuf>,

    /// How many to make. No two are the same position, even turned or mirrored
    #[arg(long, value_name = "N", default_value_t = 12)]
    #[arg(value_parser = value_parser!(u32).range(1..=500_000))]
    count: u32,

    /// The stones in each [default: 3-8]
    #[arg(long, value_name = "N|N-M", value_parser = stones)]
    stones: Option<RangeInclusive<usize>>,

    /// The nodes for choosing the last stone, and as many again for judging the result
    #[arg(long, value_name = "N", default_value_t = Recipe::default().nodes)]
    #[arg(value_parser = value_parser!(u64).range(1..=1_000_000_000))]
    nodes: u64,

    /// How many points from even the engine may find an opening
    #[arg(long, value_name = "POINTS", default_value_t = Recipe::default().margin)]
    margin: u32,

    /// Each seed gives its own openings, and the same ones every time
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// How many to work on at a time. It does not change the result
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    parallel: u16,

    /// How each line is written
    #[arg(long, value_enum, default_value_t = LineFormat::Moves, conflicts_with = "json")]
    format: LineFormat,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    variant: VariantArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum LineFormat {
    /// h8 i9
    Moves,
    /// 0,0, 1,-1: from the centre, as Gomocup writes them
    Offsets,
}

#[derive(Serialize)]
struct OpeningsJson {
    game: &'static str,
    width: usize,
    height: usize,
    openings: Vec<OpeningJson>,
}

#[derive(Serialize)]
struct OpeningJson {
    moves: Vec<String>,
    offsets: String,
    score: Option<i32>,
}

/// Takes an opening, and its score for the side to move if the engine has judged it.
type Sink<'a> = &'a mut dyn FnMut(&[Point], Option<i32>) -> io::Result<()>;

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let variant = args.variant.variant()?;
    let mut openings = Vec::new();
    let mut take = |stones: &[Point], score: Option<i32>| match args.format {
        _ if args.json => {
            let offsets = Book::offsets(stones, variant.size());
            let moves = stones.iter().map(Point::to_string).collect();
            openings.push(OpeningJson { moves, offsets, score });
            Ok(())
        }
        LineFormat::Moves => writeln!(io::stdout(), "{}", spaced(stones)),
        LineFormat::Offsets => writeln!(io::stdout(), "{}", Book::offsets(stones, variant.size())),
    };
    match &args.file {
        Some(path) => {
            Book::read(path, variant)?.openings().iter().try_for_each(|o| take(o, None))?
        }
        None => make(&args, variant, &mut take)?,
    }
    if args.json {
        json::print(&OpeningsJson {
            game: variant.name(),
            width: variant.size().width(),
            height: variant.size().height(),
            openings,
        })?;
    }
    Ok(())
}

fn make(args: &Args, variant: Variant, take: Sink) -> anyhow::Result<()> {
    let mut recipe = Recipe::default();
    recipe.nodes = args.nodes;
    recipe.margin = args.margin;
    if let Some(stones) = &args.stones {
        let size = variant.size();
        let most = size.area() / 3;
        ensure!(*stones.end() <= most, "--stones: an opening on {size} has at most {most} stones");
        recipe.stones = stones.clone();
    }
    let balancer = &Balancer { recipe, seed: args.seed };
    let timer = &Stopwatch::start();
    let workers = usize::from(args.parallel);
    let bar = ProgressBar::new(args.count.into()).with_finish(ProgressFinish::AndClear);
    thread::scope(|scope| {
        // The numbers are dealt round robin to the workers, and read back in the same order.
        let start = |first: usize| {
            let (made, inbox) = std::sync::mpsc::sync_channel(4);
            let numbers = (first as u64..).step_by(workers);
            let mut openings = numbers.map(move |number| balancer.opening(variant, number, timer));
            let work = move || openings.try_for_each(|opening| made.send(opening)).is_ok();
            thread::Builder::new().stack_size(16 << 20).spawn_scoped(scope, work).map(|_| inbox)
        };
        let mut gather = || {
            let inboxes = (0..workers).map(start).collect::<io::Result<Vec<_>>>()?;
            let mut known = HashSet::new();
            let mut repeats = 0;
            for inbox in inboxes.iter().cycle() {
                let opening = inbox.recv()??;
                if known.insert(canonical(&opening.stones, variant.size())) {
                    bar.suspend(|| take(&opening.stones, Some(opening.score.points())))?;
                    bar.inc(1);
                    repeats = 0;
                } else {
                    repeats += 1;
                }
                let found = known.len();
                ensure!(repeats < MOST_REPEATS, "found only {found} openings: allow more --stones");
                if found == args.count as usize {
                    break;
                }
            }
            Ok(())
        };
        let gathered = gather();
        timer.stop();
        gathered
    })
}

/// The same for all openings that leave one position, turned or mirrored.
fn canonical(stones: &[Point], size: Size) -> Option<Vec<(Point, Side)>> {
    let seen_through = |symmetry: Symmetry| {
        let points = stones.iter().map(|&point| symmetry.apply(point));
        let mut position = Vec::from_iter(points.zip(Side::BOTH.into_iter().cycle()));
        position.sort_unstable();
        position
    };
    Symmetry::all(size).map(seen_through).min()
}

fn stones(text: &str) -> Result<RangeInclusive<usize>, String> {
    let (fewest, most) = text.split_once('-').unwrap_or((text, text));
    match (fewest.trim().parse(), most.trim().parse()) {
        (Ok(fewest), Ok(most)) if 1 <= fewest && fewest <= most => Ok(fewest..=most),
        _ => Err("write a number from 1, or a range such as 3-8".to_owned()),
    }
}
