//! How hard minimax and experience try.

use std::fmt;
use std::str::FromStr;

use narabe_rules::quoted;

/// A level from 1 to 9. Minimax calls it its IQ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Level(u8);

/// A level that is not a whole number from 1 to 9.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("level {0} is out of range: choose 1 to 9")]
pub struct LevelError(String);

impl Level {
    /// Level 1.
    pub const MIN: Level = Level(1);
    /// Level 9.
    pub const MAX: Level = Level(9);

    /// The level with this number.
    pub fn new(number: u32) -> Result<Level, LevelError> {
        match number {
            1..=9 => Ok(Level(number as u8)),
            _ => Err(LevelError(number.to_string())),
        }
    }

    /// The number, from 1 to 9.
    pub const fn get(self) -> u32 {
        self.0 as u32
    }

    /// Every level, the lowest first.
    pub fn all() -> impl Iterator<Item = Level> {
        (Level::MIN.0..=Level::MAX.0).map(Level)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Level {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Level, LevelError> {
        Level::new(text.trim().parse().map_err(|_| LevelError(quoted(text)))?)
    }
}
