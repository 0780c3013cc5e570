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

/// What a computer aims to spend on a move that is late after `turn`: a little less than that, and
/// under a clock with so much left, no more than its [share](TimeControl::share).
pub fn move_budget(turn: Duration, clock: Option<(TimeControl, Duration)>) -> Duration {
    const MOVE_OVERHEAD: Duration = Duration::from_millis(20);
    let turn = turn - (turn / 5).min(MOVE_OVERHEAD);
    clock.map_or(turn, |(control, left)| turn.min(control.share(left)))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_budget_stays_short_of_the_turn_and_within_a_share_of_the_clock() {
        let ms = Duration::from_millis;
        let control = TimeControl::new(ms(60_000), ms(400));
        assert_eq!(move_budget(ms(1000), None), ms(980));
        assert_eq!(move_budget(ms(50), None), ms(40));
        assert_eq!(move_budget(ms(1000), Some((control, ms(60_000)))), ms(980));
        assert_eq!(move_budget(ms(1000), Some((control, ms(2000)))), ms(300));
        assert_eq!(move_budget(ms(1000), Some((control, ms(90)))), ms(30));
    }
}
