//! `narabe-train network`

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use narabe_dispatch::local_cores;
use narabe_engine::training::{NetworkFit, can_go_on_from, fit_network};

use crate::output::{check_writable, write};
use crate::samples::{print_losses, read_games};

/// Trains a network, on every core. The games may be of any rules and boards.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Folders of shards
    #[arg(required = true)]
    folders: Vec<PathBuf>,
    /// The file to write
    #[arg(long)]
    out: PathBuf,
    /// Go on from this network, in place of random weights. One of format 1 gives nothing to go on from
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    #[command(flatten)]
    schedule: Schedule,
}

/// How long and how fast a network learns.
#[derive(clap::Args, Clone, Copy)]
#[command(about = None, long_about = None)]
pub(crate) struct Schedule {
    /// How many times to go through the games [default: 4 from random weights, else 2]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..))]
    epochs: Option<u16>,
    /// The learning rate at the start [default: 0.01 from random weights, else 0.004]
    #[arg(long, value_parser = rate)]
    rate: Option<f32>,
}

/// What a network was trained on, and how it went.
#[derive(serde::Serialize, serde::Deserialize)]
pub(crate) struct TrainingRun {
    pub(crate) games: usize,
    pub(crate) positions: usize,
    pub(crate) epochs: usize,
    pub(crate) rate: f32,
    /// The held-out losses of value and of the policy, at the start and after each epoch.
    pub(crate) losses: Vec<[f32; 2]>,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    check_writable(&args.out)?;
    let (file, _) = train(&args.folders, args.from.as_deref(), args.schedule)?;
    write(&args.out, &file)
}

/// Gives the new network's file.
pub(crate) fn train(
    folders: &[PathBuf],
    from: Option<&Path>,
    schedule: Schedule,
) -> anyhow::Result<(Vec<u8>, TrainingRun)> {
    let place = || from.map_or_else(String::new, |path| path.display().to_string());
    let earlier = from.map(fs::read).transpose().with_context(place)?;
    let onward = earlier.as_deref().map_or(Ok(false), can_go_on_from).with_context(place)?;
    if earlier.is_some() && !onward {
        eprintln!("{} has format 1, so the new network starts from random weights", place());
    }
    let (usual_epochs, usual_rate) = if onward { (2, 0.004) } else { (4, 0.01) };
    let epochs = schedule.epochs.map_or(usual_epochs, usize::from);
    let rate = schedule.rate.unwrap_or(usual_rate);
    let games = read_games(folders)?;
    let positions = games.iter().map(|game| game.samples.len()).sum();
    let mut run = TrainingRun { games: games.len(), positions, epochs, rate, losses: Vec::new() };
    let fit = NetworkFit { from: earlier.as_deref(), epochs, rate, threads: local_cores() };
    let file = fit_network(&games, &fit, &mut |value, policy| {
        print_losses(value, policy);
        run.losses.push([value, policy]);
    });
    Ok((file.with_context(place)?, run))
}

fn rate(text: &str) -> Result<f32, &'static str> {
    let rate = text.parse().ok().filter(|rate| (1e-9..=1.0).contains(rate));
    rate.ok_or("write a number above 0 and at most 1, such as 0.003")
}
