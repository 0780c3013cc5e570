//! What one stone changes: the hottest loop of the engine.

use narabe_rules::{Direction, PerSide, Side};

use super::{Cell, CellSet, Lines, PatternSums, PerCell};
use crate::pattern::{Combination, Combinations, Patterns, Shapes, Window};
use crate::tables::Tables;

/// What one side's stone would make on one point. All zero on a taken point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(4))]
pub(super) struct Promise {
    pub(super) shapes: Shapes,
    pub(super) combination: Combination,
}

/// The promises that one stone overwrote.
#[derive(Clone, Copy)]
pub(super) struct Log {
    cells: [Cell; Log::CAPACITY],
    promises: [PerSide<Promise>; Log::CAPACITY],
    length: usize,
}

impl Log {
    const CAPACITY: usize = 8 * Window::REACH as usize + 1;

    pub(super) fn empty() -> Log {
        Log {
            cells: [Cell::default(); Log::CAPACITY],
            promises: [PerSide::default(); Log::CAPACITY],
            length: 0,
        }
    }

    #[inline(always)]
    pub(super) fn restore(&self, promises: &mut PerCell<PerSide<Promise>>) {
        for (&cell, &old) in self.cells.iter().zip(&self.promises).take(self.length) {
            promises[cell] = old;
        }
    }
}

/// The parts of a board that follow from its lines, borrowed apart so that they stay in registers.
pub(super) struct Update<'a> {
    pub(super) patterns: &'a Patterns,
    pub(super) combinations: PerSide<&'a Combinations>,
    pub(super) tables: &'a Tables,
    pub(super) promises: &'a mut PerCell<PerSide<Promise>>,
    pub(super) fours: &'a mut PerSide<CellSet>,
    pub(super) sums: PerSide<PatternSums>,
}

impl Update<'_> {
    /// Brings every point up to date with a new stone, which `lines` has already.
    #[inline(always)]
    pub(super) fn around(
        mut self,
        stone: Cell,
        lines: &Lines,
        log: &mut Log,
    ) -> PerSide<PatternSums> {
        (log.cells[0], log.promises[0]) = (stone, self.promises[stone]);
        self.set_shapes(stone, PerSide::default());
        // Written out, so that each line's shifts and steps are constants.
        let length = self.along(Direction::Row, stone, lines, log, 1);
        let length = self.along(Direction::Column, stone, lines, log, length);
        let length = self.along(Direction::Rising, stone, lines, log, length);
        log.length = self.along(Direction::Falling, stone, lines, log, length);
        self.sums
    }

    #[inline(always)]
    fn along(
        &mut self,
        direction: Direction,
        stone: Cell,
        lines: &Lines,
        log: &mut Log,
        mut logged: usize,
    ) -> usize {
        let (line, patterns) = (lines.window(stone, direction), self.patterns);
        for offset in line.empty(patterns.reach()) {
            let (cell, window) = (stone.step(direction, offset), line.moved(offset));
            let old = self.promises[cell];
            (log.cells[logged], log.promises[logged]) = (cell, old);
            logged += 1;
            let new = |side| old[side].shapes.with(direction, patterns.shape(window, side));
            self.set_shapes(cell, PerSide::new(new(Side::Black), new(Side::White)));
        }
        logged
    }

    #[inline(always)]
    pub(super) fn set_shapes(&mut self, cell: Cell, shapes: PerSide<Shapes>) {
        for side in Side::BOTH {
            let old = self.promises[cell][side].combination;
            let new = self.combinations[side].combine(shapes[side]);
            self.promises[cell][side] = Promise { shapes: shapes[side], combination: new };
            self.sums[side].exchange(self.tables.sums(side, old), self.tables.sums(side, new));
            self.fours[side].flip(cell, old.is_four() != new.is_four());
        }
    }
}
