//! Points, and the four lines through them.

use std::fmt;

use crate::Size;

/// A point such as `h8`: a column letter and a row number counted from the bottom.
///
/// A point names the same place on every board that is large enough to hold it. Points sort as
/// their names do: by column, then by row. For coordinates from the top left, see [`Size::point`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    column: u8,
    row: u8,
}

impl Point {
    /// The point in this column and row, both from 0 at the bottom left, if any board has it.
    #[inline]
    pub const fn new(column: usize, row: usize) -> Option<Point> {
        if column < Size::LONGEST && row < Size::LONGEST {
            Some(Point { column: column as u8, row: row as u8 })
        } else {
            None
        }
    }

    /// The column, from 0 at the left.
    #[inline]
    pub const fn column(self) -> usize {
        self.column as usize
    }

    /// The row, from 0 at the bottom.
    #[inline]
    pub const fn row(self) -> usize {
        self.row as usize
    }

    /// The number of king's steps to `other`.
    #[inline]
    pub fn distance(self, other: Point) -> usize {
        self.column().abs_diff(other.column()).max(self.row().abs_diff(other.row()))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", char::from(b'a' + self.column), self.row + 1))
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// One of the four lines through a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Left to right.
    Row,
    /// Bottom to top.
    Column,
    /// Bottom left to top right.
    Rising,
    /// Top left to bottom right.
    Falling,
}

impl Direction {
    /// All four.
    pub const ALL: [Direction; 4] =
        [Direction::Row, Direction::Column, Direction::Rising, Direction::Falling];

    /// One step forward, as columns to the right and rows up.
    #[inline]
    pub const fn step(self) -> (isize, isize) {
        match self {
            Direction::Row => (1, 0),
            Direction::Column => (0, 1),
            Direction::Rising => (1, 1),
            Direction::Falling => (1, -1),
        }
    }
}
