//! `narabe selfplay`: games of the engine against itself, to learn from.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::ensure;
use indicatif::{ProgressBar, ProgressFinish};
use narabe_dispatch::Dispatcher;
use narabe_selfplay::{Batch, SelfPlayPlan};
use serde::Serialize;

use crate::args::{NetworkArgs, VariantArgs};
use crate::json;

/// Plays the engine against itself, and writes the games as shards for the trainer.
///
/// A shard holds 100 games and is written whole or not at all. The same command again plays only
/// the shards that are missing. With the same flags, the games are the same on every machine.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  narabe selfplay games/first --games 10000
  narabe selfplay games/renju --game renju --nodes 20000 --seed 500 --jobs 1
  narabe selfplay games/many --games 1000000 --network new.bin --ray 127.0.0.1:6379")]
pub(crate) struct Args {
    /// The folder for the shards
    folder: PathBuf,
    #[command(flatten)]
    variant: VariantArgs,
    /// How many games to play
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    games: u64,
    /// The nodes to search for each move
    #[arg(long, default_value_t = 5000, value_parser = clap::value_parser!(u32).range(1..))]
    nodes: u32,
    /// How many moves in a hundred are a weak level's, for variety
    #[arg(long, default_value_t = SelfPlayPlan::USUAL_STRAY_PERCENT)]
    #[arg(value_parser = clap::value_parser!(u8).range(..=100))]
    stray: u8,
    /// The first shard's seed; the next shard takes the next number
    #[arg(long, default_value_t = 0)]
    seed: u32,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    #[command(flatten)]
    network: NetworkArgs,
    /// Play on the Ray cluster whose head is at HOST:PORT, or with "auto" on the one that runs here
    #[arg(long, value_name = "ADDRESS")]
    ray: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct SelfPlayJson {
    games: u64,
    played: u64,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let variant = args.variant.variant()?;
    ensure!(variant.connect() == 5, "--game and --connect: the engine learns five in a row only");
    let network = args.network.file()?;
    let dispatcher = Dispatcher::new(args.ray.as_deref())?;
    let games = args.games;
    let batch = Batch {
        plan: SelfPlayPlan { variant, nodes: args.nodes, stray_percent: args.stray },
        folder: args.folder,
        games,
        first_seed: args.seed.into(),
    };
    let jobs = args.jobs.map_or(dispatcher.cores(), usize::from);
    let bar = ProgressBar::new(games).with_finish(ProgressFinish::AndClear);
    let played = dispatcher.self_play(&batch, network.as_ref(), jobs, &|done| bar.inc(done))?;
    drop(bar);

    if args.json {
        json::print(&SelfPlayJson { games, played })?;
    } else {
        writeln!(io::stdout(), "{games} games are in the folder; {played} were played now.")?;
    }
    Ok(())
}
