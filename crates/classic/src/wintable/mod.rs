//! Wintable: list every line that could win, and play where the fullest ones cross.
//!
//! A line is *live* for a side while that side could still win by filling it. An empty cell scores
//! the sum of its live lines' weights, and a line weighs more with each stone on it. Nothing here
//! knows what a three or a fork is: they are simply cells where heavy lines add up.

mod report;
mod table;

use std::cmp::Reverse;

use narabe_rules::{PerSide, Point, Position};

pub use report::{Explanation, LiveLine, Plan, Report, Row};
pub(crate) use table::Table;
use table::WINNING;

use crate::{Cell, is_over};

/// Chooses a move.
pub fn think(position: &Position) -> Report {
    let table = Table::new(position);
    let cells: Vec<Cell> = match is_over(position) {
        true => Vec::new(),
        false => position.legal_points().map(|point| cell(&table, point)).collect(),
    };
    // Of equal cells `min_by_key` keeps the first, which is the first in reading order.
    let choice = cells.iter().copied().min_by_key(|&cell| Reverse(rank(cell)));
    Report {
        best: choice.map(|cell| cell.point),
        score: choice.map_or(0, |cell| if attacks(cell) { cell.attack } else { cell.defence }),
        line: choice.iter().map(|cell| cell.point).collect(),
        plan: if choice.is_none_or(attacks) { Plan::Attack } else { Plan::Defend },
        why: choice.map(|cell| explanation(&table, cell.point)),
        winning_lines: table.line_count(),
        cells,
    }
}

/// The live lines behind a cell's scores, or `None` unless the cell is empty.
pub fn explain(position: &Position, point: Point) -> Option<Explanation> {
    position.is_empty(point).then(|| explanation(&Table::new(position), point))
}

/// The table itself: every line of the board, always in the same order.
pub fn rows(position: &Position) -> Vec<Row> {
    let table = Table::new(position);
    let connect = position.variant().connect();
    let row = |line: &table::Line| {
        let is_live = PerSide::from_fn(|side| table.is_live(line, side));
        let adds = |side| is_live[side] && line.count[side] < connect;
        let weight =
            PerSide::from_fn(|side| if adds(side) { table.weight(line.count[side]) } else { 0 });
        Row { points: line.points.clone(), count: line.count, is_live, weight }
    };
    table.lines().iter().map(row).collect()
}

/// Both scores of a cell that the mover may play. It is worth nothing to an opponent who may not.
pub(crate) fn cell(table: &Table, point: Point) -> Cell {
    let mover = table.position().to_move();
    let defence = match table.position().foul(point, mover.opponent()) {
        Some(_) => 0,
        None => table.score(point, mover.opponent()),
    };
    Cell { point, attack: table.score(point, mover), defence }
}

fn attacks(cell: Cell) -> bool {
    cell.attack >= WINNING || cell.attack >= cell.defence
}

/// Higher is better: a win; then the best cell of either side, its own if they are level; then the
/// other side's score on that cell.
pub(crate) fn rank(cell: Cell) -> impl Ord {
    let Cell { attack, defence, .. } = cell;
    let (deciding, other) = if attacks(cell) { (attack, defence) } else { (defence, attack) };
    (attack >= WINNING, deciding, attacks(cell), other)
}

fn explanation(table: &Table, point: Point) -> Explanation {
    let lines_of = |side| {
        let allowed = table.position().foul(point, side).is_none();
        let mut lines: Vec<LiveLine> = (table.live_lines(point, side).filter(|_| allowed))
            .map(|line| LiveLine {
                points: line.points.clone(),
                stones: line.count[side],
                weight: table.weight(line.count[side]),
            })
            .collect();
        lines.sort_by_key(|line| Reverse(line.stones));
        lines
    };
    let mover = table.position().to_move();
    Explanation { point, attack: lines_of(mover), defence: lines_of(mover.opponent()) }
}
