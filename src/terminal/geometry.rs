//! Where on the screen each point of the board lies.

use std::ops::Range;

use narabe_rules::{Point, Size, Variant};
use ratatui::layout::{Position as Cell, Rect};

use crate::text::is_noughts_and_crosses;

/// The screen's columns and rows from one point to the next, the roomiest first.
const STONE_PITCHES: &[(u16, u16)] = &[(4, 2), (3, 1), (2, 1)];
const MARK_PITCHES: &[(u16, u16)] = &[(12, 6), (10, 4), (4, 2), (2, 1)];
/// The columns on the left that hold row numbers.
const LABEL_WIDTH: u16 = 3;

/// A board laid on the screen: all of it where it fits, or else a window on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Geometry {
    size: Size,
    /// All that is painted, with the labels.
    pub(super) area: Rect,
    pub(super) pitch: (u16, u16),
    /// The columns and rows in view, from the top left.
    pub(super) columns: Range<usize>,
    pub(super) rows: Range<usize>,
    /// The cell of the first point in view.
    origin: Cell,
}

impl Geometry {
    /// The largest board that fits in the top left of `room`. A window on a board that does not
    /// fit moves no further from the `earlier` one than it must to show `focus`.
    pub(super) fn fit(
        variant: Variant,
        room: Rect,
        focus: Point,
        earlier: Option<&Geometry>,
    ) -> Geometry {
        let size = variant.size();
        let pitches = if is_noughts_and_crosses(variant) { MARK_PITCHES } else { STONE_PITCHES };
        let fits = |&pitch: &(u16, u16)| {
            let (width, height) = extent(pitch, size.width(), size.height());
            width <= room.width && height <= room.height
        };
        let pitch = pitches.iter().copied().find(fits).unwrap_or((2, 1));
        let most = |fit: &dyn Fn(usize) -> bool, all| (1..=all).rfind(|&n| fit(n)).unwrap_or(1);
        let columns = most(&|n| extent(pitch, n, 1).0 <= room.width, size.width());
        let rows = most(&|n| extent(pitch, 1, n).1 <= room.height, size.height());

        let (x, y) = size.xy(focus);
        let (width, height) = extent(pitch, columns, rows);
        let (reach_x, reach_y) = reach(pitch);
        Geometry {
            size,
            area: Rect::new(room.x, room.y, width, height).intersection(room),
            pitch,
            columns: window(size.width(), columns, x, earlier.map(|e| &e.columns)),
            rows: window(size.height(), rows, y, earlier.map(|e| &e.rows)),
            origin: Cell::new(room.x + LABEL_WIDTH + reach_x, room.y + 1 + reach_y),
        }
    }

    /// The same board, moved right and down.
    pub(super) fn shifted(mut self, right: u16, down: u16) -> Geometry {
        self.area.x += right;
        self.area.y += down;
        self.origin = Cell::new(self.origin.x + right, self.origin.y + down);
        self
    }

    /// How many cells a point's own patch reaches to each side, and up and down.
    pub(super) fn reach(&self) -> (u16, u16) {
        reach(self.pitch)
    }

    /// The points in view, each with the cell at its middle.
    pub(super) fn points(&self) -> impl Iterator<Item = (Point, Cell)> {
        self.size.points().filter_map(|point| Some((point, self.cell(point)?)))
    }

    /// The cell at the middle of a point, if it is in view.
    pub(super) fn cell(&self, point: Point) -> Option<Cell> {
        let (x, y) = self.size.contains(point).then(|| self.size.xy(point))?;
        (self.columns.contains(&x) && self.rows.contains(&y)).then(|| {
            Cell::new(
                self.origin.x + (x - self.columns.start) as u16 * self.pitch.0,
                self.origin.y + (y - self.rows.start) as u16 * self.pitch.1,
            )
        })
    }

    /// The point under the mouse.
    pub(super) fn point_at(&self, cell: Cell) -> Option<Point> {
        let (reach_x, reach_y) = self.reach();
        let nearest = |at: u16, origin: u16, pitch: u16, reach: u16, view: &Range<usize>| {
            let steps = (at + reach.min((pitch - 1) / 2)).checked_sub(origin)? / pitch;
            Some(view.start + usize::from(steps)).filter(|index| view.contains(index))
        };
        let x = nearest(cell.x, self.origin.x, self.pitch.0, reach_x, &self.columns)?;
        let y = nearest(cell.y, self.origin.y, self.pitch.1, reach_y, &self.rows)?;
        self.size.point(x, y).filter(|_| self.area.contains(cell))
    }
}

fn reach(pitch: (u16, u16)) -> (u16, u16) {
    (((pitch.0 - 1) / 2).max(1), (pitch.1 - 1) / 2)
}

/// The cells that so many columns and rows take, with labels above, below and on the left.
fn extent(pitch: (u16, u16), columns: usize, rows: usize) -> (u16, u16) {
    let (reach_x, reach_y) = reach(pitch);
    (
        LABEL_WIDTH + (columns as u16 - 1) * pitch.0 + 2 * reach_x + 1 + 2,
        (rows as u16 - 1) * pitch.1 + 2 * reach_y + 1 + 2,
    )
}

/// `shown` of `all` lines, with `focus` among them.
fn window(all: usize, shown: usize, focus: usize, earlier: Option<&Range<usize>>) -> Range<usize> {
    let earlier = earlier.filter(|earlier| earlier.len() == shown);
    let start = earlier.map_or(focus.saturating_sub(shown / 2), |earlier| earlier.start);
    let start = start.clamp((focus + 1).saturating_sub(shown), focus).min(all - shown);
    start..start + shown
}
