//! What minimax chose, and why.

use narabe_rules::Point;

/// Minimax's move and its reasons.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// The move. `None` if the game is over, no point is legal or no ply is left to search.
    pub best: Option<Point>,
    /// The position's value to the player to move.
    pub score: i32,
    /// The play that it expects from both sides, starting with the move.
    pub line: Vec<Point>,
    /// How many plies it looked ahead.
    pub depth: u32,
    /// Whether it was stopped before it had looked as far as it meant to.
    pub cut_short: bool,
    /// How many positions the search to `depth` visited, the root included.
    pub nodes: u64,
    /// Every move that it tried, the best first.
    pub moves: Vec<Branch>,
}

/// A move and its exact value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Branch {
    /// The move.
    pub point: Point,
    /// For the player who makes it: above 0 it wins, and below 0 it loses.
    pub value: i32,
    /// For a win or a loss, how many more stones are played, this one included.
    pub ends_in: Option<u32>,
}
