//! Experience: score each empty cell by rules of thumb, for both sides, and play the highest sum.
//!
//! Level 1 is the bare method. Level 2 reads shapes as a player does, and meets any [`Priority`] before
//! it looks at the scores. Levels 3 to 9 also guess up to `level - 2` replies.
//!
//! To read the source in order: `rule` lists the rules of thumb, `shape` reads one line through a
//! cell, `grid` adds up the points, `priority` narrows the choice and `lookahead` guesses replies.
//! `view` and `cell_set` are there for speed.

mod cell_set;
mod file;
mod grid;
mod lookahead;
mod priority;
mod report;
mod rule;
mod shape;
mod view;
mod weights;

use std::cmp::Reverse;

use narabe_rules::{Point, Position};

use grid::ScoreGrid;
pub use priority::Priority;
pub use report::{Explanation, Guess, Outlook, Report, Term};
pub use rule::RuleOfThumb;
pub use weights::{Weights, WeightsError};

use crate::{Cell, Level, is_over};

/// Chooses a move. If `stop` says so, it makes do with the replies that it has guessed so far.
pub fn think(
    position: &Position,
    level: Level,
    weights: &Weights,
    stop: &dyn Fn() -> bool,
) -> Report {
    let mut grid = ScoreGrid::new(position, level, weights);
    let (priority, choices) = match is_over(position) {
        true => (None, Vec::new()),
        false => priority::choices(&mut grid),
    };
    let (replies, guesses) = lookahead::guess(&mut grid, &choices, level, stop);

    // Of equal cells `min_by_key` keeps the first, which is the first in reading order.
    let highest = choices.iter().min_by_key(|&&point| Reverse(grid.scored(point).cell.total()));
    let line = match guesses.first() {
        Some(guess) => guess.line.clone(),
        None => highest.into_iter().copied().collect(),
    };
    let why = line.first().map(|&point| grid.explain(point));
    let cells = if why.is_some() { legal_cells(&grid) } else { Vec::new() };
    let score = why.as_ref().map_or(0, Explanation::total);
    Report { best: line.first().copied(), score, line, priority, why, cells, replies, guesses }
}

/// The scores of every legal cell, in reading order.
pub fn cells(position: &Position, level: Level, weights: &Weights) -> Vec<Cell> {
    legal_cells(&ScoreGrid::new(position, level, weights))
}

fn legal_cells(grid: &ScoreGrid<'_>) -> Vec<Cell> {
    grid.legal_points().into_iter().map(|point| grid.scored(point).cell).collect()
}

/// The rules that fire on a cell, or `None` unless the cell is empty.
pub fn explain(
    position: &Position,
    point: Point,
    level: Level,
    weights: &Weights,
) -> Option<Explanation> {
    position.is_empty(point).then(|| ScoreGrid::new(position, level, weights).explain(point))
}
