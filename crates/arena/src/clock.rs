//! One player's time in one game.

use std::time::Duration;

use crate::Limits;

/// One player's time in one game.
pub(crate) struct Clock<'a> {
    limits: &'a Limits,
    /// The clock with the increments so far, if there is a clock.
    granted: Option<Duration>,
    spent: Duration,
}

impl<'a> Clock<'a> {
    pub(crate) fn new(limits: &'a Limits) -> Clock<'a> {
        Clock { limits, granted: limits.clock, spent: Duration::ZERO }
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
    pub(crate) fn fatal(&self) -> Duration {
        let tolerance = self.limits.tolerance;
        let by_clock = self.granted.map(|granted| (granted + tolerance).saturating_sub(self.spent));
        (self.limits.turn() + tolerance).min(by_clock.unwrap_or(Duration::MAX))
    }

    /// What a built-in player aims to spend: a share of the clock, and short of the limit.
    pub(crate) fn budget(&self) -> Duration {
        let share = |left: Duration| (left / 20 + self.limits.increment / 2).min(left / 3);
        let turn = self.limits.turn();
        let turn = turn - (turn / 5).min(Duration::from_millis(20));
        turn.min(self.left().map_or(turn, share))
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
        let limits = Limits {
            time: Some(ms(700)),
            clock: Some(ms(1000)),
            increment: ms(10),
            tolerance: ms(100),
            ..Limits::default()
        };
        let mut clock = Clock::new(&limits);
        assert_eq!((clock.allowed(), clock.fatal()), (ms(700), ms(800)));
        clock.charge(ms(600));
        assert_eq!((clock.allowed(), clock.fatal()), (ms(410), ms(510)));
        clock.charge(ms(480));
        assert_eq!((clock.left(), clock.fatal()), (Some(ms(0)), ms(40)));
    }
}
