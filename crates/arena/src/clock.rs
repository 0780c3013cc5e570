//! One player's time in one game.

use std::time::Duration;

use narabe_players::{TimeControl, move_budget};

use crate::EntrantLimits;

/// One player's time in one game.
pub(crate) struct MatchClock<'a> {
    limits: &'a EntrantLimits,
    /// The clock with the increments so far, if there is a clock.
    granted: Option<Duration>,
    spent: Duration,
}

impl<'a> MatchClock<'a> {
    pub(crate) fn new(limits: &'a EntrantLimits) -> MatchClock<'a> {
        MatchClock { limits, granted: limits.clock, spent: Duration::ZERO }
    }

    /// What is left for the game.
    pub(crate) fn left(&self) -> Option<Duration> {
        self.granted.map(|granted| granted.saturating_sub(self.spent))
    }

    /// What the next move may take without being late.
    pub(crate) fn allowed(&self) -> Duration {
        self.limits.turn().min(self.left().unwrap_or(Duration::MAX))
    }

    /// What the next move may take without losing. A debt on the clock is carried over, so the
    /// clock's tolerance is granted once a game and not once a move.
    pub(crate) fn deadline(&self) -> Duration {
        let tolerance = self.limits.tolerance;
        let by_clock = self.granted.map(|granted| (granted + tolerance).saturating_sub(self.spent));
        (self.limits.turn() + tolerance).min(by_clock.unwrap_or(Duration::MAX))
    }

    /// What a built-in player aims to spend.
    pub(crate) fn budget(&self) -> Duration {
        let control = self.limits.clock.map(|main| TimeControl::new(main, self.limits.increment));
        move_budget(self.limits.turn(), control.zip(self.left()))
    }

    /// Charges a move.
    pub(crate) fn charge(&mut self, taken: Duration) {
        self.spent += taken;
        self.granted = self.granted.map(|granted| granted + self.limits.increment);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_clock_gains_its_increment_and_carries_its_debt() {
        let ms = Duration::from_millis;
        let limits = EntrantLimits {
            time: Some(ms(700)),
            clock: Some(ms(1000)),
            increment: ms(10),
            tolerance: ms(100),
            ..EntrantLimits::default()
        };
        let mut clock = MatchClock::new(&limits);
        assert_eq!((clock.allowed(), clock.deadline()), (ms(700), ms(800)));
        clock.charge(ms(600));
        assert_eq!((clock.allowed(), clock.deadline()), (ms(410), ms(510)));
        clock.charge(ms(480));
        assert_eq!((clock.left(), clock.deadline()), (Some(ms(0)), ms(40)));
    }
}
