//! How a game ends on the board.

use std::fmt;

use crate::{Foul, Point, Side};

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

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Outcome::Row { winner, row } => {
                write!(f, "{winner} wins with")?;
                row.iter().try_for_each(|point| write!(f, " {point}"))
            }
            Outcome::Foul { point, foul } => {
                write!(f, "white wins: black's {point} is a forbidden {foul}")
            }
            Outcome::FullBoard => f.write_str("draw: the board is full"),
            Outcome::BothPassed => f.write_str("draw: both sides passed"),
        }
    }
}
