//! Incremental sums over a side's empty points: their table values, and how many make each threat.

use crate::pattern::Threat;

/// Eight sums in one vector register, so that one addition updates them all. The sums of values may
/// wrap around on a crowded large board, which spoils an evaluation but never a count. They
/// mean nothing unless the board [keeps them up](super::Board::with_evaluation).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(16))]
pub(crate) struct PatternSums([i16; 8]);

const VALUE_TO_MOVE: usize = 0;
const VALUE_WAITING: usize = 1;
const FIVES: usize = 2;
const WINNING_FOURS: usize = 3;
const FOUR_THREES: usize = 4;
const FOURS: usize = 5;
const DOUBLE_THREES: usize = 6;
const THREES: usize = 7;

impl PatternSums {
    /// What one point adds to its side's sums: its value to the mover when that side is to move and
    /// when it is waiting, and its threat.
    pub(crate) fn of_point(to_move: i16, waiting: i16, threat: Threat) -> PatternSums {
        let mut sums = [0; 8];
        sums[VALUE_TO_MOVE] = to_move;
        sums[VALUE_WAITING] = waiting;
        sums[FIVES] = i16::from(threat == Threat::Five);
        sums[WINNING_FOURS] = i16::from(matches!(threat, Threat::OpenFour | Threat::DoubleFour));
        sums[FOUR_THREES] = i16::from(threat == Threat::FourThree);
        sums[FOURS] = i16::from(threat >= Threat::Four);
        sums[DOUBLE_THREES] = i16::from(threat == Threat::DoubleThree);
        sums[THREES] = i16::from(matches!(threat, Threat::Three | Threat::ThreeTwo));
        PatternSums(sums)
    }

    #[inline(always)]
    pub(super) fn exchange(&mut self, old: &PatternSums, new: &PatternSums) {
        self.0 = std::array::from_fn(|sum| {
            self.0[sum].wrapping_add(new.0[sum]).wrapping_sub(old.0[sum])
        });
    }

    #[cfg(test)]
    pub(super) fn without_values(mut self) -> PatternSums {
        self.0[..FIVES].fill(0);
        self
    }

    #[inline(always)]
    pub(crate) fn value_to_move(&self) -> i32 {
        i32::from(self.0[VALUE_TO_MOVE])
    }

    #[inline(always)]
    pub(crate) fn value_waiting(&self) -> i32 {
        i32::from(self.0[VALUE_WAITING])
    }

    /// Whether some point makes five.
    #[inline(always)]
    pub(crate) fn has_five(&self) -> bool {
        self.0[FIVES] != 0
    }

    /// Whether some point makes an open four or a double four.
    #[inline(always)]
    pub(crate) fn has_winning_four(&self) -> bool {
        self.0[WINNING_FOURS] != 0
    }

    #[inline(always)]
    pub(crate) fn has_four_three(&self) -> bool {
        self.0[FOUR_THREES] != 0
    }

    /// Whether some point makes a four or better.
    #[inline(always)]
    pub(crate) fn has_four(&self) -> bool {
        self.0[FOURS] != 0
    }

    #[inline(always)]
    pub(crate) fn has_double_three(&self) -> bool {
        self.0[DOUBLE_THREES] != 0
    }

    /// How many values [`threat_mask`](PatternSums::threat_mask) takes.
    pub(crate) const THREAT_MASKS: usize = 32;

    /// Which kinds of threat short of five the side can make, one bit each.
    #[inline(always)]
    pub(crate) fn threat_mask(&self) -> usize {
        let kinds = self.0[WINNING_FOURS..].iter();
        kinds.fold(0, |bits, &count| bits << 1 | usize::from(count != 0))
    }
}
