//! Both sides' shapes on a line, in one table: the board's fast path.

use narabe_rules::{PerSide, Side};

use super::{Shape, ShapePair, Window};

/// The [`ShapePair`] in the middle of any window. Halves that are the same to both sides form a
/// class, and there are fewer than 200 classes.
pub(crate) struct PairTable {
    /// By [`Window::behind_and_point`]. A taken point has row 0, which is all dead.
    rows: [u16; 4 * Window::HALVES],
    columns: [u8; Window::HALVES],
    pairs: [ShapePair; 1 << u16::BITS],
}

impl PairTable {
    /// `halves` has a code for each half behind the point, and for each ahead of it. Those with the
    /// same code form a class. `shape` is given the codes of a line's two halves.
    pub(super) fn generate(
        halves: &[[u32; Window::HALVES]; 2],
        shape: impl Fn(u32, u32, Side) -> Shape,
    ) -> Box<PairTable> {
        let [behind, ahead] = halves.map(|halves| {
            let mut classes = halves.to_vec();
            classes.sort_unstable();
            classes.dedup();
            classes
        });
        let class = |classes: &[u32], half: u32| classes.partition_point(|&it| it < half);
        let mut table =
            Box::new(PairTable { rows: [0; _], columns: [0; _], pairs: [ShapePair::default(); _] });
        for (row, &half) in table.rows.iter_mut().zip(&halves[0]) {
            *row = ((class(&behind, half) + 1) * ahead.len()) as u16;
        }
        table.columns = halves[1].map(|half| class(&ahead, half) as u8);
        for (row, &behind) in table.pairs.chunks_mut(ahead.len()).skip(1).zip(&behind) {
            for (pair, &ahead) in row.iter_mut().zip(&ahead) {
                *pair = ShapePair::new(PerSide::from_fn(|side| shape(behind, ahead, side)));
            }
        }
        table
    }

    #[inline(always)]
    pub(crate) fn pair(&self, window: Window) -> ShapePair {
        let row = self.rows[window.behind_and_point()];
        self.pairs[usize::from(row.wrapping_add(self.columns[window.ahead()].into()))]
    }
}
