//! Zobrist keys of positions.

use narabe_rules::{Side, Variant};

use super::Cell;

/// Mixes the bits of `number`: one step of the SplitMix64 generator.
#[inline]
pub(crate) const fn splitmix64(number: u64) -> u64 {
    let bits = number.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// XORed into the key at each change of turn.
pub(super) const SIDE_TO_MOVE: u64 = splitmix64(1 << 32);

/// XORed into the key for a stone.
#[inline(always)]
pub(super) fn stone(cell: Cell, side: Side) -> u64 {
    splitmix64((2 * cell.index() + side as usize) as u64)
}

/// The key of an empty board with Black to move. It keeps games apart in one hash table.
pub(super) fn empty_board(variant: Variant) -> u64 {
    let size = variant.size();
    splitmix64(
        (1 << 24 | (variant.rule() as usize) << 16 | size.width() << 8 | size.height()) as u64,
    )
}
