//! `narabe bench`: a fixed amount of search, as a signature and as a measure of speed.

use std::io::Write;
use std::time::Duration;

use narabe_engine::{Engine, Request, Stopwatch};
use narabe_rules::{Game, Rule, Variant, parse_moves};
use serde::Serialize;

use crate::args::NetworkArgs;
use crate::json;

/// Searches fixed positions of every rule, and prints the nodes and the nodes a second.
///
/// On one thread the node count is the same on every CPU, so it signs the search: a change that
/// should not alter play must keep it.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  narabe bench\n  narabe bench --threads 2 --json")]
pub(crate) struct Args {
    /// The depth to search each position to
    #[arg(long, default_value_t = 14, value_parser = clap::value_parser!(u32).range(1..=40))]
    depth: u32,
    /// The threads to search with; with more than one, the node count varies
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=Engine::MAX_THREADS as i64))]
    threads: u16,
    #[command(flatten)]
    network: NetworkArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// What `--json` prints.
#[derive(Serialize)]
struct BenchTotals {
    nodes: u64,
    nodes_per_second: u64,
    seconds: f64,
}

const POSITIONS: &[(Rule, &str, &str)] = &[
    (Rule::Freestyle, "15", "c3 e5 f3 d6"),
    (Rule::Freestyle, "15", "h8 h9 j10 i9 g9 i7 i8 j8 k7"),
    (Rule::Freestyle, "20", "q3 o5 r6 p7 n4"),
    (Rule::Standard, "15", "m12 k11 l9 j13 k13"),
    (Rule::Standard, "15", "h8 i9 h11 g9 h9 h10 j8 i8"),
    (Rule::Renju, "15", "h8 i9 j10 i7 i10 h10 j8"),
    (Rule::Renju, "15", "h8 h9 h10 i10 g8 i8 i9 j10"),
    (Rule::Caro, "15", "h8 i9 j8 i8 i7 g9"),
    (Rule::CaroOverlines, "19", "j10 k11 k9 i11 j11"),
    (Rule::Omok, "15", "h8 i7 g7 i9 i8 j8"),
];

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let network = args.network.network()?;
    let mut request = Request::default();
    request.depth = Some(args.depth);
    let mut nodes = 0;
    let mut time = Duration::ZERO;
    let mut out = std::io::stdout();
    for &(rule, size, moves) in POSITIONS {
        let mut game = Game::new(Variant::new(rule, size.parse()?, 5)?);
        parse_moves(moves)?.into_iter().try_for_each(|turn| game.play(turn))?;
        let mut engine = Engine::new(args.threads.into(), 8 << 20).with_network(network.clone());
        let report = engine.think(game.position(), &request, &Stopwatch::start(), &mut |_| {});
        nodes += report.nodes;
        time += report.elapsed;
        if !args.json {
            let variant = game.position().variant();
            let best = report.best();
            let score = report.score();
            writeln!(out, "{variant:<22}{best:<5}{score:>6}{:>12} nodes", report.nodes)?;
        }
    }
    let speed = (nodes as f64 / time.as_secs_f64().max(1e-9)) as u64;
    if args.json {
        json::print(&BenchTotals { nodes, nodes_per_second: speed, seconds: time.as_secs_f64() })?;
    } else {
        writeln!(out, "\n{nodes} nodes\n{speed} nodes a second")?;
    }
    Ok(())
}
