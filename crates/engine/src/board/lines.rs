//! The stones, held once for each direction so that any line is one word.

use narabe_rules::{Direction, Side, Size};

use super::Cell;
use crate::pattern::Window;

/// Every row, column and diagonal. The longest leaves six cells of a word off the board, so a
/// [`Window`] that wraps around meets the edge first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lines([[u64; 64]; 4]);

impl Lines {
    pub(super) fn empty(size: Size) -> Lines {
        let mut lines = Lines([[u64::MAX; 64]; 4]);
        size.points().for_each(|point| lines.flip(point.into(), Window::OFF_BOARD));
        lines
    }

    /// Which line of `direction` holds `cell`, and at which place.
    #[inline(always)]
    pub(super) fn locate(cell: Cell, direction: Direction) -> (usize, usize) {
        let (column, row) = (cell.column(), cell.row());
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
            let (line, place) = Lines::locate(cell, direction);
            self.0[direction as usize][line] ^= bits << (2 * place);
        }
    }

    #[inline(always)]
    pub(crate) fn window(&self, cell: Cell, direction: Direction) -> Window {
        let (line, place) = Lines::locate(cell, direction);
        Window::around(self.0[direction as usize][line], place)
    }
}
