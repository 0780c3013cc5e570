//! Hash keys of positions.

use narabe_rules::{Side, Variant};

use super::Cell;

/// Scatters the bits of `number`: the finishing step of the SplitMix64 generator.
#[inline]
pub(crate) const fn scatter(number: u64) -> u64 {
    let bits = number.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// What a change of turn does to a key.
pub(super) const TURN: u64 = scatter(1 << 32);

/// What a stone does to a key.
#[inline(always)]
pub(super) fn stone(cell: Cell, side: Side) -> u64 {
    scatter((2 * cell.index() + side as usize) as u64)
}

/// The key of an empty board with Black to move. It keeps games apart in one hash table.
pub(super) fn empty_board(variant: Variant) -> u64 {
    let size = variant.size();
    scatter((1 << 24 | (variant.rule() as usize) << 16 | size.width() << 8 | size.height()) as u64)
}
