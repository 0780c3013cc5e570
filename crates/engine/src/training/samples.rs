//! Training games, the value and policy targets of their positions, and the two losses.

use narabe_rules::{Point, Position};

use super::trained_chance;
use crate::Score;
use crate::board::{Board, Cell};
use crate::solve::has_narrow_vcf;

/// A game of training data.
pub struct TrainingGame {
    /// The position after the opening.
    pub start: Position,
    /// Whether it ended in a draw.
    pub drawn: bool,
    /// One sample for each move from there.
    pub samples: Vec<Sample>,
}

impl TrainingGame {
    /// How much the position after so many plies counts. Most of a search's positions follow a poor
    /// move, and few of a game's do, so those count three times as much: +4 ± 5 Elo.
    pub(super) fn weight(&self, plies: usize) -> f32 {
        let last_two = &self.samples[plies.saturating_sub(2)..plies];
        if last_two.iter().any(|it| it.played != it.best) { 2.4 } else { 0.8 }
    }
}

/// One position of a [`TrainingGame`].
#[derive(Clone, Copy)]
pub struct Sample {
    /// The move that leads to the next sample.
    pub played: Point,
    /// The search's choice.
    pub best: Point,
    /// The search's score.
    pub score: Score,
    /// The value target: the mover's winning chance, with hindsight.
    pub chance: f32,
}

impl Sample {
    /// Such a position is no value target, since the quiescence search finds its win.
    pub(super) fn wins_by_fours(&self, board: &mut Board) -> bool {
        self.score.is_win() && has_narrow_vcf(board)
    }

    /// How much the policy target counts, given the network's `value`. A move matters to the search
    /// if it gives a cutoff, which it does the more often the further it rises above the static
    /// evaluation. A milder slope gained 12 ± 9 Elo over none, and this one 4 ± 5 more.
    pub(super) fn policy_weight(&self, value: f32) -> f32 {
        let rise = f32::midpoint(trained_chance(self.score), self.chance) - logistic(value);
        (0.7 + 10.0 * rise).clamp(0.15, 4.0)
    }

    /// The policy target: the search's candidate moves, the best first. A lost position has none,
    /// since the longest defence is seldom a good move.
    pub(super) fn policy_target(&self, board: &Board) -> Option<Vec<Cell>> {
        let cells = board.candidate_moves(board.danger());
        let best = Cell::from(self.best);
        let others = cells.iter().filter(|&cell| cell != best);
        (!self.score.is_loss() && cells.contains(best)).then(|| {
            let mut choices = Vec::with_capacity(cells.len());
            choices.extend([best].into_iter().chain(others));
            choices
        })
    }
}

/// The training set, and the validation set of one game in twenty.
pub(super) fn split(all_games: &[TrainingGame]) -> (Vec<&TrainingGame>, Vec<&TrainingGame>) {
    (
        all_games.chunks(20).flat_map(|chunk| &chunk[1..]).collect(),
        all_games.iter().step_by(20).collect(),
    )
}

fn logistic(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// The binary cross-entropy of a logit against a winning chance, and its gradient.
pub(super) fn value_loss(value: f32, target: f32) -> (f32, f32) {
    let chance = logistic(value).clamp(1e-6, 1.0 - 1e-6);
    (-target * chance.ln() - (1.0 - target) * (1.0 - chance).ln(), chance - target)
}

/// The softmax cross-entropy of ratings (logits), of which the first is the best move's. Each
/// rating is replaced by its gradient.
pub(super) fn policy_loss(ratings: &mut [f32]) -> f32 {
    let best = ratings[0];
    ratings.iter_mut().for_each(|rating| *rating = (*rating - best).clamp(-30.0, 30.0).exp());
    let total: f32 = ratings.iter().sum();
    ratings.iter_mut().for_each(|odds| *odds /= total);
    ratings[0] -= 1.0;
    total.ln()
}

/// The sums and counts of the value losses and the policy losses.
#[derive(Default)]
pub(super) struct Losses([(f64, usize); 2]);

impl Losses {
    pub(super) fn add(&mut self, losses: [Option<f32>; 2]) {
        for ((sum, count), loss) in self.0.iter_mut().zip(losses) {
            *sum += f64::from(loss.unwrap_or(0.0));
            *count += usize::from(loss.is_some());
        }
    }

    pub(super) fn merge(mut self, other: Losses) -> Losses {
        for ((sum, count), (more, more_count)) in self.0.iter_mut().zip(other.0) {
            *sum += more;
            *count += more_count;
        }
        self
    }

    pub(super) fn means(&self) -> [f32; 2] {
        self.0.map(|(sum, count)| (sum / count.max(1) as f64) as f32)
    }
}

#[cfg(test)]
mod tests {
    use narabe_rules::{Variant, parse_points};

    use super::*;

    fn sample(played: &str, chance: f32) -> Sample {
        let [played, best] = [played, "h8"].map(|text| parse_points(text).unwrap()[0]);
        Sample { played, best, score: Score::EVEN, chance }
    }

    #[test]
    fn the_two_positions_after_a_stray_move_count_more() {
        let samples = ["h8", "a1", "h8", "h8", "h8"].map(|played| sample(played, 0.5)).to_vec();
        let game = TrainingGame { start: Position::new(Variant::GOMOKU), drawn: false, samples };
        let counts_more = [1, 2, 3, 4].map(|plies| game.weight(plies) > game.weight(0));
        assert_eq!(counts_more, [false, true, true, false]);
    }

    #[test]
    fn a_move_counts_more_the_further_it_beats_the_evaluation_and_always_counts() {
        let weight = |chance, value| sample("h8", chance).policy_weight(value);
        let rising = [weight(0.0, 9.0), weight(0.5, 0.0), weight(0.7, 0.0), weight(0.7, -0.5)];
        assert!(rising[0] > 0.0 && rising.is_sorted_by(|a, b| a < b), "{rising:?}");
    }
}
