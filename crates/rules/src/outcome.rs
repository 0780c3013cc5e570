//! How a game ends on the board.

use std::fmt;

use crate::{Foul, Phrase, Phrased, Point, Side, phrase};

/// How a game ended on the board. Resigning and running out of time are not the referee's matter.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// A winning row was made.
    Row {
        /// Who made it.
        winner: Side,
        /// Its stones, from end to end.
        row: Vec<Point>,
    },
    /// Black played a forbidden point in renju, and lost.
    Foul {
        /// Where.
        point: Point,
        /// Why it was forbidden.
        foul: Foul,
    },
    /// A draw: the board is full.
    FullBoard,
    /// A draw: both sides passed in succession.
    BothPassed,
}

impl Outcome {
    /// Who won; `None` is a draw.
    pub fn winner(&self) -> Option<Side> {
        match self {
            Outcome::Row { winner, .. } => Some(*winner),
            Outcome::Foul { .. } => Some(Side::White),
            Outcome::FullBoard | Outcome::BothPassed => None,
        }
    }
}

impl Phrased for Outcome {
    fn phrase(&self) -> Phrase {
        match self {
            Outcome::Row { winner, row } => {
                phrase!("outcome.row", "{winner} wins with {row}", winner, row)
            }
            Outcome::Foul { point, foul } => phrase!(
                "outcome.foul",
                "white wins: black's {point} is a forbidden {foul}",
                point,
                foul
            ),
            Outcome::FullBoard => phrase!("outcome.full-board", "draw: the board is full"),
            Outcome::BothPassed => phrase!("outcome.both-passed", "draw: both sides passed"),
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.phrase().fmt(f)
    }
}
