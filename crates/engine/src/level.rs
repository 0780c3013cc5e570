//! How well the engine plays.

/// How well the engine plays, from 1 (a child can win) to 10 (full strength).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

/// A number that is no level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the engine has levels 1 to 10, not {0}")]
pub struct LevelError(i64);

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
}
