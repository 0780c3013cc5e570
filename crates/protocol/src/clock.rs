//! How much of the turn and match clocks a move may use. Times here are in milliseconds.

use std::time::Duration;

use narabe_engine::Time;
use narabe_rules::Position;

/// From this on, `time_left` means no limit.
const UNLIMITED: i64 = i32::MAX as i64;
/// The time for a move when the manager has set no limit of any kind.
const USUAL_TURN: i64 = 2_000;
/// Kept back from a turn for the pipe, the scheduler and the manager, with a 25th of the turn.
const TURN_RESERVE: i64 = 15;
/// Kept back from the first turn too: a manager may count the loading of the program.
const LAUNCH_RESERVE: i64 = 15;
/// Kept back from the match clock, with `MOVE_OVERHEAD` for each move that may still have to be
/// made.
const MATCH_RESERVE: i64 = 50;
const MOVE_OVERHEAD: i64 = 2;
/// The match clock is spread over this many moves at first, and over more as the game drags on.
const MOVES_AHEAD: i64 = 18;
/// How many times its share a hard move may take.
const MAX_OVERRUN: i64 = 4;

/// The turn that Yixin-Board sets when its user has chosen no limit.
const YIXIN_NO_LIMIT: i64 = 2_000_000;
/// The most time for a capped step of an opening: 10 s, less a reserve.
const OPENING_CAP: i64 = 9_500;

/// Whether a search is held to [`OPENING_CAP`], however much the clocks allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TimeCap {
    Never,
    /// For laying an opening, which gains little from more time.
    Always,
    /// For Yixin-Board's other opening steps. No search of them ends by itself.
    WhenUnlimited,
}

/// The manager's clocks, as last told and as counted since.
#[derive(Default)]
pub(crate) struct ManagerClock {
    turn: Option<i64>,
    game: Option<i64>,
    increment: i64,
    /// A `time_left` that no move has drawn on. It outlives `START`, as Yixin-Board needs.
    told: Option<i64>,
    /// What is left by our own count, for managers that do not send `time_left` each time.
    counted: Option<i64>,
    has_moved: bool,
}

impl ManagerClock {
    pub(crate) fn set_turn(&mut self, limit: i64) {
        self.turn = Some(limit.clamp(0, UNLIMITED));
    }

    pub(crate) fn set_game(&mut self, limit: i64) {
        let limit = (limit != 0).then_some(limit.max(0));
        if limit != self.game {
            self.game = limit;
            self.counted = None;
        }
    }

    pub(crate) fn set_increment(&mut self, increment: i64) {
        self.increment = increment.clamp(0, UNLIMITED);
    }

    pub(crate) fn set_left(&mut self, left: i64) {
        self.told = Some(left.max(0));
    }

    pub(crate) fn new_game(&mut self) {
        self.counted = None;
    }

    /// Counts the time that an answer took.
    pub(crate) fn charge(&mut self, spent: Duration) {
        let spent = spent.as_millis() as i64 + MOVE_OVERHEAD;
        let after = |left: i64| (left - spent + self.increment).clamp(0, UNLIMITED - 1);
        self.counted = Some(self.left().map_or(UNLIMITED, after));
        self.told = None;
        self.has_moved = true;
    }

    fn left(&self) -> Option<i64> {
        self.told.or(self.counted).or(self.game).filter(|&left| left < UNLIMITED)
    }

    /// Whether the manager wants each move as fast as possible. That is for a node limit to see to.
    pub(crate) fn is_instant(&self) -> bool {
        self.turn == Some(0)
    }

    /// The time for a move. With no clock, and a limit on nodes or depth, there is none.
    pub(crate) fn time(
        &self,
        position: &Position,
        otherwise_limited: bool,
        cap: TimeCap,
    ) -> Option<Time> {
        let is_capped = match cap {
            TimeCap::Never => false,
            TimeCap::Always => true,
            TimeCap::WhenUnlimited => self.turn >= Some(YIXIN_NO_LIMIT),
        };
        let most = if is_capped { OPENING_CAP } else { i64::MAX };
        let allowance = self.allowance(position, otherwise_limited);
        let (target, limit) = allowance.or(is_capped.then_some((most, most)))?;
        Some(Time::flexible(millis(target), millis(limit.min(most))))
    }

    /// The time for a move by a player who knows no other limit.
    pub(crate) fn target(&self, position: &Position) -> Duration {
        let allowance = self.allowance(position, false).filter(|_| !self.is_instant());
        millis(allowance.map_or(0, |(target, _)| target))
    }

