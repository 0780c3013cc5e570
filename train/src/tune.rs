//! `narabe-train tune`

use std::fs;
use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use anyhow::Context;
use narabe_engine::training::tunables;
use narabe_records::write_atomically;
use narabe_rules::{Side, Variant};
use narabe_selfplay::{SelfPlayGame, SelfPlayPlan, Shard, play};

use crate::mix;
use crate::pairs::{Pair, Pairs};

/// The numbers move, and are printed, after so many pairs.
const PAIRS_PER_STEP: u64 = 100;

/// Tunes the search's numbers by SPSA: each pair of games sets a random change of all of them against
/// its opposite, and the numbers move toward the winner. The result still has to pass a match.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The pairs of games to play
    #[arg(long, default_value_t = 5000)]
    pairs: u64,
    /// The nodes for each move
    #[arg(long, default_value_t = 30_000)]
    nodes: u32,
    /// The share of its step by which one won game moves a number, at first
    #[arg(long, default_value_t = 0.02)]
    rate: f64,
    /// Keep the games in this folder, as shards to learn from
    #[arg(long)]
    keep: Option<PathBuf>,
    #[command(flatten)]
    drawn: Pairs,
}

/// A pair of games that has been played.
struct Played {
    variant: Variant,
    games: [SelfPlayGame; 2],
    /// For each number: the wins less the losses of the engine that had it raised.
    leads: Vec<f64>,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let numbers = tunables();
    let mut values: Vec<f64> = numbers.iter().map(|number| number.value.into()).collect();
    for first in (0..args.pairs).step_by(PAIRS_PER_STEP as usize) {
        let done = args.pairs.min(first + PAIRS_PER_STEP);
        let both = numbers.iter().zip(&values).map(|(number, value)| {
            [-number.step, number.step].map(|by| (value.round() as i32).saturating_add(by))
        });
        let played = args.drawn.play(first..done, &Vec::from_iter(both), |it| args.play_pair(it));
        let rate = args.rate * (1.0 - 0.7 * first as f64 / args.pairs as f64);
        for pair in &played {
            for ((value, number), lead) in values.iter_mut().zip(&numbers).zip(&pair.leads) {
                *value += rate * lead * f64::from(number.step);
            }
        }
        let named =
            numbers.iter().zip(&values).map(|(it, value)| format!("{}={value:.0}", it.name));
        writeln!(stdout(), "{done} pairs: {}", Vec::from_iter(named).join(" "))?;
        if let Some(folder) = &args.keep {
            args.keep_games(&played, folder, done)?;
        }
    }
    Ok(())
}

impl Args {
    fn plan(&self, variant: Variant) -> SelfPlayPlan {
        SelfPlayPlan { variant, nodes: self.nodes, stray_percent: 0 }
    }

    fn play_pair(&self, mut pair: Pair) -> Played {
        let plan = self.plan(pair.variant);
        let mut lead = 0.0;
        let games = Side::BOTH.map(|first| {
            let game = play(&plan, pair.opening.clone(), &mut pair.engines, &mut pair.random);
            lead += game.winner.map_or(0.0, |winner| if winner == first { 1.0 } else { -1.0 });
            pair.engines.swap(0, 1);
            game
        });
        let leads = pair.has_second_value.iter().map(|&raised| if raised { lead } else { -lead });
        Played { variant: pair.variant, games, leads: leads.collect() }
    }

    /// Writes a shard for each game of the mix that was played.
    fn keep_games(&self, played: &[Played], folder: &Path, done: u64) -> anyhow::Result<()> {
        let seed = self.drawn.seed;
        for (variant, _) in mix::shares(0) {
            let own = played.iter().filter(|pair| pair.variant == variant);
            let games = Vec::from_iter(own.flat_map(|pair| pair.games.clone()));
            if !games.is_empty() {
                let shard = Shard { plan: self.plan(variant), seed, games };
                let path = folder.join(format!("tune-{seed}-{done}-{}.shard", mix::name(variant)));
                fs::create_dir_all(folder)
                    .and_then(|()| write_atomically(&path, &shard.to_bytes()))
                    .with_context(|| path.display().to_string())?;
            }
        }
        Ok(())
    }
}
