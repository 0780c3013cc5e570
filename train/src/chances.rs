//! `narabe-train chances`

use std::io::{Write, stdout};
use std::path::PathBuf;

use narabe_engine::Score;
use narabe_selfplay::Shard;

use crate::samples::read_shards;

/// Fits winning chances to results: finds the points of score that multiply the odds by e, and
/// sets the engine's present chances beside what came of them.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Folders of shards
    #[arg(required = true)]
    folders: Vec<PathBuf>,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let shards = read_shards(&args.folders)?;
    // Leaving out only what a stray move follows would favour the games that end soon.
    let sound = shards.iter().all(|shard| shard.plan.stray_percent == 0);
    anyhow::ensure!(sound, "stray moves blur the results: play these games with --stray 0");
    let samples: Vec<(Score, f64)> = shards.iter().flat_map(samples).collect();
    writeln!(
        stdout(),
        "{} positions; the scale that fits them is {:.0}",
        samples.len(),
        fit_scale(&samples)
    )?;
    writeln!(stdout(), "chance   positions  result")?;
    for tenth in 0..10 {
        let band =
            samples.iter().filter(|(score, _)| (score.chance() * 10.0).min(9.0) as i32 == tenth);
        let (count, sum) =
            band.fold((0.0, 0.0), |(count, sum), (_, result)| (count + 1.0, sum + result));
        writeln!(
            stdout(),
            "{:>2}-{:>3}%{count:>11}{:>7.1}%",
            10 * tenth,
            10 * tenth + 10,
            100.0 * sum / count
        )?;
    }
    Ok(())
}

/// Each estimate with the mover's result.
fn samples(shard: &Shard) -> Vec<(Score, f64)> {
    let mut samples = Vec::new();
    for game in &shard.games {
        // Whoever made the last move of a won game won it.
        let mut result = if game.winner.is_some() { 1.0 } else { 0.5 };
        for turn in game.turns.iter().rev() {
            if turn.score.plies_to_end().is_none() {
                samples.push((turn.score, result));
            }
            result = 1.0 - result;
        }
    }
    samples
}

/// The likeliest scale, by Newton's method on its inverse.
fn fit_scale(samples: &[(Score, f64)]) -> f64 {
    let mut slope: f64 = 0.0;
    for _ in 0..20 {
        let mut gradient = 0.0;
        let mut curvature = 0.0;
        for &(score, result) in samples {
            let points = f64::from(score.points());
            let chance = 1.0 / (1.0 + (-slope * points).exp());
            gradient += (result - chance) * points;
            curvature += chance * (1.0 - chance) * points * points;
        }
        slope += gradient / curvature;
    }
    1.0 / slope
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_wins_to_one_at_a_hundred_points_is_a_scale_of_ninety_one() {
        let samples = [1.0, 1.0, 1.0, 0.0].map(|result| (Score::estimate(100), result));
        assert!((fit_scale(&samples) - 100.0 / 3f64.ln()).abs() < 1e-6);
    }
}