    /// The time to aim at, and the most to take. Turn time cannot be saved, so there they are
    /// equal.
    fn allowance(&self, position: &Position, otherwise_limited: bool) -> Option<(i64, i64)> {
        let launch = if self.has_moved { 0 } else { LAUNCH_RESERVE };
        let turn = self.turn.filter(|&turn| turn > 0);
        let turn = turn.map(|turn| turn - (TURN_RESERVE + launch + turn / 25).min(turn / 2));
        let Some(left) = self.left() else {
            return turn.or((!otherwise_limited).then_some(USUAL_TURN)).map(|turn| (turn, turn));
        };
        let stones = position.stone_count() as i64;
        let moves_to_fill = (position.size().area() as i64 - stones + 1) / 2;
        let reserve = MATCH_RESERVE + launch + MOVE_OVERHEAD * moves_to_fill;
        // A clock that is short from the start still yields a little for each move.
        let usable = (left - reserve).max((left - MATCH_RESERVE) / 8).max(0);
        let moves = (MOVES_AHEAD + stones / 4).min(moves_to_fill + 1);
        let target = usable / moves + self.increment * 3 / 4;
        let limit = (target * MAX_OVERRUN).min(usable / 2).min(turn.unwrap_or(UNLIMITED));
        Some((target.min(limit), limit))
    }
}

fn millis(time: i64) -> Duration {
    Duration::from_millis(time.max(0) as u64)
}

#[cfg(test)]
mod tests {
    use narabe_rules::{Rule, Size, Variant};

    use super::*;

    fn allowance(clock: &ManagerClock) -> (i64, i64) {
        clock.allowance(&Position::new(Variant::GOMOKU), false).unwrap()
    }

    #[test]
    fn a_short_turn_is_mostly_used_and_the_first_pays_for_the_launch() {
        let mut clock = ManagerClock::default();
        clock.set_turn(100);
        assert_eq!(allowance(&clock), (66, 66));
        clock.charge(millis(66));
        assert_eq!(allowance(&clock), (81, 81));
    }

    #[test]
    fn a_spent_clock_means_at_once() {
        for left in [40, 0, -1, i64::MIN] {
            let mut clock = ManagerClock::default();
            clock.set_turn(5_000);
            clock.set_left(left);
            assert_eq!(allowance(&clock), (0, 0));
        }
    }

    #[test]
    fn time_left_is_trusted_over_the_match_limit_and_outlives_start() {
        let mut clock = ManagerClock::default();
        clock.set_game(1_000_000);
        clock.set_left(1_000);
        clock.new_game();
        assert!(allowance(&clock).1 < 250);
        clock.charge(millis(100));
        assert_eq!(clock.left(), Some(898));
        clock.new_game();
        assert_eq!(clock.left(), Some(1_000_000));
    }

    #[test]
    fn laying_an_opening_is_always_capped_and_other_steps_only_under_no_limit() {
        let position = Position::new(Variant::GOMOKU);
        let capped = Some(Time::fixed(millis(OPENING_CAP)));
        let mut clock = ManagerClock::default();
        assert_eq!(clock.time(&position, true, TimeCap::Always), capped);
        clock.set_game(100_000_000);
        for (turn, expected) in [
            (YIXIN_NO_LIMIT, [false, true, true]),
            (60_000, [false, true, false]),
            (1_000, [false, false, false]),
        ] {
            clock.set_turn(turn);
            let caps = [TimeCap::Never, TimeCap::Always, TimeCap::WhenUnlimited];
            assert_eq!(caps.map(|cap| clock.time(&position, false, cap) == capped), expected);
        }
    }

    #[test]
    fn a_node_limit_alone_brings_no_time_limit() {
        let position = Position::new(Variant::GOMOKU);
        assert_eq!(ManagerClock::default().allowance(&position, true), None);
        assert_eq!(allowance(&ManagerClock::default()), (USUAL_TURN, USUAL_TURN));
    }

    #[test]
    fn the_match_clock_lasts_to_a_full_board_if_every_move_takes_its_limit() {
        for (side, game) in [(15, 1_000), (15, 5_000), (20, 5_000), (26, 180_000)] {
            let size = Size::new(side, side).unwrap();
            let mut position = Position::new(Variant::new(Rule::Freestyle, size, 5).unwrap());
            let mut clock = ManagerClock::default();
            let mut left = game;
            for (index, point) in size.points().enumerate() {
                if index % 2 == 0 {
                    clock.set_left(left);
                    let spent = clock.allowance(&position, false).unwrap().1;
                    clock.charge(millis(spent));
                    left -= spent + 1;
                }
                position.place(point);
            }
            assert!((1..game / 4).contains(&left), "{left} ms left of {game} on {size}");
        }
    }
}
