//! The incremental update after a stone: the hottest loop of the engine.
//!
//! The first pass writes the shapes of every cell in reach, taken or not, with no branch. The second
//! goes to the few points where a change is one that the board's sums count.

use std::sync::LazyLock;

use narabe_rules::{Direction, PerSide, Side};

use super::grid::{Reach, ShapeGrid};
use super::{Cell, CellSet, LineBits, PatternSums};
use crate::pattern::{Combinations, PairTable, PointShapes, Shape, ShapePair, Threat, Window};
use crate::tables::Tables;

/// A place for each cell in a stone's reach: so many for each direction.
const SLOTS_PER_LINE: usize = 16;
const SLOTS: usize = 4 * SLOTS_PER_LINE;

/// Whether a line with a [`ShapePair`] counts in the board's sums.
type CountedPairs = [bool; ShapePair::CAPACITY];

/// What a board's sums keep up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Counted {
    /// The counts of threats, which no lesser shape can change.
    Threats,
    /// The tables' evaluation too.
    Values,
}

impl Counted {
    pub(super) fn pairs(self) -> &'static CountedPairs {
        static PAIRS: LazyLock<[CountedPairs; 2]> = LazyLock::new(|| {
            let is_threat = |shape| shape >= Shape::Three || shape == Shape::Overline;
            [is_threat, |shape| shape != Shape::Dead].map(|counts: fn(Shape) -> bool| {
                let mut counted = [false; _];
                for black in Shape::ALL {
                    for white in Shape::ALL {
                        let pair = ShapePair::new(PerSide::new(black, white));
                        counted[pair.index()] = counts(black) || counts(white);
                    }
                }
                counted
            })
        });
        &PAIRS[self as usize]
    }
}

/// The shapes that one stone overwrote.
#[derive(Clone, Copy)]
pub(super) struct UndoLog {
    stone: PointShapes,
    slots: [ShapePair; SLOTS],
}

/// Runs a block for each slot within so many cells of a stone. The loop is written out, so that
/// each one's shifts and steps are constants.
macro_rules! for_each_slot {
    ($reach:expr, |$direction:ident, $offset:ident| $body:block) => {
        for_each_slot!(@lines [-4, -3, -2, -1, 1, 2, 3, 4], $direction, $offset, $body);
        if $reach == Window::REACH {
            for_each_slot!(@lines [-5, 5], $direction, $offset, $body);
        }
    };
    (@lines $offsets:tt, $($rest:tt)*) => {
        for_each_slot!(@line Row, $offsets, $($rest)*);
        for_each_slot!(@line Column, $offsets, $($rest)*);
        for_each_slot!(@line Rising, $offsets, $($rest)*);
        for_each_slot!(@line Falling, $offsets, $($rest)*);
    };
    (@line $name:ident, [$($steps:literal),*], $direction:ident, $offset:ident, $body:block) => {
        $({
            let ($direction, $offset) = (Direction::$name, $steps);
            $body
        })*
    };
}

#[inline(always)]
fn slot(direction: Direction, offset: i32) -> usize {
    direction as usize * SLOTS_PER_LINE + (offset + Window::REACH) as usize
}

impl UndoLog {
    pub(super) fn empty() -> UndoLog {
        UndoLog { stone: PointShapes::default(), slots: [ShapePair::default(); SLOTS] }
    }

    #[inline(always)]
    pub(super) fn restore(&self, mut around: Reach, reach: i32) {
        *around.middle() = self.stone;
        for_each_slot!(reach, |direction, offset| {
            *around.along(direction, offset) = self.slots[slot(direction, offset)];
        });
    }
}

/// The parts of a board that follow from its lines, borrowed apart so that they stay in registers.
pub(super) struct Update<'a> {
    pub(super) pairs: &'a PairTable,
    pub(super) reach: i32,
    pub(super) combinations: PerSide<&'a Combinations>,
    pub(super) tables: &'a Tables,
    pub(super) counted: &'a CountedPairs,
    pub(super) grid: &'a mut ShapeGrid,
    pub(super) fours: &'a mut PerSide<CellSet>,
    pub(super) attacks: &'a mut PerSide<CellSet>,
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
        let mut around = self.grid.around(stone);
        log.stone = std::mem::take(around.middle());
        let mut changed = 0_u64;
        for_each_slot!(self.reach, |direction, offset| {
            let new = self.pairs.pair(lines.window(stone, direction).moved(offset));
            let old = std::mem::replace(around.along(direction, offset), new);
            log.slots[slot(direction, offset)] = old;
            let counts = self.counted[old.index()] | self.counted[new.index()];
            changed |= u64::from(counts) << slot(direction, offset);
        });

        self.count(stone, log.stone, PointShapes::default());
        while changed != 0 {
            let slot = changed.trailing_zeros() as usize;
            changed &= changed - 1;
            let line = slot / SLOTS_PER_LINE;
            let offset = (slot % SLOTS_PER_LINE) as i32 - Window::REACH;
            let cell = stone.step(Direction::ALL[line], offset);
            let new = self.grid.get(cell);
            self.count(cell, new.with(line, log.slots[slot]), new);
        }
        self.sums
    }

    /// Changes the sums and the sets by what has become of a point.
    #[inline(always)]
    pub(super) fn count(&mut self, cell: Cell, old: PointShapes, new: PointShapes) {
        for side in Side::BOTH {
            let old = self.combinations[side].combine(old.of(side));
            let new = self.combinations[side].combine(new.of(side));
            self.sums[side].exchange(self.tables.sums(side, old), self.tables.sums(side, new));
            let crosses = |threat| old.is_at_least(threat) != new.is_at_least(threat);
            self.fours[side].flip_if(cell, crosses(Threat::Four));
            self.attacks[side].flip_if(cell, crosses(Threat::Three));
        }
    }
}
