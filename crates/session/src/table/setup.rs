//! Who plays what.

use std::time::Duration;

use narabe_rules::opening::OpeningRule;
use narabe_rules::{Game, Side};

use super::Clocks;
use narabe_players::{Opponent, TimeControl};

/// One of the two places at a table, whichever colour it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seat {
    /// The person whose wins and losses are counted, or a computer in their place.
    Host,
    /// Their opponent.
    Guest,
}

impl Seat {
    /// The other seat.
    pub const fn other(self) -> Seat {
        match self {
            Seat::Host => Seat::Guest,
            Seat::Guest => Seat::Host,
        }
    }
}

/// How a game begins.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The game so far, which is usually the empty board.
    pub start: Game,
    /// A person, unless two computers play.
    pub host: Opponent,
    /// The opponent.
    pub guest: Opponent,
    /// The host's colour at the start. Under an opening rule, Black is the opener.
    pub host_side: Side,
    /// The opening rule.
    pub opening: OpeningRule,
    /// The clocks, if there are any.
    pub clock: Option<TimeControl>,
}

impl Setup {
    /// A person with Black against `guest`, with a free opening and no clocks.
    pub fn new(start: Game, guest: Opponent) -> Setup {
        let (host, host_side) = (Opponent::Human, Side::Black);
        Setup { start, host, guest, host_side, opening: OpeningRule::Free, clock: None }
    }

    /// Who sits in a seat.
    pub fn sitter(&self, seat: Seat) -> Opponent {
        if seat == Seat::Host { self.host } else { self.guest }
    }

    /// The time that each seat starts with.
    pub(super) fn full_clocks(&self) -> Clocks {
        [self.clock.map_or(Duration::ZERO, |control| control.main); 2]
    }

    /// Whether a person sits in either seat.
    pub fn has_person(&self) -> bool {
        self.host == Opponent::Human || self.guest == Opponent::Human
    }
}
