//! The network's input features: what lies on one line within four cells of an empty point.

use narabe_rules::Side;

use crate::pattern::Window;

/// How many cells count on either side of the point.
pub(crate) const REACH: i32 = 4;
/// The ways to fill up to four cells before the edge with nothing, black or white.
const HALVES: usize = 1 + 3 + 9 + 27 + 81;
/// Every [`index`] is below this.
pub(crate) const CAPACITY: usize = (HALVES * HALVES).next_power_of_two();
/// The lines that differ other than by being mirrored.
pub(crate) const ROWS: usize = HALVES * (HALVES + 1) / 2;

/// Four cells from the point outward, as a [`Window`] has them. Those past the edge are off the
/// board.
type HalfLine = [u8; REACH as usize];
const OFF_BOARD: u8 = Window::OFF_BOARD as u8;

const fn half_index(half: HalfLine) -> usize {
    let mut index = 0;
    let mut weight = 1;
    let mut place = 0;
    while place < half.len() && half[place] != OFF_BOARD {
        index += weight * (half[place] as usize + 1);
        weight *= 3;
        place += 1;
    }
    index
}

const fn half_from_bits(bits: usize) -> HalfLine {
    [bits as u8 & 3, (bits >> 2) as u8 & 3, (bits >> 4) as u8 & 3, (bits >> 6) as u8 & 3]
}

/// The feature index of the line in the middle of `window`.
#[inline(always)]
pub(crate) fn index(window: Window) -> usize {
    /// For the bits behind the point, where the nearest cell is the highest, and for those ahead.
    static PARTS: [[u16; 256]; 2] = {
        let mut parts = [[0; 256]; 2];
        let mut bits = 0;
        while bits < 256 {
            let [a, b, c, d] = half_from_bits(bits);
            parts[0][bits] = (half_index([d, c, b, a]) * HALVES) as u16;
            parts[1][bits] = half_index([a, b, c, d]) as u16;
            bits += 1;
        }
        parts
    };
    usize::from(PARTS[0][window.behind() >> 2] + PARTS[1][window.ahead() % 256]) % CAPACITY
}

/// What lies behind a point, and ahead of it.
#[derive(Clone, Copy)]
pub(crate) struct LineFeature(pub(crate) [HalfLine; 2]);

impl LineFeature {
    pub(crate) fn index(self) -> usize {
        half_index(self.0[0]) * HALVES + half_index(self.0[1])
    }

    #[cfg(feature = "training")]
    pub(crate) fn has_stone(self) -> bool {
        self.0.as_flattened().iter().any(|&cell| cell != 0 && cell != OFF_BOARD)
    }

    /// The line's row of weights in the perspective of `side`. Mirror images share one.
    pub(crate) fn row(self, side: Side) -> usize {
        let as_black =
            |cell: u8| if side == Side::White { [0, 2, 1, 3][usize::from(cell)] } else { cell };
        let [behind, ahead] = self.0.map(|half| half_index(half.map(as_black)));
        behind.max(ahead) * (behind.max(ahead) + 1) / 2 + behind.min(ahead)
    }
}

pub(crate) fn all() -> impl Iterator<Item = LineFeature> {
    let ends_at_edge = |half: &HalfLine| half.is_sorted_by_key(|&cell| cell == OFF_BOARD);
    let halves = (0..256).map(half_from_bits).filter(ends_at_edge);
    halves
        .clone()
        .flat_map(move |behind| halves.clone().map(move |ahead| LineFeature([behind, ahead])))
}
