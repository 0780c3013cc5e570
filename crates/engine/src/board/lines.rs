//! Rotated bitboards: the stones, held once for each direction so that any line is one word.

use narabe_rules::{Direction, Side, Size};

use super::Cell;
use crate::pattern::Window;

/// Every row, column and diagonal. The longest leaves six cells of a word off the board, so a
/// [`Window`] that wraps around meets the edge first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LineBits([[u64; 64]; 4]);

impl LineBits {
    pub(super) fn empty(size: Size) -> LineBits {
        let mut lines = LineBits([[u64::MAX; 64]; 4]);
        size.points().for_each(|point| lines.flip(point.into(), Window::OFF_BOARD));
        lines
    }

    /// Which line of `direction` holds `cell`, and at which place.
    #[inline(always)]
    pub(super) fn locate(cell: Cell, direction: Direction) -> (usize, usize) {
        let column = cell.column();
        let row = cell.row();
        match direction {
            Direction::Row => (row, column),
            Direction::Column => (column, row),
            Direction::Rising => (column + 31 - row, column),
            Direction::Falling => (column + row, column),
        }
    }

    /// Puts a stone on an empty cell, or takes it off again.
    #[inline(always)]
    pub(crate) fn flip_stone(&mut self, cell: Cell, side: Side) {
        self.flip(cell, Window::stone(side));
    }

    #[inline(always)]
    fn flip(&mut self, cell: Cell, bits: u64) {
        for direction in Direction::ALL {
            let (line, place) = LineBits::locate(cell, direction);
            self.0[direction as usize][line] ^= bits << (2 * place);
        }
    }

    #[inline(always)]
    pub(crate) fn window(&self, cell: Cell, direction: Direction) -> Window {
        let (line, place) = LineBits::locate(cell, direction);
        Window::around(self.0[direction as usize][line], place)
    }
}
