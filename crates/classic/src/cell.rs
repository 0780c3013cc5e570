//! One cell of a heat map.

use narabe_rules::Point;

/// What an empty cell is worth to each player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// Where it is.
    pub point: Point,
    /// Its worth to the player to move.
    pub attack: i32,
    /// Its worth to the opponent.
    pub defence: i32,
}

impl Cell {
    /// Attack plus defence.
    pub const fn total(self) -> i32 {
        self.attack + self.defence
    }
}
