//! The incremental update of the shapes after a stone: the hottest loop of the engine.

use narabe_rules::{Direction, PerSide, Side};

use super::{Cell, CellSet, LineBits, PatternSums, PerCell};
use crate::pattern::{Combination, Combinations, Patterns, Shapes, Window};
use crate::tables::Tables;

/// Loop fission: all the shapes first, and then what follows from them. V8 has too few registers to
/// do both in one loop.
const TWO_PASSES: bool = cfg!(target_arch = "wasm32");

/// What one side's stone would make on one point. All zero on a taken point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(4))]
pub(super) struct CellPattern {
    pub(super) shapes: Shapes,
    pub(super) combination: Combination,
}

/// The cell patterns that one stone overwrote.
#[derive(Clone, Copy)]
pub(super) struct UndoLog {
    cells: [Cell; UndoLog::CAPACITY],
    cell_patterns: [PerSide<CellPattern>; UndoLog::CAPACITY],
    length: usize,
}

impl UndoLog {
    const CAPACITY: usize = 8 * Window::REACH as usize + 1;

    pub(super) fn empty() -> UndoLog {
        UndoLog {
            cells: [Cell::default(); UndoLog::CAPACITY],
            cell_patterns: [PerSide::default(); UndoLog::CAPACITY],
            length: 0,
        }
    }

    #[inline(always)]
    pub(super) fn restore(&self, cell_patterns: &mut PerCell<PerSide<CellPattern>>) {
        for (&cell, &old) in self.cells.iter().zip(&self.cell_patterns).take(self.length) {
            cell_patterns[cell] = old;
        }
    }
}

/// The parts of a board that follow from its lines, borrowed apart so that they stay in registers.
pub(super) struct Update<'a> {
    pub(super) patterns: &'a Patterns,
    pub(super) combinations: PerSide<&'a Combinations>,
    pub(super) tables: &'a Tables,
    pub(super) cell_patterns: &'a mut PerCell<PerSide<CellPattern>>,
    pub(super) fours: &'a mut PerSide<CellSet>,
    pub(super) sums: PerSide<PatternSums>,
}

impl Update<'_> {
    /// Brings every point up to date with a new stone, which `lines` has already.
    #[inline(always)]
    pub(super) fn around(
        mut self,
        stone: Cell,
        lines: &LineBits,
        log: &mut UndoLog,
    ) -> PerSide<PatternSums> {
        log.cells[0] = stone;
        log.cell_patterns[0] = self.cell_patterns[stone];
        self.set_shapes(stone, PerSide::default());
        // Unrolled, so that each line's shifts and steps are constants.
        let length = self.along(Direction::Row, stone, lines, log, 1);
        let length = self.along(Direction::Column, stone, lines, log, length);
        let length = self.along(Direction::Rising, stone, lines, log, length);
        log.length = self.along(Direction::Falling, stone, lines, log, length);
        if TWO_PASSES {
            for &cell in &log.cells[1..log.length] {
                let patterns = self.cell_patterns[cell];
                self.set_shapes(cell, PerSide::from_fn(|side| patterns[side].shapes));
            }
        }
        self.sums
    }

    #[inline(always)]
    fn along(
        &mut self,
        direction: Direction,
        stone: Cell,
        lines: &LineBits,
        log: &mut UndoLog,
        mut logged: usize,
    ) -> usize {
        let line = lines.window(stone, direction);
        let patterns = self.patterns;
        for offset in line.empty(patterns.reach()) {
            let cell = stone.step(direction, offset);
            let window = line.moved(offset);
            let old = self.cell_patterns[cell];
            log.cells[logged] = cell;
            log.cell_patterns[logged] = old;
            logged += 1;
            let new = |side| old[side].shapes.with(direction, patterns.shape(window, side));
            let shapes = PerSide::new(new(Side::Black), new(Side::White));
            if TWO_PASSES {
                for side in Side::BOTH {
                    self.cell_patterns[cell][side].shapes = shapes[side];
                }
            } else {
                self.set_shapes(cell, shapes);
            }
        }
        logged
    }

    #[inline(always)]
    pub(super) fn set_shapes(&mut self, cell: Cell, shapes: PerSide<Shapes>) {
        for side in Side::BOTH {
            let old = self.cell_patterns[cell][side].combination;
            let new = self.combinations[side].combine(shapes[side]);
            self.cell_patterns[cell][side] = CellPattern { shapes: shapes[side], combination: new };
            self.sums[side].exchange(self.tables.sums(side, old), self.tables.sums(side, new));
            // Few points change, so a branch costs less than a store.
            if old.is_four() != new.is_four() {
                self.fours[side].flip(cell);
            }
        }
    }
}
