//! Games to learn from, what each of their positions teaches, and the losses that measure it.

use narabe_rules::{Point, Position};

use crate::Score;
use crate::board::{Board, Cell};
use crate::pattern::Threat;

/// A game to learn from.
pub struct Lesson {
    /// The position after the opening.
    pub start: Position,
    /// The moves from there.
    pub steps: Vec<Step>,
}

/// One position of a [`Lesson`].
#[derive(Clone, Copy)]
pub struct Step {
    /// The move that leads to the next step.
    pub played: Point,
    /// The search's choice.
    pub best: Point,
    /// The search's score.
    pub score: Score,
    /// The mover's chance, with hindsight.
    pub chance: f32,
}

impl Step {
    /// A win that begins with a four teaches nothing of worth: the leaves find it for themselves.
    pub(super) fn teaches_worth(&self, board: &Board) -> bool {
        !self.score.is_win() || board.threat(self.best.into(), board.to_move()) < Threat::Four
    }

    /// The moves that the search would choose among, the best first, if they teach the policy.
    /// In a lost position they do not: the longest defence is seldom a good move.
    pub(super) fn choices(&self, board: &Board) -> Option<Vec<Cell>> {
        let (cells, best) = (board.candidate_moves(board.danger()), Cell::from(self.best));
        let others = cells.iter().filter(|&cell| cell != best);
        (!self.score.is_loss() && cells.contains(best)).then(|| {
            let mut choices = Vec::with_capacity(cells.len());
            choices.extend([best].into_iter().chain(others));
            choices
        })
    }
}

/// The games to train on, and the one in twenty that is held out.
pub(super) fn split(lessons: &[Lesson]) -> (Vec<&Lesson>, Vec<&Lesson>) {
    (
        lessons.chunks(20).flat_map(|chunk| &chunk[1..]).collect(),
        lessons.iter().step_by(20).collect(),
    )
}

/// The cross-entropy of a worth in nats against a chance, and its gradient.
pub(super) fn chance_loss(worth: f32, target: f32) -> (f32, f32) {
    let chance = (1.0 / (1.0 + (-worth).exp())).clamp(1e-6, 1.0 - 1e-6);
    (-target * chance.ln() - (1.0 - target) * (1.0 - chance).ln(), chance - target)
}

/// The cross-entropy of ratings in nats, of which the first is the best move's. Each rating is
/// replaced by its gradient.
pub(super) fn choice_loss(ratings: &mut [f32]) -> f32 {
    let best = ratings[0];
    ratings.iter_mut().for_each(|rating| *rating = (*rating - best).clamp(-30.0, 30.0).exp());
    let total: f32 = ratings.iter().sum();
    ratings.iter_mut().for_each(|odds| *odds /= total);
    ratings[0] -= 1.0;
    total.ln()
}

/// The sums and counts of the losses of worth and of the policy.
#[derive(Default)]
pub(super) struct Losses([(f64, usize); 2]);

impl Losses {
    pub(super) fn add(&mut self, losses: [Option<f32>; 2]) {
        for ((sum, count), loss) in self.0.iter_mut().zip(losses) {
            *sum += f64::from(loss.unwrap_or(0.0));
            *count += usize::from(loss.is_some());
        }
    }

    pub(super) fn means(&self) -> [f32; 2] {
        self.0.map(|(sum, count)| (sum / count.max(1) as f64) as f32)
    }
}
