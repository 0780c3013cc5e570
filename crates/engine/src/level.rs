//! How well the engine plays.

use narabe_rules::{Phrase, Phrased, Position, phrase};

use crate::board::{Board, splitmix64};

/// How well the engine plays, from 1 (a child can win) to 10 (full strength).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

/// A number that is no level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.phrase())]
pub struct LevelError(i64);

impl Phrased for LevelError {
    fn phrase(&self) -> Phrase {
        phrase!(
            "engine.no-such-level",
            "the engine has levels 1 to 10, not {level}",
            level = self.0
        )
    }
}

impl Level {
    /// The level that a person meets unless they choose another. It answers within a second.
    pub const DEFAULT: Level = Level(5);
    /// Full strength.
    pub const FULL: Level = Level(10);

    /// The level of this number.
    pub fn new(number: i64) -> Result<Level, LevelError> {
        if (1..=10).contains(&number) { Ok(Level(number as u8)) } else { Err(LevelError(number)) }
    }

    /// From 1 to 10.
    pub const fn number(self) -> u8 {
        self.0
    }

    pub(crate) const fn skill(self) -> Skill {
        const ANY: u32 = u32::MAX;
        let (depth, nodes, vcf_depth, noise, overlook_percent) = match self.0 {
            1 => (1, 2_000, 0, 90, 30),
            2 => (1, 2_000, 1, 70, 8),
            3 => (2, 2_000, 1, 60, 3),
            4 => (3, 2_000, 2, 50, 1),
            5 => (4, 2_000, 2, 40, 0),
            6 => (6, 3_000, 4, 30, 0),
            7 => (ANY, 6_000, 8, 25, 0),
            8 => (ANY, 18_000, 20, 20, 0),
            9 => (ANY, 70_000, 20, 15, 0),
            _ => (ANY, u64::MAX, 20, 8, 0),
        };
        Skill { depth, nodes, vcf_depth, noise, overlook_percent }
    }
}

/// The handicaps of a level. A weak level still plays the best move that it finds, but it searches
/// less deeply and overlooks stones, so its mistakes resemble a person's.
pub(crate) struct Skill {
    pub(crate) depth: u32,
    pub(crate) nodes: u64,
    /// The most fours in a row that the quiescence search follows.
    pub(crate) vcf_depth: u32,
    /// The most points of seeded noise that are added to a root move's score.
    pub(crate) noise: i32,
    /// The percentage of the other side's stones that it overlooks, drawn anew at each move.
    overlook_percent: u64,
}

impl Skill {
    /// The position without the overlooked stones. None is overlooked if either side has a four.
    pub(crate) fn perceived(&self, position: &Position, seed: Option<u64>) -> Position {
        let mut seen = position.clone();
        if self.overlook_percent == 0 {
            return seen;
        }
        let board = Board::new(position);
        let them = position.to_move().opponent();
        if board.sums(them).has_five() || board.sums(position.to_move()).has_five() {
            return seen;
        }
        let mut random = fastrand::Rng::with_seed(splitmix64(seed.unwrap_or(0)) ^ board.key());
        for (point, side) in position.stones() {
            if side == them && random.u64(..100) < self.overlook_percent {
                seen.set(point, None).expect("a stone is on the board");
            }
        }
        seen
    }
}
