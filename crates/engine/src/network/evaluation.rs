//! What the search learns of a position from a network.

use crate::Score;
use crate::fixed_point::{FIXED_ONE, exp_negative, ln};

/// What a network makes of a position, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Evaluation {
    /// The static evaluation.
    pub(crate) score: Score,
    /// How far below it, and how far above it, a short search may well end: one in seven goes
    /// further. Both are small in a quiet position.
    pub(crate) downside: Spread,
    pub(crate) upside: Spread,
}

impl Evaluation {
    /// From an evaluator that gives nothing but a score.
    pub(crate) fn bare(score: Score) -> Evaluation {
        Evaluation { score, downside: Spread(0), upside: Spread(0) }
    }
}

/// A distance between two scores, in one byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spread(pub(crate) u8);

impl Spread {
    const STEP: i32 = 4;
    /// The most points that it holds.
    pub(crate) const MOST: i32 = Spread::STEP * u8::MAX as i32;

    /// Of e to the `log` times [`Score::SCALE`], with `log` in the policy's units.
    #[inline(always)]
    pub(super) fn from_log(log: i32) -> Spread {
        let log_of_most = ln(Spread::MOST as u32) - ln(Score::SCALE as u32);
        Spread((u32::from(u8::MAX) * exp_negative((log_of_most - log).max(0)) / FIXED_ONE) as u8)
    }

    #[inline(always)]
    pub(crate) fn points(self) -> i32 {
        Spread::STEP * i32::from(self.0)
    }
}
