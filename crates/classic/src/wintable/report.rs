//! What wintable chose, and why.

use std::fmt;

use narabe_rules::{PerSide, Point};

use crate::Cell;

/// Wintable's move and its reasons.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// The move. `None` if the game is over or no point is legal.
    pub best: Option<Point>,
    /// The score that decided: the move's attack or its defence, as `plan` says.
    pub score: i32,
    /// The move alone, since wintable does not look ahead.
    pub line: Vec<Point>,
    /// Whose best cell the move is.
    pub plan: Plan,
    /// The lines behind the move's scores.
    pub why: Option<Explanation>,
    /// Every legal cell, in reading order.
    pub cells: Vec<Cell>,
    /// How many lines the board has, live or dead.
    pub winning_lines: usize,
}

/// Whose best cell wintable takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plan {
    /// Its own.
    Attack,
    /// The opponent's.
    Defend,
}

/// The live lines through one cell, the fullest first. A side has none where it may not play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    /// The cell.
    pub point: Point,
    /// The lines of the player to move. Their weights add up to the cell's attack.
    pub attack: Vec<LiveLine>,
    /// The opponent's lines. Their weights add up to the cell's defence.
    pub defence: Vec<LiveLine>,
}

/// A line on which a side can still win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LiveLine {
    /// Its cells, from end to end.
    pub points: Vec<Point>,
    /// How many stones the side has on it.
    pub stones: usize,
    /// What it adds to the cell's score.
    pub weight: i32,
}

/// One line of the table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// Its cells, from end to end.
    pub points: Vec<Point>,
    /// How many stones each side has on it.
    pub count: PerSide<usize>,
    /// Whether filling it would win for each side.
    pub is_live: PerSide<bool>,
    /// What it adds to the score of each of its empty cells.
    pub weight: PerSide<i32>,
}

/// `attack` or `defend`.
impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Plan::Attack => "attack",
            Plan::Defend => "defend",
        })
    }
}
