//! Pooling. The points' outputs are summed in blocks of 4×4. A head gets the sum of all blocks, and
//! that of what each 2×2 blocks hold above a threshold: this tells clustered strength from scattered.

use narabe_rules::Size;

use super::WIDTH;
use super::kernel::{Kernel, Lanes};
use crate::board::Cell;

/// The side of a block, in points.
pub(crate) const BLOCK: usize = 4;
const MAX_ACROSS: usize = Size::LONGEST.div_ceil(BLOCK);

/// The blocks of each position on a path of play. The last position's are the current ones.
/// A block has `N` banks.
pub(super) struct BlockStack<const N: usize> {
    across: usize,
    per_position: usize,
    blocks: Vec<[Lanes; N]>,
}

/// The blocks of one position.
pub(super) struct Blocks<'a, const N: usize> {
    across: usize,
    blocks: &'a mut [[Lanes; N]],
}

impl<const N: usize> Blocks<'_, N> {
    #[inline(always)]
    pub(super) fn around(&mut self, cell: Cell) -> &mut [Lanes; N] {
        &mut self.blocks[cell.row() / BLOCK * self.across + cell.column() / BLOCK]
    }
}

impl<const N: usize> BlockStack<N> {
    /// With one position, whose blocks are zero, and room for `plies` more.
    pub(super) fn new(size: Size, plies: usize) -> Self {
        let across = size.width().div_ceil(BLOCK);
        let per_position = across * size.height().div_ceil(BLOCK);
        let mut blocks = Vec::with_capacity((plies + 1) * per_position);
        blocks.resize(per_position, [Lanes::default(); N]);
        BlockStack { across, per_position, blocks }
    }

    /// Adds a position, with a copy of the current blocks.
    #[inline(always)]
    pub(super) fn push(&mut self) {
        self.blocks.extend_from_within(self.first()..);
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) {
        self.blocks.truncate(self.first());
    }

    #[inline(always)]
    pub(super) fn current(&mut self) -> Blocks<'_, N> {
        let first = self.first();
        Blocks { across: self.across, blocks: &mut self.blocks[first..] }
    }

    #[inline(always)]
    fn first(&self) -> usize {
        self.blocks.len() - self.per_position
    }

    /// In one bank, the sum of all blocks, and that of what the mean of each 2×2 blocks has above
    /// the threshold. The squares overlap, and reach one block past the edges.
    #[inline(always)]
    pub(super) fn pool(&self, bank: usize, threshold: &Lanes, kernel: impl Kernel) -> [Lanes; 2] {
        let rows = self.blocks[self.first()..].chunks_exact(self.across);
        let mut all = Lanes::default();
        let mut clustered = Lanes::default();
        let mut gather = |square: Lanes| {
            clustered = kernel.saturating_add(clustered, &kernel.excess(square, threshold));
        };
        let mut below = &const { [[Lanes([0; WIDTH]); N]; MAX_ACROSS] }[..self.across];
        for row in rows.chain([below]) {
            let mut left = Lanes::default();
            for (block, under) in row.iter().zip(below) {
                all = kernel.saturating_add(all, &block[bank]);
                let pair = kernel.add(block[bank], &under[bank]);
                gather(kernel.add(pair, &left));
                left = pair;
            }
            gather(left);
            below = row;
        }
        // The kernels read their inputs two at a time. If the compiler saw that, it would keep
        // the sums in such pieces all through the pooling, at three times the cost.
        std::hint::black_box([all, clustered])
    }
}
