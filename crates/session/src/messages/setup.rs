//! How a page begins a game, or gets one back.

use std::time::Duration;

use narabe_players::{Opponent, OutsideEngines, TimeControl};
use narabe_rules::opening::OpeningRule;
use narabe_rules::{Side, phrase};
use serde::{Deserialize, Serialize};

use super::named::Named;
use super::outcome::Tally;
use super::place::Place;
use super::refusal::{Cause, Refusal};
use crate::{Setup, Table};

/// How a game begins.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct GameSetup {
    start: Place,
    host: Named<Opponent>,
    guest: Named<Opponent>,
    host_side: Named<Side>,
    opening: Named<OpeningRule>,
    clock: Option<Clock>,
    /// The guest's level is chosen for an even game, whichever is named.
    #[cfg_attr(test, ts(optional))]
    #[serde(skip_serializing_if = "Option::is_none")]
    auto: Option<bool>,
    #[cfg_attr(test, ts(optional))]
    #[serde(skip_serializing_if = "Option::is_none")]
    coach: Option<bool>,
}

/// In milliseconds.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Clock {
    main: u64,
    increment: u64,
}

impl GameSetup {
    pub(super) fn of(setup: &Setup) -> GameSetup {
        let clock = |control: TimeControl| Clock {
            main: control.main.as_millis() as u64,
            increment: control.increment.as_millis() as u64,
        };
        GameSetup {
            start: Place::of(&setup.start),
            host: Named(setup.host),
            guest: Named(setup.guest),
            host_side: Named(setup.host_side),
            opening: Named(setup.opening),
            clock: setup.clock.map(clock),
            auto: setup.is_even.then_some(true),
            coach: setup.has_coach.then_some(true),
        }
    }

    pub(super) fn table(self, outside: &OutsideEngines) -> Result<Table, Refusal> {
        let setup = self.checked()?;
        setup.check_outside(outside)?;
        Ok(Table::new(setup)?)
    }

    pub(super) fn checked(self) -> Result<Setup, Refusal> {
        let mut setup = Setup::new(self.start.game()?, self.guest.0);
        setup.host = self.host.0;
        setup.host_side = self.host_side.0;
        setup.opening = self.opening.0;
        setup.is_even = self.auto.unwrap_or(false);
        setup.has_coach = self.coach.unwrap_or(false);
        if let Some(Clock { main, increment }) = self.clock {
            if main == 0 {
                return Err(Refusal::new(
                    Cause::NotAllowed,
                    phrase!("setup.no-time", "a clock needs some time on it"),
                ));
            }
            let [main, increment] = [main, increment].map(Duration::from_millis);
            setup.clock = Some(TimeControl::new(main, increment));
        }
        setup.check_seats()?;
        Ok(setup)
    }
}

/// All that a page must keep to get its game back.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Bookmark {
    /// The saved game's name, if that holds the game as it stands.
    pub(super) name: Option<String>,
    /// The game itself, in case the storage has refused or lost it.
    pub(super) record: Option<String>,
    /// The series' results before this game.
    pub(super) earlier: Tally,
    /// The game's id, which it has before it is saved.
    #[cfg_attr(test, ts(optional))]
    pub(super) game: Option<String>,
    #[cfg_attr(test, ts(optional))]
    pub(super) paused: Option<bool>,
}
