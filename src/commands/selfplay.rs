//! `narabe selfplay`: games of the engine against itself, to learn from.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{fs, thread};

use anyhow::{Context, ensure};
use indicatif::ProgressBar;
use narabe_arena::{Cluster, NetworkFile};
use narabe_engine::{Stopwatch, Timer};
use narabe_records::write_atomically;
use narabe_selfplay::{Plan, Shard};

use crate::args::{NetworkArgs, VariantArgs};

const GAMES_PER_SHARD: u64 = 100;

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
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u8).range(..=100))]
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

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let variant = args.variant.variant()?;
    ensure!(variant.connect() == 5, "--game and --connect: the engine learns five in a row only");
    let network = args.network.file()?;
    let cluster = args.ray.as_deref().map(Cluster::connect).transpose()?;
    fs::create_dir_all(&args.folder).with_context(|| args.folder.display().to_string())?;
    let work = Work {
        plan: Plan { variant, nodes: args.nodes, stray_percent: args.stray },
        args: &args,
        network,
        cluster,
        next: AtomicU64::new(0),
        played: AtomicU64::new(0),
        stop: Stopwatch::start(),
        bar: ProgressBar::new(args.games),
    };
    let cores = || match &work.cluster {
        Some(cluster) => cluster.cores().max(1),
        None => thread::available_parallelism().map_or(1, usize::from),
    };
    let jobs = args.jobs.map_or_else(cores, usize::from);
    thread::scope(|scope| {
        let job = || work.take_shards().inspect_err(|_| work.stop.stop());
        let start =
            |_| thread::Builder::new().spawn_scoped(scope, job).inspect_err(|_| work.stop.stop());
        let jobs =
            (0..jobs).map(start).collect::<Result<Vec<_>, _>>().context("cannot start a thread")?;
        jobs.into_iter().try_for_each(|job| job.join().expect("self-play does not panic"))
    })?;
    work.bar.finish_and_clear();

    let (games, played) = (args.games, work.played.into_inner());
    if args.json {
        writeln!(std::io::stdout(), "{}", serde_json::json!({"games": games, "played": played}))?;
    } else {
        writeln!(std::io::stdout(), "{games} games are in the folder; {played} were played now.")?;
    }
    Ok(())
}

struct Work<'a> {
    plan: Plan,
    args: &'a Args,
    network: Option<NetworkFile>,
    cluster: Option<Cluster>,
    /// The number of the next shard that no job has taken.
    next: AtomicU64,
    played: AtomicU64,
    /// Pressed by the first job that fails.
    stop: Stopwatch,
    bar: ProgressBar,
}

impl Work<'_> {
    fn take_shards(&self) -> anyhow::Result<()> {
        loop {
            let number = self.next.fetch_add(1, Relaxed);
            let games =
                self.args.games.saturating_sub(number * GAMES_PER_SHARD).min(GAMES_PER_SHARD);
            if games == 0 || self.stop.stopped() {
                return Ok(());
            }
            let (seed, variant) = (u64::from(self.args.seed) + number, self.plan.variant);
            let name = format!("{}-{}-{seed:06}.shard", variant.rule(), variant.size());
            let path = self.args.folder.join(name);
            self.complete(&path, seed, games).with_context(|| path.display().to_string())?;
        }
    }

    /// Plays a shard, unless it is there already.
    fn complete(&self, path: &Path, seed: u64, games: u64) -> anyhow::Result<()> {
        match fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            bytes => {
                let shard = Shard::from_bytes(&bytes?)?;
                ensure!(shard.plan == self.plan, "it was played with another --nodes or --stray");
                if shard.games.len() as u64 >= games {
                    self.bar.inc(games);
                    return Ok(());
                }
            }
        }
        if let Some(shard) = self.play(seed, games)? {
            write_atomically(path, &shard.to_bytes())?;
            self.played.fetch_add(games, Relaxed);
        }
        Ok(())
    }

    fn play(&self, seed: u64, games: u64) -> anyhow::Result<Option<Shard>> {
        let (plan, network, count) = (self.plan, self.network.as_ref(), games as usize);
        if let Some(cluster) = &self.cluster {
            let shard = cluster.play_shard(plan, network, seed, count, &self.stop)?;
            self.bar.inc(games);
            return Ok(shard);
        }
        let network = NetworkFile::or_built_in(network);
        Ok(Shard::play(plan, &network, seed, count, &self.stop, &|| self.bar.inc(1)))
    }
}
