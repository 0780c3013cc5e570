//! What a renju opening is worth when Black must offer several fifth moves.

use std::ops::RangeInclusive;

use narabe_rules::opening::distinct_offers;
use narabe_rules::{Position, Side};

use super::balance::distance;
use super::judge::{Judge, after};
use super::nearby::nearby;
use crate::Score;

/// Black's scores after the best fifth moves, no two alike, the best first.
pub(super) struct FifthScores(Vec<Score>);

impl FifthScores {
    /// Searches for `count` of them. If move 4 is still to come, White is taken to play its best.
    pub(super) fn search(mut judge: Judge<'_>, position: &Position, count: usize) -> FifthScores {
        if position.to_move() == Side::White
            && let Some(&(fourth, _)) = judge.part(3).best(position, Vec::new(), 1).first()
        {
            return FifthScores::search(judge, &after(position, fourth), count);
        }
        // A symmetry makes at most four points alike, since there are two stones of each colour.
        let points =
            distinct_offers(position, nearby(position, position.legal_points(), 2, 4 * count));
        let mut scores =
            Vec::from_iter(judge.best(position, points, count).iter().map(|line| line.1));
        scores.sort_by(|one, other| other.cmp(one));
        FifthScores(scores)
    }

    /// Black's score when `count` are offered, for White keeps the worst.
    pub(super) fn when_offering(&self, count: usize) -> Score {
        self.0.get(count - 1).or(self.0.last()).copied().unwrap_or(Score::EVEN)
    }

    /// How far from even the fairest of these counts leaves the game, and that count.
    pub(super) fn fairest(&self, counts: RangeInclusive<usize>) -> (u32, usize) {
        let distances =
            counts.map(|count| (distance(self.when_offering(count), Score::EVEN), count));
        distances.min().unwrap_or((0, 1))
    }
}
