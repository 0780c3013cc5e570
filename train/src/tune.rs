//! `narabe-train tune`

use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::Context;
use narabe_engine::Engine;
use narabe_engine::training::{Tunable, tunables, tune};
use narabe_records::write_atomically;
use narabe_rules::{Side, Variant};
use narabe_selfplay::{SelfPlayGame, SelfPlayPlan, Shard, opening, play};

const PAIRS_PER_REPORT: usize = 100;

/// Tunes the search's numbers by SPSA: each pair of games sets a random change of all of them against
/// its opposite, and the numbers move toward the winner. The result still has to pass a match.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The pairs of games to play
    #[arg(long, default_value_t = 5000)]
    pairs: usize,
    /// The nodes for each move
    #[arg(long, default_value_t = 10_000)]
    nodes: u32,
    /// The share of its step by which one won game moves a number, at first
    #[arg(long, default_value_t = 0.02)]
    rate: f64,
    /// Chooses the openings and the changes
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Keep the games in this folder, as shards to learn from
    #[arg(long)]
    keep: Option<PathBuf>,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let numbers = tunables();
    let mut values: Vec<f64> = numbers.iter().map(|number| number.value.into()).collect();
    let plan = SelfPlayPlan { variant: Variant::GOMOKU, nodes: args.nodes, stray_percent: 0 };
    let mut random = fastrand::Rng::with_seed(args.seed);
    let mut engines = [Engine::default(), Engine::default()];
    let mut games = Vec::new();
    for pair in 1..=args.pairs {
        let step =
            |number: &Tunable| f64::from(if random.bool() { number.step } else { -number.step });
        let change: Vec<f64> = numbers.iter().map(step).collect();
        for (engine, sign) in engines.iter_mut().zip([1.0, -1.0]) {
            let changed =
                values.iter().zip(&change).map(|(value, by)| (value + sign * by).round() as i32);
            tune(engine, &changed.collect::<Vec<_>>());
        }
        let lead = play_pair(&plan, &mut engines, &mut random, &mut games);
        let rate = args.rate * (1.0 - 0.7 * pair as f64 / args.pairs as f64);
        values.iter_mut().zip(&change).for_each(|(value, by)| *value += rate * lead * by);

        if pair % PAIRS_PER_REPORT == 0 || pair == args.pairs {
            let named =
                numbers.iter().zip(&values).map(|(it, value)| format!("{}={value:.0}", it.name));
            writeln!(stdout(), "{pair} pairs: {}", named.collect::<Vec<_>>().join(" "))?;
            let shard = Shard { plan, seed: args.seed, games: std::mem::take(&mut games) };
            if let Some(folder) = &args.keep {
                let path = folder.join(format!("tune-{}-{pair}.shard", args.seed));
                let write = || write_atomically(&path, &shard.to_bytes());
                std::fs::create_dir_all(folder)
                    .and_then(|()| write())
                    .with_context(|| path.display().to_string())?;
            }
        }
    }
    Ok(())
}

/// Plays one opening with both colours, and gives the first engine's wins less its losses.
fn play_pair(
    plan: &SelfPlayPlan,
    engines: &mut [Engine; 2],
    random: &mut fastrand::Rng,
    games: &mut Vec<SelfPlayGame>,
) -> f64 {
    let stones = opening(plan.variant, &mut engines[0], random);
    let mut lead = 0.0;
    for first in Side::BOTH {
        let game = play(plan, stones.clone(), engines, random);
        lead += game.winner.map_or(0.0, |winner| if winner == first { 1.0 } else { -1.0 });
        games.push(game);
        engines.swap(0, 1);
    }
    lead
}
