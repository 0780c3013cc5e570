//! A score as a player reports it.

use std::fmt;

use narabe_players::Score;
use serde::{Deserialize, Serialize};

/// What a player says of its move, from its own side and on its own scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ReportedScore {
    /// An estimate.
    Score(i32),
    /// A forced win after so many plies.
    WinIn(u32),
    /// A forced loss after so many plies.
    LossIn(u32),
}

impl ReportedScore {
    /// As a number, in which a forced end is beyond every estimate.
    pub(crate) fn points(self) -> i64 {
        match self {
            ReportedScore::Score(points) => points.into(),
            ReportedScore::WinIn(_) => i64::MAX,
            ReportedScore::LossIn(_) => -i64::MAX,
        }
    }
}

impl From<Score> for ReportedScore {
    fn from(score: Score) -> ReportedScore {
        match score.plies_to_end() {
            Some(plies) if score.is_win() => ReportedScore::WinIn(plies as u32),
            Some(plies) => ReportedScore::LossIn(plies as u32),
            None => ReportedScore::Score(score.points()),
        }
    }
}

/// `+35`, `+M7` or `-M6`.
impl fmt::Display for ReportedScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            ReportedScore::Score(points) => write!(f, "{points:+}"),
            ReportedScore::WinIn(plies) => write!(f, "+M{plies}"),
            ReportedScore::LossIn(plies) => write!(f, "-M{plies}"),
        }
    }
}
