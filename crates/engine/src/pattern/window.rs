//! The cells around a point on one line.

use narabe_rules::Side;

/// A line of 32 cells that wraps around, two bits a cell, turned so that the point of interest is
/// the sixth cell. A cell is empty (0), black (1), white (2) or off the board (3).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window(u64);

impl Window {
    /// How many cells count on either side of the point.
    pub(crate) const REACH: i32 = 5;
    /// How many values the cells on one side can take.
    pub(crate) const HALVES: usize = 1 << (2 * Window::REACH);
    pub(crate) const OFF_BOARD: u64 = 3;

    /// The two bits of a stone.
    #[inline(always)]
    pub(crate) const fn stone(side: Side) -> u64 {
        side as u64 + 1
    }

    /// Around the cell at `place` in `line`.
    #[inline(always)]
    pub(crate) fn around(line: u64, place: usize) -> Window {
        Window(line).moved(place as i32 - Window::REACH)
    }

    /// With these cells behind the point (`sign` −1) or ahead of it (1), and none other.
    pub(super) fn from_half(cells: usize, sign: i32) -> Window {
        Window((cells as u64) << if sign < 0 { 0 } else { 2 * Window::REACH + 2 })
    }

    /// Around the cell that lies `offset` further along.
    #[inline(always)]
    pub(crate) fn moved(self, offset: i32) -> Window {
        Window(self.0.rotate_right((2 * offset) as u32))
    }

    /// With one more stone, on the empty cell at `offset`.
    #[inline]
    pub(crate) fn with(self, offset: i32, side: Side) -> Window {
        Window(self.0 | Window::stone(side) << (2 * (offset + Window::REACH)))
    }

    pub(super) fn at(self, offset: i32) -> u64 {
        self.0 >> (2 * (offset + Window::REACH)) & 3
    }

    #[inline(always)]
    pub(crate) fn behind(self) -> usize {
        self.0 as usize % Window::HALVES
    }

    /// With the point's own cell on top.
    #[inline(always)]
    pub(super) fn behind_and_point(self) -> usize {
        self.0 as usize % (4 * Window::HALVES)
    }

    #[inline(always)]
    pub(crate) fn ahead(self) -> usize {
        (self.0 >> (2 * Window::REACH + 2)) as usize % Window::HALVES
    }

    /// Those of `offsets` whose cells are empty.
    #[inline(always)]
    pub(crate) fn empty(self, offsets: Offsets) -> Offsets {
        Offsets(!(self.0 | self.0 >> 1) as u32 & offsets.0)
    }
}

/// Some cells of a [`Window`]. It yields their offsets from the point, from −5 to 5.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Offsets(u32);

impl Offsets {
    /// Every cell up to `reach` away, but not the point itself.
    pub(crate) const fn within(reach: i32) -> Offsets {
        let span = (1 << (4 * reach + 2)) - 1;
        Offsets((span & 0x5555_5555 & !(1 << (2 * reach))) << (2 * (Window::REACH - reach)))
    }
}

impl FromIterator<i32> for Offsets {
    fn from_iter<I: IntoIterator<Item = i32>>(offsets: I) -> Offsets {
        Offsets(offsets.into_iter().map(|offset| 1 << (2 * (offset + Window::REACH))).sum())
    }
}

impl Iterator for Offsets {
    type Item = i32;

    #[inline(always)]
    fn next(&mut self) -> Option<i32> {
        let bits = std::num::NonZeroU32::new(self.0)?;
        self.0 &= self.0 - 1;
        Some((bits.trailing_zeros() / 2) as i32 - Window::REACH)
    }
}
