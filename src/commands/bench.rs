//! `narabe bench`: a fixed amount of search, as a signature and as a measure of speed.

use std::io::Write;
use std::time::Duration;

use narabe_engine::{Engine, Stopwatch, bench};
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
    #[arg(long, default_value_t = bench::DEPTH, value_parser = clap::value_parser!(u32).range(1..=40))]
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

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let network = args.network.network()?;
    let mut nodes = 0;
    let mut time = Duration::ZERO;
    let mut out = std::io::stdout();
    for (variant, report) in
        bench::searches(args.depth, args.threads.into(), network, Stopwatch::start)
    {
        nodes += report.nodes;
        time += report.elapsed;
        if !args.json {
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
