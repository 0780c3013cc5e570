//! The ways to turn and mirror a board onto itself.

use crate::{Point, Size};

/// A turn or mirroring of a board onto itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    size: Size,
    mirror_columns: bool,
    mirror_rows: bool,
    transpose: bool,
}

impl Symmetry {
    /// The eight symmetries of a square board or the four of a rectangle, the identity first.
    pub fn all(size: Size) -> impl Iterator<Item = Symmetry> + Clone {
        let count = if size.width() == size.height() { 8 } else { 4 };
        (0..count).map(move |bits| Symmetry {
            size,
            mirror_columns: bits & 1 != 0,
            mirror_rows: bits & 2 != 0,
            transpose: bits & 4 != 0,
        })
    }

    /// The symmetry that undoes this one.
    #[must_use]
    pub fn inverse(mut self) -> Symmetry {
        if self.transpose {
            std::mem::swap(&mut self.mirror_columns, &mut self.mirror_rows);
        }
        self
    }

    /// Where a point of the board goes.
    #[inline]
    pub fn apply(self, point: Point) -> Point {
        let mut column = point.column();
        let mut row = point.row();
        if self.mirror_columns {
            column = self.size.width() - 1 - column;
        }
        if self.mirror_rows {
            row = self.size.height() - 1 - row;
        }
        if self.transpose {
            std::mem::swap(&mut column, &mut row);
        }
        Point::new(column, row).expect("a symmetry keeps points on the board")
    }
}
