//! What wintable chose, and why.

use std::fmt;

use narabe_rules::Point;

use crate::Cell;
use crate::words::{NO_MOVE, counted};

/// Wintable's move and its reasons.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
#[non_exhaustive]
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
#[non_exhaustive]
pub struct LiveLine {
    /// Its cells, from end to end.
    pub points: Vec<Point>,
    /// How many stones the side has on it.
    pub stones: usize,
    /// What it adds to the cell's score.
    pub weight: i32,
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

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(why) = &self.why else { return f.write_str(NO_MOVE) };
        let own = self.cells.iter().map(|cell| cell.attack).max().unwrap_or(0);
        let theirs = self.cells.iter().map(|cell| cell.defence).max().unwrap_or(0);
        write!(f, "It chooses to {} at {}: ", self.plan, why.point)?;
        if why.attack.iter().any(|line| line.stones + 1 == line.points.len()) {
            writeln!(f, "that fills a line and wins.")?;
        } else {
            writeln!(f, "its best cell scores {own}, the opponent's {theirs}.")?;
        }
        why.fmt(f)
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_lines(f, "Attack", &self.attack)?;
        writeln!(f)?;
        write_lines(f, "Defence", &self.defence)
    }
}

fn write_lines(f: &mut fmt::Formatter<'_>, title: &str, lines: &[LiveLine]) -> fmt::Result {
    let sum = |lines: &[LiveLine]| lines.iter().map(|line| line.weight).sum::<i32>();
    write!(f, "{title} {}, from {}", sum(lines), counted(lines.len(), "live line", "live lines"))?;
    for alike in lines.chunk_by(|a, b| a.stones == b.stones) {
        write!(f, "\n{:>+8}  ", sum(alike))?;
        if alike[0].stones == 0 {
            f.write_str(&counted(alike.len(), "empty line", "empty lines"))?;
            continue;
        }
        write!(f, "{} on", counted(alike[0].stones, "stone", "stones"))?;
        for LiveLine { points, .. } in alike {
            write!(f, " {}-{}", points[0], points[points.len() - 1])?;
        }
    }
    Ok(())
}
