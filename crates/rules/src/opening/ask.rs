//! Who is asked for what.

use std::fmt;

use super::Choice;
use crate::{Phrase, Phrased, Point, Side, Size, phrase};

/// One of the two players, whichever colour they hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Role {
    /// The one who places the first stone, and holds Black until a swap.
    Opener,
    /// The one who holds White until a swap.
    Other,
}

impl Role {
    /// The other one.
    pub const fn opponent(self) -> Role {
        match self {
            Role::Opener => Role::Other,
            Role::Other => Role::Opener,
        }
    }
}

/// Where a stone may go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Zone {
    /// Any point.
    Anywhere,
    /// The central square that is so many points wide: 1 is the centre itself.
    Within(usize),
    /// Any point outside that square.
    Outside(usize),
}

impl Zone {
    /// Whether this point of the board lies in the zone.
    pub fn contains(self, size: Size, point: Point) -> bool {
        let from_centre = size.centre().distance(point);
        match self {
            Zone::Anywhere => true,
            Zone::Within(width) => from_centre <= width / 2,
            Zone::Outside(width) => from_centre > width / 2,
        }
    }
}

/// `anywhere`, `in the centre`, `within the central 3x3` or `outside the central 5x5`.
impl fmt::Display for Zone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.phrase().fmt(f)
    }
}

impl Phrased for Zone {
    fn phrase(&self) -> Phrase {
        match self {
            Zone::Anywhere => phrase!("zone.anywhere", "anywhere"),
            Zone::Within(1) => phrase!("zone.centre", "in the centre"),
            Zone::Within(width) => {
                phrase!("zone.within", "within the central {width}x{width}", width)
            }
            Zone::Outside(width) => {
                phrase!("zone.outside", "outside the central {width}x{width}", width)
            }
        }
    }
}

/// What the opening waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ask {
    /// [`Action::Place`](super::Action::Place).
    Stone {
        /// The stone's colour, which need not be that of the player who places it.
        side: Side,
        /// Where it may go.
        zone: Zone,
    },
    /// [`Action::Choose`](super::Action::Choose), with one of these.
    Choice(&'static [Choice]),
    /// [`Action::Name`](super::Action::Name): how many fifth moves Black must offer.
    Number {
        /// The largest number that may be named. The smallest is 1.
        most: usize,
    },
    /// [`Action::Offer`](super::Action::Offer): the fifth moves are offered one at a time.
    Offer {
        /// Which one this is, from 1.
        number: usize,
        /// How many there will be.
        of: usize,
    },
    /// [`Action::Keep`](super::Action::Keep), with one of the offered moves.
    Keep,
}
