//! From folders of shards to training games, each position with its target.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use narabe_engine::training::{Sample, TrainingGame, trained_chance};
use narabe_rules::Variant;
use narabe_selfplay::{SelfPlayGame, Shard};

/// The λ of TD(λ): the share of a position's target that comes from the next position's.
const LAMBDA: f32 = 0.85;

/// Every shard in these folders, in the order of their names.
pub(crate) fn read_shards(folders: &[PathBuf]) -> anyhow::Result<Vec<Shard>> {
    let mut shards = Vec::new();
    for folder in folders {
        let entries = fs::read_dir(folder).with_context(|| folder.display().to_string())?;
        let mut paths =
            entries.map(|entry| Ok(entry?.path())).collect::<anyhow::Result<Vec<_>>>()?;
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "shard"));
        ensure!(!paths.is_empty(), "{}: there is no .shard file here", folder.display());
        paths.sort();
        for path in paths {
            let read = || anyhow::Ok(Shard::from_bytes(&fs::read(&path)?)?);
            shards.push(read().with_context(|| path.display().to_string())?);
        }
    }
    Ok(shards)
}

pub(crate) fn read_games(folders: &[PathBuf]) -> anyhow::Result<Vec<TrainingGame>> {
    let shards = read_shards(folders)?;
    let games = shards
        .iter()
        .flat_map(|it| it.games.iter().map(|game| with_targets(it.plan.variant, game)));
    let games = Vec::from_iter(games);
    let positions: usize = games.iter().map(|game| game.samples.len()).sum();
    eprintln!("{} games, {positions} positions", games.len());
    Ok(games)
}

pub(crate) fn print_losses(value: f32, policy: f32) {
    eprintln!("held-out loss: value {value:.4}, policy {policy:.4}");
}

/// Each position's target is the λ-return of the scores that followed, as far as the best moves were
/// played. That is less noisy than the result, and deeper than one search.
fn with_targets(variant: Variant, game: &SelfPlayGame) -> TrainingGame {
    let mut samples = Vec::with_capacity(game.turns.len());
    let mut next = if game.winner.is_some() { 0.0 } else { 0.5 };
    for turn in game.turns.iter().rev() {
        let seen = trained_chance(turn.score);
        let follows_on = turn.played == turn.best && turn.score.plies_to_end().is_none();
        let chance = if follows_on { seen + LAMBDA * (1.0 - next - seen) } else { seen };
        samples.push(Sample { played: turn.played, best: turn.best, score: turn.score, chance });
        next = chance;
    }
    samples.reverse();
    TrainingGame { start: game.start(variant), drawn: game.winner.is_none(), samples }
}

#[cfg(test)]
mod tests {
    use narabe_engine::Score;
    use narabe_rules::{Side, parse_points};
    use narabe_selfplay::ScoredMove;

    use super::*;

    #[test]
    fn a_results_weight_fades_with_distance_and_stops_at_a_stray_move() {
        let points = parse_points("a1 b1 c1 d1 o15").unwrap();
        let turn =
            |place: usize, score| ScoredMove { played: points[place], best: points[place], score };
        let mut turns = [0, 1, 2].map(|place| turn(place, Score::EVEN)).to_vec();
        turns.push(turn(3, Score::win_after(1)));
        turns[0].best = points[4];
        let game = SelfPlayGame { opening: Vec::new(), turns, winner: Some(Side::White) };
        let samples = with_targets(Variant::GOMOKU, &game).samples;
        let percent: Vec<f32> =
            samples.iter().map(|sample| (sample.chance * 200.0).round() / 2.0).collect();
        assert_eq!(percent, [50.0, 86.0, 7.5, 100.0]);
    }
}
