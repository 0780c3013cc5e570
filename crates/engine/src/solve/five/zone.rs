//! The relevance zone: the cells on which one more stone of the defender's could break a win by
//! fours.
//!
//! A stone anywhere else leaves the very same fours winning, so a proof need not try it. Such a
//! stone could only: take a cell of the line; close the end of a five, in caro; join the forced
//! blocks in a four; or change whether a move of the line is a foul.

use narabe_rules::{Direction, Side};

use super::after;
use crate::board::{Board, Cell, CellSet};
use crate::pattern::{Offsets, Shape, Threat, Window};

/// The cells on which `side` makes five.
pub(super) fn five_cells(board: &Board, side: Side) -> impl Iterator<Item = Cell> {
    board.fours(side).iter().filter(move |&cell| board.threat(cell, side) == Threat::Five)
}

/// Adds what can spoil the attacker's move on `cell`, which is yet to be played.
pub(super) fn add_attack(zone: &mut CellSet, board: &mut Board, cell: Cell) {
    let attacker = board.to_move();
    zone.insert(cell);
    // A false three can turn real when a stone lifts the foul that kept it false.
    if board.rule().restricts(attacker)
        && board.shapes(cell, attacker).count(Shape::is_open_three) > 1
    {
        let anywhere = *board.empty_cells();
        after(board, None, |board| add_changes_of_foul(zone, board, cell, attacker, &anywhere));
    }
}

/// Adds what can spoil the fives that the side to move faces.
pub(super) fn add_fives(zone: &mut CellSet, board: &mut Board) {
    let defender = board.to_move();
    let attacker = board.to_move().opponent();
    let fives: CellSet = five_cells(board, attacker).collect();
    *zone |= &fives;
    if board.rule().closed_row_is_spoilt() {
        for (five, line) in fives.iter().flat_map(|five| Direction::ALL.map(|line| (five, line))) {
            if board.shapes(five, attacker).along(line) == Shape::Five {
                let gaps = board.window(five, line).empty(Offsets::within(Window::REACH));
                let ends = [gaps.take_while(|&gap| gap < 0).last(), { gaps }.find(|&gap| gap > 0)];
                zone.extend(ends.into_iter().flatten().map(|end| five.step(line, end)));
            }
        }
    }
    let mut cells = fives.iter();
    if let (Some(block), None) = (cells.next(), cells.next())
        && board.is_foul(block, defender)
    {
        let support = foul_support(board, block, defender);
        add_changes_of_foul(zone, board, block, defender, &support);
    }
}

/// Adds the cells that make a four with the defender's stone just played on `block`. Those that
/// look like fouls count too, for they would have been played before the block.
pub(super) fn add_counter_fours(zone: &mut CellSet, board: &Board, block: Cell) {
    let defender = board.to_move().opponent();
    for line in Direction::ALL {
        let makes_four = |&cell: &Cell| board.shapes(cell, defender).along(line) >= Shape::Four;
        zone.extend(gaps(board, block, line, 4).filter(makes_four));
    }
}

/// Adds those of `suspects` on which the mover's stone changes whether `cell` is a foul for `side`.
fn add_changes_of_foul(
    zone: &mut CellSet,
    board: &mut Board,
    cell: Cell,
    side: Side,
    suspects: &CellSet,
) {
    let is_foul = board.is_foul(cell, side);
    for stone in suspects.iter().filter(|&stone| stone != cell) {
        if !zone.contains(stone)
            && after(board, stone, |board| board.is_foul(cell, side) != is_foul)
        {
            zone.insert(stone);
        }
    }
}

/// Every cell on which one more stone of `side` might lift its foul on `cell`.
fn foul_support(board: &Board, cell: Cell, side: Side) -> CellSet {
    let star = |centre| Direction::ALL.map(|line| gaps(board, centre, line, Window::REACH));
    let mut support: CellSet = star(cell).into_iter().flatten().collect();
    let shapes = board.shapes(cell, side);
    // A three turns false when the cell that extends it becomes a five or a foul, and that takes
    // another line through that cell with two stones on it already.
    for three in Direction::ALL.into_iter().filter(|&line| shapes.along(line).is_open_three()) {
        for extension in gaps(board, cell, three, 3) {
            let is_busy = |&line: &Direction| {
                line != three && stones_near(board.window(extension, line), side) >= 2
            };
            match Direction::ALL.into_iter().filter(is_busy).count() {
                0 => {}
                1 => support.extend(star(extension).into_iter().flatten()),
                // It may be a double three itself, whose own threes reach further still.
                _ => return *board.empty_cells(),
            }
        }
    }
    support
}

/// The stones of `side` that could share an unbroken row with the middle of `window`.
fn stones_near(window: Window, side: Side) -> usize {
    let count = |half: usize, places: [usize; 5]| {
        let cells = places.into_iter().map(|index| (half >> (2 * index)) as u64 & 3);
        let room = cells.take_while(|&cell| cell & Window::stone(side.opponent()) == 0);
        room.filter(|&cell| cell != 0).count()
    };
    count(window.behind(), [4, 3, 2, 1, 0]) + count(window.ahead(), [0, 1, 2, 3, 4])
}

/// The empty cells within `reach` of `cell` along a line.
fn gaps(
    board: &Board,
    cell: Cell,
    line: Direction,
    reach: i32,
) -> impl Iterator<Item = Cell> + use<> {
    board.window(cell, line).empty(Offsets::within(reach)).map(move |gap| cell.step(line, gap))
}

#[cfg(test)]
#[path = "zone_tests.rs"]
mod tests;
