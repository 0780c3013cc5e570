//! Points as the engine numbers them, and sets of them.

use std::fmt;
use std::ops::{BitAndAssign, BitOrAssign, Index, IndexMut};

use narabe_rules::{Direction, Point, Size};

/// A point, as `32 × row + column`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell(u16);

impl Cell {
    pub(crate) const ROW: usize = 32;
    /// Every [`index`](Cell::index) is below this.
    pub(crate) const CAPACITY: usize = Cell::ROW * Cell::ROW;

    #[inline(always)]
    pub(crate) const fn from_index(index: usize) -> Cell {
        Cell((index % Cell::CAPACITY) as u16)
    }

    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize % Cell::CAPACITY
    }

    #[inline(always)]
    pub(crate) const fn column(self) -> usize {
        self.index() % Cell::ROW
    }

    #[inline(always)]
    pub(crate) const fn row(self) -> usize {
        self.index() / Cell::ROW
    }

    pub(crate) fn point(self) -> Point {
        Point::new(self.column(), self.row()).expect("a cell is on some board")
    }

    /// The cell that lies `steps` along `direction`. The caller knows that it is on the board.
    #[inline(always)]
    pub(crate) fn step(self, direction: Direction, steps: i32) -> Cell {
        let (right, up) = direction.step();
        Cell((i32::from(self.0) + (right + up * Cell::ROW as isize) as i32 * steps) as u16)
    }

    /// Whether `other` lies on one of this cell's four lines, near enough to share a five.
    #[inline]
    pub(crate) fn shares_five_with(self, other: Cell) -> bool {
        let across = self.column().abs_diff(other.column());
        let up = self.row().abs_diff(other.row());
        (across.max(up) <= 4) & ((across == 0) | (up == 0) | (across == up))
    }
}

impl From<Point> for Cell {
    #[inline]
    fn from(point: Point) -> Cell {
        Cell::from_index(point.row() * Cell::ROW + point.column())
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.point(), f)
    }
}

/// One value for each cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PerCell<T>([T; Cell::CAPACITY]);

impl<T: Copy + Default> Default for PerCell<T> {
    fn default() -> Self {
        PerCell([T::default(); Cell::CAPACITY])
    }
}

impl<T> Index<Cell> for PerCell<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, cell: Cell) -> &T {
        &self.0[cell.index()]
    }
}

impl<T> IndexMut<Cell> for PerCell<T> {
    #[inline(always)]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0[cell.index()]
    }
}

const WORDS: usize = Size::LONGEST * Cell::ROW / 64;

/// A bitboard: a set of cells, one bit each.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct CellSet([u64; WORDS]);

impl CellSet {
    #[inline(always)]
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        self.0[cell.index() / 64] >> (cell.index() % 64) & 1 != 0
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, cell: Cell) {
        self.0[cell.index() / 64] |= 1 << (cell.index() % 64);
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub(crate) fn flip(&mut self, cell: Cell) {
        self.flip_if(cell, true);
    }

    /// If `flips`, adds the cell where it is absent and removes it where it is present. That takes
    /// no branch, and a cell that does not flip may be off the board.
    #[inline(always)]
    pub(crate) fn flip_if(&mut self, cell: Cell, flips: bool) {
        self.0[(cell.index() / 64).min(WORDS - 1)] ^= u64::from(flips) << (cell.index() % 64);
    }

    /// How many cells with consecutive numbers make a run.
    pub(super) const RUN: usize = u16::BITS as usize;

    /// Keeps the cells that have a bit in their run's mask. No mask is asked for an empty run.
    #[inline(always)]
    pub(super) fn masked(&self, mask: impl Fn(usize) -> u16) -> CellSet {
        const RUNS: usize = 64 / CellSet::RUN;
        let mut kept = CellSet::default();
        for (place, &word) in self.0.iter().enumerate().filter(|&(_, &word)| word != 0) {
            for run in 0..RUNS {
                let shift = run * CellSet::RUN;
                if (word >> shift) as u16 != 0 {
                    kept.0[place] |= word & u64::from(mask(place * RUNS + run)) << shift;
                }
            }
        }
        kept
    }

    /// Without the cells of `other`.
    #[inline(always)]
    pub(crate) fn without(mut self, other: &CellSet) -> CellSet {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word &= !other);
        self
    }

    /// Adds the cells up to two steps from `cell`, and those three steps along its lines. Some
    /// may be off the board.
    #[inline(always)]
    pub(crate) fn insert_around(&mut self, cell: Cell) {
        const STENCIL: [u64; 7] =
            [0b1001001, 0b0111110, 0b0111110, 0b1111111, 0b0111110, 0b0111110, 0b1001001];
        for (above, columns) in STENCIL.into_iter().enumerate() {
            let row = (cell.row() + above).wrapping_sub(3);
            if let Some(word) = self.0.get_mut(row / 2) {
                *word |= (columns << cell.column() >> 3) << (row % 2 * Cell::ROW);
            }
        }
    }

    /// The cells, from the lowest.
    #[inline(always)]
    pub(crate) fn iter(&self) -> Cells<'_> {
        let words = self.0.iter().enumerate();
        let words_left = words.fold(0, |used, (place, &word)| used | u32::from(word != 0) << place);
        Cells { set: self, words_left, bits: 0, first: 0 }
    }
}

impl BitAndAssign<&CellSet> for CellSet {
    #[inline]
    fn bitand_assign(&mut self, other: &CellSet) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word &= other);
    }
}

impl BitOrAssign<&CellSet> for CellSet {
    #[inline]
    fn bitor_assign(&mut self, other: &CellSet) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word |= other);
    }
}

impl Extend<Cell> for CellSet {
    #[inline]
    fn extend<I: IntoIterator<Item = Cell>>(&mut self, cells: I) {
        cells.into_iter().for_each(|cell| self.insert(cell));
    }
}

impl FromIterator<Cell> for CellSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> CellSet {
        let mut set = CellSet::default();
        set.extend(cells);
        set
    }
}

impl fmt::Debug for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(|cell| (cell.column(), cell.row()))).finish()
    }
}

/// The cells of a [`CellSet`].
#[derive(Clone)]
pub(crate) struct Cells<'a> {
    set: &'a CellSet,
    /// One bit for each word that is yet to be read and holds a cell.
    words_left: u32,
    bits: u64,
    /// The number of the cell in the lowest bit of `bits`.
    first: usize,
}

impl Iterator for Cells<'_> {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        if self.bits == 0 {
            let place = self.words_left.trailing_zeros() as usize;
            self.bits = *self.set.0.get(place)?;
            self.words_left &= self.words_left - 1;
            self.first = 64 * place;
        }
        let cell = Cell::from_index(self.first + self.bits.trailing_zeros() as usize);
        self.bits &= self.bits - 1;
        Some(cell)
    }
}
