//! The shapes of all cells.

use narabe_rules::Direction;

use super::{Cell, CellSet};
use crate::pattern::{PointShapes, ShapePair, Window};

/// So many cells lie before the first and after the last, so that any stone's reach is in the grid.
const MARGIN: usize = Window::REACH as usize * (Cell::ROW + 1);

#[derive(PartialEq, Eq)]
pub(super) struct ShapeGrid([PointShapes; Cell::CAPACITY + 2 * MARGIN]);

/// The part of a grid that one stone can change.
pub(super) struct Reach<'a>(&'a mut [PointShapes; 2 * MARGIN + 1]);

impl Reach<'_> {
    #[inline(always)]
    pub(super) fn middle(&mut self) -> &mut PointShapes {
        &mut self.0[MARGIN]
    }

    /// The shapes on the line through the middle, of the cell so many steps along it.
    #[inline(always)]
    pub(super) fn along(&mut self, direction: Direction, steps: i32) -> &mut ShapePair {
        let cell = Cell::from_index(MARGIN).step(direction, steps);
        &mut self.0[cell.index()].0[direction as usize]
    }
}

impl ShapeGrid {
    pub(super) fn dead() -> Box<ShapeGrid> {
        Box::new(ShapeGrid([PointShapes::default(); _]))
    }

    #[inline(always)]
    pub(super) fn get(&self, cell: Cell) -> PointShapes {
        self.0[cell.index() + MARGIN]
    }

    #[inline(always)]
    pub(super) fn around(&mut self, cell: Cell) -> Reach<'_> {
        Reach(self.0[cell.index()..].first_chunk_mut().expect("there is a margin"))
    }

    /// Those of `cells` whose shapes pass a test, which the compiler runs on many at once.
    #[inline(always)]
    pub(super) fn filter(&self, cells: &CellSet, passes: impl Fn(PointShapes) -> bool) -> CellSet {
        let runs = self.0[MARGIN..].as_chunks::<{ CellSet::RUN }>().0;
        cells.masked(
            #[inline(always)]
            |run| {
                let mut mask = 0;
                for (place, &shapes) in runs[run].iter().enumerate() {
                    mask |= u32::from(passes(shapes)) << place;
                }
                mask as u16
            },
        )
    }
}
