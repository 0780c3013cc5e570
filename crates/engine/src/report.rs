//! What a search has found.

use std::time::Duration;

use narabe_rules::Move;

use crate::Score;

/// A move and its principal variation: the play that the engine expects after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// For the side to move.
    pub score: Score,
    /// Both sides' moves, the engine's first. Never empty.
    pub moves: Vec<Move>,
}

/// What a search has found so far.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The lines, the chosen one first. Never empty.
    pub lines: Vec<Line>,
    /// The last iteration, in plies.
    pub depth: u32,
    /// The selective depth: the longest line that was searched, in plies.
    pub deepest: u32,
    /// The positions visited, by all threads.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
}

impl Report {
    /// The move to play. It is a pass only where no point is legal.
    pub fn best(&self) -> Move {
        self.lines[0].moves[0]
    }

    /// The score of that move, for the side to move.
    pub fn score(&self) -> Score {
        self.lines[0].score
    }
}
