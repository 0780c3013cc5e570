//! `narabe-train climb`

use std::fs;
use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use indicatif::{ProgressBar, ProgressFinish};
use narabe_arena::NetworkFile;
use narabe_dispatch::Dispatcher;
use narabe_engine::training::SHIPPED_NETWORK;
use narabe_selfplay::{Batch, SelfPlayPlan};
use serde::de::DeserializeOwned;

use crate::card::{Card, GatingMatch};
use crate::gate::{Challenge, Gate};
use crate::mix;
use crate::network::{Schedule, TrainingRun, train};
use crate::output::write;

/// The seeds that a generation may use for each entry of the mix: one for each shard.
const SEEDS: u64 = 100_000;

/// The whole loop, for one generation after another: the best network plays itself, a new one is
/// trained from it on those games, and an SPRT accepts the new one or rejects it.
///
/// The same command resumes. FOLDER/best.bin is always the best network so far. To begin from
/// another network than the built-in one, put it in FOLDER/start.bin.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The folder for the games, the networks and their cards
    folder: PathBuf,
    /// The generation to stop after
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..=1000))]
    generations: u16,
    /// The games of self-play in each generation, shared among the rules
    #[arg(long, default_value_t = 20_000, value_parser = clap::value_parser!(u64).range(1..=10_000_000))]
    games: u64,
    /// The nodes for a move in self-play
    #[arg(long, default_value_t = 4000, value_parser = clap::value_parser!(u32).range(1..))]
    nodes: u32,
    /// How many of the latest generations' games a network learns from
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u16).range(1..))]
    window: u16,
    #[command(flatten)]
    schedule: Schedule,
    #[command(flatten)]
    gate: Gate,
    /// How many games to play at a time [default: one for each core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Play on the Ray cluster whose head is at HOST:PORT, or with "auto" on the one that runs here
    #[arg(long, value_name = "ADDRESS")]
    ray: Option<String>,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let dispatcher = &Dispatcher::new(args.ray.as_deref())?;
    fs::create_dir_all(&args.folder).with_context(|| args.folder.display().to_string())?;
    let mut best = args.start()?;
    for number in 1..=args.generations {
        let generation = Generation { args, dispatcher, number, folder: args.folder_of(number) };
        let card = generation.complete(&best).with_context(|| format!("generation {number}"))?;
        if card.gating.accepted {
            best = generation.network();
            // A run that is resumed must not replace a later generation's best network.
            if !args.folder_of(number + 1).exists() {
                args.promote(&best)?;
            }
        }
        writeln!(stdout(), "Generation {number}: {card}")?;
    }
    Ok(())
}

impl Args {
    /// The network that the first generation begins with: the folder's own, or the shipped one.
    fn start(&self) -> anyhow::Result<PathBuf> {
        let [start, best] = ["start.bin", "best.bin"].map(|name| self.folder.join(name));
        if !start.exists() {
            ensure!(
                !best.exists(),
                "{} would be overwritten: to climb from it, copy it to {}",
                best.display(),
                start.display()
            );
            write(&start, SHIPPED_NETWORK)?;
        }
        if !best.exists() && !self.folder_of(1).exists() {
            self.promote(&start)?;
        }
        Ok(start)
    }

    fn folder_of(&self, generation: u16) -> PathBuf {
        self.folder.join(format!("{generation:03}"))
    }

    fn promote(&self, network: &Path) -> anyhow::Result<()> {
        let bytes = fs::read(network).with_context(|| network.display().to_string())?;
        write(&self.folder.join("best.bin"), &bytes)
    }
}

struct Generation<'a> {
    args: &'a Args,
    dispatcher: &'a Dispatcher,
    number: u16,
    folder: PathBuf,
}

impl Generation<'_> {
    fn network(&self) -> PathBuf {
        self.folder.join("network.bin")
    }

    /// Does what is left to do. Each step's last file is written whole, and marks it as done.
    fn complete(&self, best: &Path) -> anyhow::Result<Card> {
        cached(&self.folder.join("card.json"), || {
            let training = cached(&self.folder.join("course.json"), || {
                self.self_play(best)?;
                self.train(best)
            })?;
            Ok(Card { training, gating: self.gate(best)? })
        })
    }

    fn self_play(&self, best: &Path) -> anyhow::Result<()> {
        let network = read_network(best)?;
        let shares = mix::shares(self.args.games);
        for (place, (variant, games)) in (0..).zip(shares) {
            let batch = Batch {
                plan: SelfPlayPlan {
                    variant,
                    nodes: self.args.nodes,
                    stray_percent: SelfPlayPlan::USUAL_STRAY_PERCENT,
                },
                folder: self.folder.join("games"),
                games,
                first_seed: (u64::from(self.number) * shares.len() as u64 + place) * SEEDS,
            };
            eprintln!("generation {}: {games} games of {variant}", self.number);
            let bar = ProgressBar::new(batch.games).with_finish(ProgressFinish::AndClear);
            self.dispatcher
                .self_play(&batch, Some(&network), self.jobs(), &|done| bar.inc(done))?;
        }
        Ok(())
    }

    fn train(&self, best: &Path) -> anyhow::Result<TrainingRun> {
        let first = self.number.saturating_sub(self.args.window) + 1;
        let games = (first..=self.number).map(|it| self.args.folder_of(it).join("games"));
        let (file, run) = train(&Vec::from_iter(games), Some(best), self.args.schedule)?;
        write(&self.network(), &file)?;
        Ok(run)
    }

    /// Plays the gating match, or what is left of it.
    fn gate(&self, best: &Path) -> anyhow::Result<GatingMatch> {
        eprintln!("generation {}: the match against {}", self.number, best.display());
        self.args.gate.play(&Challenge {
            new: read_network(&self.network())?,
            best: read_network(best)?,
            folder: &self.folder,
            seed: self.number.into(),
            dispatcher: self.dispatcher,
            jobs: self.jobs(),
        })
    }

    fn jobs(&self) -> usize {
        self.args.jobs.map_or(self.dispatcher.cores(), usize::from)
    }
}

fn read_network(path: &Path) -> anyhow::Result<NetworkFile> {
    NetworkFile::read(path).with_context(|| path.display().to_string())
}

/// What the file holds, or else what `make` gives, which the file then keeps.
fn cached<T: serde::Serialize + DeserializeOwned>(
    path: &Path,
    make: impl FnOnce() -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    if path.exists() {
        let read = || anyhow::Ok(serde_json::from_slice(&fs::read(path)?)?);
        return read().with_context(|| path.display().to_string());
    }
    let made = make()?;
    write(path, &serde_json::to_vec_pretty(&made)?)?;
    Ok(made)
}
