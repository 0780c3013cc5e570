//! Who plays what.

use std::time::Duration;

use narabe_rules::opening::OpeningRule;
use narabe_rules::{Game, Side};

use super::{Clocks, TableError};
use narabe_players::{Method, Opponent, OutsideEngines, OutsideError, TimeControl};

/// One of the two places at a table, whichever colour it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seat {
    /// The first player named, who is usually the person.
    Host,
    /// Their opponent.
    Guest,
}

impl Seat {
    /// The host, and then the guest.
    pub const BOTH: [Seat; 2] = [Seat::Host, Seat::Guest];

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
    /// Whether the engine's level is chosen anew for each game, to make it an even one.
    pub is_even: bool,
    /// Whether a coach stops the person's losing moves.
    pub has_coach: bool,
}

impl Setup {
    /// A person with Black against `guest`, with a free opening and no clocks.
    pub fn new(start: Game, guest: Opponent) -> Setup {
        Setup {
            start,
            host: Opponent::Human,
            guest,
            host_side: Side::Black,
            opening: OpeningRule::Free,
            clock: None,
            is_even: false,
            has_coach: false,
        }
    }

    /// Who sits in a seat.
    pub fn sitter(&self, seat: Seat) -> Opponent {
        if seat == Seat::Host { self.host } else { self.guest }
    }

    /// The time that each seat starts with.
    pub(super) fn full_clocks(&self) -> Clocks {
        [self.clock.map_or(Duration::ZERO, |control| control.main); 2]
    }

    /// The person's seat, if one person plays the computer.
    pub fn solo_seat(&self) -> Option<Seat> {
        match (self.host, self.guest) {
            (Opponent::Human, Opponent::Human) => None,
            (Opponent::Human, _) => Some(Seat::Host),
            (_, Opponent::Human) => Some(Seat::Guest),
            _ => None,
        }
    }

    /// Whether experience sits in a seat. It is the only player with weights.
    pub(crate) fn is_experience(&self, seat: Seat) -> bool {
        self.sitter(seat).player().is_some_and(|player| player.method() == Method::Experience)
    }

    /// Whether any outside engine at the table is one of these, and can be told to play the game.
    pub fn check_outside(&self, engines: &OutsideEngines) -> Result<(), OutsideError> {
        let mut names = [self.host, self.guest].into_iter().filter_map(Opponent::outside);
        names.try_for_each(|name| engines.check(name, self.start.variant()))
    }

    /// Whether the seats suit an even level and a coach, if those are wanted.
    pub(crate) fn check_seats(&self) -> Result<(), TableError> {
        let is_engine = self.guest.player().is_some_and(|it| it.method() == Method::Engine);
        if self.is_even && !(is_engine && self.host == Opponent::Human) {
            Err(TableError::EvenNeedsEngine)
        } else if self.has_coach && self.solo_seat().is_none() {
            Err(TableError::CoachNeedsOnePerson)
        } else {
            Ok(())
        }
    }

    /// Whether a person sits in either seat.
    pub fn has_person(&self) -> bool {
        self.host == Opponent::Human || self.guest == Opponent::Human
    }
}
