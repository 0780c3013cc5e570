//! What the engine is asked, and how long it may take.

use std::time::Duration;

use narabe_rules::Point;

use crate::{Level, Score};

/// The time for one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Time {
    pub(crate) target: Duration,
    pub(crate) limit: Duration,
}

impl Time {
    /// Time that cannot be saved for later: the search uses it all unless the move is clear.
    pub fn fixed(limit: Duration) -> Time {
        Time { target: limit, limit }
    }

    /// Time from a game clock, with a soft and a hard limit: about `target`, less while the best
    /// move stays the same, more when it changes or the score falls, and never past `limit`.
    pub fn flexible(target: Duration, limit: Duration) -> Time {
        Time { target: target.min(limit), limit }
    }
}

/// What the engine is asked. The default is one line at full strength, with no limit at all: the
/// search then ends when its [`Timer`](crate::Timer) is stopped or the result is proved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Request {
    /// Levels below full strength bring limits of their own.
    pub level: Level,
    /// Seeds the noise that varies the choice among moves that are about as good. Without a seed,
    /// the engine takes the best move that it finds.
    pub seed: Option<u64>,
    /// The time for this move.
    pub time: Option<Time>,
    /// The most nodes to search. On one thread, this gives the same answer on every machine.
    pub nodes: Option<u64>,
    /// The deepest iteration.
    pub depth: Option<u32>,
    /// How many of the best moves get a line and an exact score (MultiPV).
    pub lines: usize,
    /// If not empty, the only points to choose from, however poor or far from the stones.
    pub only: Vec<Point>,
    /// Points not to choose, unless nothing else is legal.
    pub barred: Vec<Point>,
    /// Seek the move whose score is nearest to this one, in place of the highest.
    pub balance: Option<Score>,
}

impl Request {
    /// Whether a single point is named. Its score is what is wanted, and not a quick move.
    pub(crate) fn weighs_one_move(&self) -> bool {
        self.only.len() == 1
    }
}

impl Default for Request {
    fn default() -> Request {
        Request {
            level: Level::FULL,
            seed: None,
            time: None,
            nodes: None,
            depth: None,
            lines: 1,
            only: Vec::new(),
            barred: Vec::new(),
            balance: None,
        }
    }
}
