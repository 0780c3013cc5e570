//! Scores: evaluations, and forced wins and losses (mate scores).

use std::fmt;
use std::ops::{Add, Neg, Sub};

/// The value of a position to one side: an estimate, or a forced win or loss and its length.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    serde::Serialize,
    serde::Deserialize,
)]
pub struct Score(pub(crate) i32);

impl Score {
    /// An even position, or a draw.
    pub const EVEN: Score = Score(0);
    /// Below every score.
    pub(crate) const LOWEST: Score = Score(-Score::WON - 1);
    /// A game that is won already. A win that takes longer is worth one less for each ply.
    const WON: i32 = 30_000;
    /// No game is longer than this many plies.
    const LONGEST_WIN: i32 = 1_000;
    /// No estimate goes past this.
    const BEST_ESTIMATE: i32 = 6_000;
    /// The points that multiply the odds by e, as the tables and the network are trained.
    pub(crate) const SCALE: f64 = 200.0;
    /// The same, as fitted to the results of games. A search picks the highest of many evaluations,
    /// so its scores lie further from even than static evaluations do.
    const RESULT_SCALE: f64 = 250.0;

    /// An estimate of so many points, held within the range of estimates.
    #[inline]
    pub fn estimate(points: i32) -> Score {
        Score(points.clamp(-Score::BEST_ESTIMATE, Score::BEST_ESTIMATE))
    }

    /// The score with these [`points`](Score::points), or the nearest one that there is.
    pub fn from_points(points: i32) -> Score {
        let score = Score(points.clamp(-Score::WON, Score::WON));
        if score.plies_to_end().is_some() { score } else { Score::estimate(points) }
    }

    /// A forced win that ends after so many plies.
    #[inline]
    pub const fn win_after(plies: usize) -> Score {
        Score(Score::WON - plies as i32)
    }

    /// A forced loss that ends after so many plies.
    #[inline]
    pub const fn loss_after(plies: usize) -> Score {
        Score(plies as i32 - Score::WON)
    }

    /// The score as a number: within ±6,000 for an estimate, ±(30,000 − plies) for a forced end.
    #[inline]
    pub const fn points(self) -> i32 {
        self.0
    }

    /// Whether this is a forced win.
    #[inline]
    pub const fn is_win(self) -> bool {
        self.0 >= Score::WON - Score::LONGEST_WIN
    }

    /// Whether this is a forced loss.
    #[inline]
    pub const fn is_loss(self) -> bool {
        self.0 <= Score::LONGEST_WIN - Score::WON
    }

    /// The plies left until a forced win or loss, if this is one.
    #[inline]
    pub fn plies_to_end(self) -> Option<usize> {
        (self.is_win() || self.is_loss()).then(|| (Score::WON - self.0.abs()).max(0) as usize)
    }

    /// The same, with a forced end so many plies further off.
    #[inline]
    pub(crate) fn later(self, plies: i32) -> Score {
        self - plies * (i32::from(self.is_win()) - i32::from(self.is_loss()))
    }

    /// The expected result, from 0 to 1, with a draw as a half.
    pub fn chance(self) -> f64 {
        self.chance_at(Score::RESULT_SCALE)
    }

    pub(crate) fn chance_at(self, scale: f64) -> f64 {
        match self.plies_to_end() {
            Some(_) => f64::from(self.is_win()),
            None => 1.0 / (1.0 + (-f64::from(self.0) / scale).exp()),
        }
    }
}

impl Neg for Score {
    type Output = Score;

    #[inline]
    fn neg(self) -> Score {
        Score(-self.0)
    }
}

impl Add<i32> for Score {
    type Output = Score;

    #[inline]
    fn add(self, points: i32) -> Score {
        Score(self.0 + points)
    }
}

impl Sub<i32> for Score {
    type Output = Score;

    #[inline]
    fn sub(self, points: i32) -> Score {
        Score(self.0 - points)
    }
}

/// `+35`, `-120`, or `+M7` and `-M6` for a forced end after so many plies.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.plies_to_end() {
            Some(plies) => f.pad(&format!("{}M{plies}", if self.is_win() { '+' } else { '-' })),
            None => f.pad(&format!("{:+}", self.0)),
        }
    }
}
