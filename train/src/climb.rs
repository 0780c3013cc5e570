//! `narabe-train climb`

use std::fs;
use std::io::{Write, stdout};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::Context;
use indicatif::{ProgressBar, ProgressFinish};
use narabe_arena::{
    Balancer, Entrant, EntrantKind, MatchJournal, MatchPlan, MatchStart, NetworkFile, Sprt,
    Standings,
};
use narabe_dispatch::Dispatcher;
use narabe_engine::training::SHIPPED_NETWORK;
use narabe_players::Method;
use narabe_records::write_atomically;
use narabe_rules::{Rule, Size, Variant};
use narabe_selfplay::{Batch, SelfPlayPlan};
use serde::de::DeserializeOwned;

use crate::card::{Card, GatingMatch};
use crate::network::{Schedule, TrainingRun, train};

/// What a generation plays: a rule, a board's side, and its games in a hundred.
const MIX: [(Rule, usize, u64); 6] = [
    (Rule::Freestyle, 15, 44),
    (Rule::Freestyle, 20, 8),
    (Rule::Standard, 15, 12),
    (Rule::Renju, 15, 18),
    (Rule::Caro, 15, 12),
    (Rule::Omok, 15, 6),
];
/// The seeds that a generation may use for each entry of the mix: one for each shard.
const SEEDS: u64 = 100_000;
/// Each player's memory in the gating match, in bytes.
const MATCH_MEMORY: u64 = 32 << 20;
/// A game of the gating match is drawn at so many stones.
const MATCH_STONES: usize = 130;

/// The whole loop, for one generation after another: the best network plays itself, a new one is
/// trained from it on those games, and an SPRT accepts the new one or rejects it.
///
/// The same command resumes. FOLDER/best.bin is always the best network so far.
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
    /// The bounds of the SPRT, as narabe match takes them
    #[arg(long, default_value = "0,15", allow_hyphen_values = true)]
    sprt: Sprt,
    /// The nodes for a move in the SPRT. Networks are equally fast, so equal nodes are equal time
    #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(1..))]
    match_nodes: u32,
    /// The most games of the SPRT. A network that is still undecided then is rejected
    #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    match_games: u32,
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
    let mut best = args.folder.join("start.bin");
    if !best.exists() {
        write(&args.folder.join("best.bin"), SHIPPED_NETWORK)?;
        write(&best, SHIPPED_NETWORK)?;
    }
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
        for (place, (rule, side, share)) in (0..).zip(MIX) {
            let variant = Variant::new(rule, Size::new(side, side)?, 5)?;
            let batch = Batch {
                plan: SelfPlayPlan {
                    variant,
                    nodes: self.args.nodes,
                    stray_percent: SelfPlayPlan::USUAL_STRAY_PERCENT,
                },
                folder: self.folder.join("games"),
                games: (self.args.games * share).div_ceil(100),
                first_seed: (u64::from(self.number) * MIX.len() as u64 + place) * SEEDS,
            };
            eprintln!(
                "generation {}: {} games of {rule} on {}",
                self.number,
                batch.games,
                variant.size()
            );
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
        let plan = self.match_plan(best)?;
        let mut standings = Standings::new(&plan)?;
        let mut journal = MatchJournal::open(&self.folder.join("match.jsonl"), &mut standings)?;
        let mut saved = Ok(());
        self.dispatcher.runner(self.jobs()).run(&mut standings, &mut |_, game| {
            saved = journal.write(game);
            if saved.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        saved?;
        Ok(GatingMatch::of(&standings.encounters()[0].all, self.args.sprt, self.args.match_nodes))
    }

    fn match_plan(&self, best: &Path) -> anyhow::Result<MatchPlan> {
        let entrant = |name: &str, network: &Path| {
            let kind = EntrantKind::BuiltIn(Method::Engine.strongest());
            let mut entrant = Entrant::new(name.to_owned(), kind);
            entrant.network = Some(read_network(network)?);
            entrant.limits.nodes = Some(self.args.match_nodes.into());
            entrant.limits.memory = MATCH_MEMORY;
            anyhow::Ok(entrant)
        };
        let entrants = vec![entrant("new", &self.network())?, entrant("best", best)?];
        let mut plan = MatchPlan::new(Variant::GOMOKU, entrants);
        plan.games = self.args.match_games.into();
        plan.seed = self.number.into();
        plan.start = MatchStart::Balanced(Balancer { seed: plan.seed, ..Balancer::default() });
        plan.draw_after = Some(MATCH_STONES);
        plan.sprt = Some(self.args.sprt);
        Ok(plan)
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

fn write(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    write_atomically(path, bytes).with_context(|| path.display().to_string())
}
