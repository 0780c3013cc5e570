//! Game clocks. They read no time of their own: a front end tells them how much has passed.

use std::fmt;
use std::time::Duration;

use narabe_engine::Level;

use crate::{Method, Player};

/// The time that each player has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    /// For the whole game.
    pub main: Duration,
    /// Added after each move.
    pub increment: Duration,
}

impl TimeControl {
    /// The most that either time can be, so that no sum overflows.
    const LONGEST: Duration = Duration::from_secs(365 * 24 * 3600);

    /// So much for the game, and so much more after each move.
    pub fn new(main: Duration, increment: Duration) -> TimeControl {
        TimeControl { main: main.min(Self::LONGEST), increment: increment.min(Self::LONGEST) }
    }

    /// What a computer with `left` on its clock may spend on one move.
    pub fn share(self, left: Duration) -> Duration {
        (left / 20 + self.increment / 2).min(left / 3)
    }
}

/// `5m`, `90s` or `3m+2s`.
impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let short = |time: Duration| match time.as_millis() {
            millis if millis > 0 && millis % 60_000 == 0 => format!("{}m", millis / 60_000),
            _ => format!("{}s", time.as_secs_f64()),
        };
        f.write_str(&short(self.main))?;
        if self.increment.is_zero() { Ok(()) } else { write!(f, "+{}", short(self.increment)) }
    }
}

impl Player {
    /// How long this player keeps a person waiting, at most, unless told otherwise.
    pub fn usual_time(self) -> Duration {
        Duration::from_millis(match self.method() {
            Method::Engine if self.level() <= Level::DEFAULT.number() => 900,
            Method::Minimax => 900,
            _ => 3000,
        })
    }
}
