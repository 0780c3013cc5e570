//! The logarithm and the exponential in integers, so that they are the same on every machine.

use crate::tables::TableWeights;

/// The natural logarithm of a positive number, in the policy's units, to within a sixteenth.
#[inline(always)]
pub(crate) fn ln(number: u32) -> i32 {
    let whole = number.ilog2();
    let fraction = (u64::from(number) << 8 >> whole) as u32 - 256;
    (whole * 256 + fraction) as i32 * TableWeights::PER_NAT / 369
}

/// 1 in the fixed point of [`exp_negative`].
pub(crate) const FIXED_ONE: u32 = 1 << 16;

/// Approximates e to the −`gap`, where `gap` is in the policy's units and not negative.
#[inline(always)]
pub(crate) fn exp_negative(gap: i32) -> u32 {
    // In 1/256 of a halving, with a straight line between whole halvings.
    let halvings = gap.min(16 * TableWeights::PER_NAT) as u32 * 369 / TableWeights::PER_NAT as u32;
    (FIXED_ONE - (halvings % 256) * (FIXED_ONE / 512)) >> (halvings / 256)
}
