//! Half of a line, from a point outward, as it matters to one side.

use narabe_rules::{Rule, Side};

use super::Window;

/// The cells that a side can use on one side of a point: nothing past an enemy stone or the edge
/// matters. So 1,024 arrangements become 94, and the table of both halves fits the fastest cache.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Half {
    /// How many cells are free or the side's own, up to five.
    room: u32,
    /// The side's stones among them, the nearest in the lowest bit.
    stones: u32,
    /// Whether an enemy stone ends the room, under a rule where that differs from the edge.
    closed: bool,
}

impl Half {
    /// Every [`index`](Half::index) is below this.
    pub(super) const INDICES: usize = 128;

    /// Reads `reach` cells behind (`sign` −1) or ahead (1).
    pub(super) fn read(window: Window, sign: i32, side: Side, reach: i32, rule: Rule) -> Half {
        let mut half = Half { room: 0, stones: 0, closed: false };
        for cell in (1..=reach).map(|steps| window.at(sign * steps)) {
            if cell & Window::stone(side.opponent()) != 0 {
                half.closed = cell != Window::OFF_BOARD && rule.closed_row_is_spoilt();
                break;
            }
            half.stones |= u32::from(cell != 0) << half.room;
            half.room += 1;
        }
        half
    }

    /// Every half, each after all that one more stone of either colour can turn it into.
    pub(super) fn all() -> impl Iterator<Item = Half> + Clone {
        let reach = Window::REACH as u32;
        (0..=reach).flat_map(move |room| {
            let ends = [false, true].into_iter().filter(move |&closed| !closed || room < reach);
            ends.flat_map(move |closed| {
                (0..1 << room).rev().map(move |stones| Half { room, stones, closed })
            })
        })
    }

    pub(super) fn index(self) -> usize {
        (u32::from(self.closed) << 6 | 1 << self.room | self.stones) as usize
    }

    /// The side's stones that touch the point in an unbroken row.
    pub(super) fn run(self) -> u32 {
        self.stones.trailing_ones()
    }

    /// Whether an enemy stone closes that row.
    pub(super) fn run_is_closed(self) -> bool {
        self.closed && self.run() == self.room
    }

    /// The empty cells, by their distance from the point.
    pub(super) fn gaps(self) -> impl Iterator<Item = u32> + Clone {
        (1..=self.room).filter(move |steps| self.stones >> (steps - 1) & 1 == 0)
    }

    pub(super) fn with_own(self, steps: u32) -> Half {
        Half { stones: self.stones | 1 << (steps - 1), ..self }
    }

    pub(super) fn with_enemy(self, steps: u32, rule: Rule) -> Half {
        let room = steps - 1;
        Half { room, stones: self.stones & ((1 << room) - 1), closed: rule.closed_row_is_spoilt() }
    }
}
