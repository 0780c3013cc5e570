//! What each side sees along one line through a cell. Each arrangement of stones is read once.

use narabe_rules::{Direction, PerSide, Point, Position, Side, Variant};

use super::cell_set::bits;
use super::shape::{MIDDLE, Shape, Strip};

/// How many readings are remembered, as a power of two.
const MEMORY_BITS: u32 = 13;

/// The cells within k steps of a cell along one line: a bit for each of Black's stones in the low
/// half, and for each of White's in the high half. A cell out of sight or off the board has both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Surroundings(u32);

impl Surroundings {
    pub(super) fn read(position: &Position, cell: Point, line: Direction) -> Surroundings {
        let reach = position.variant().connect() as isize;
        let mut seen = Surroundings(u32::MAX);
        for steps in (-reach..=reach).filter(|&steps| steps != 0) {
            let Some(point) = position.size().step(cell, line, steps) else { continue };
            for side in Side::BOTH.into_iter().filter(|&side| position.stone(point) != Some(side)) {
                seen = seen.toggled(steps, side);
            }
        }
        seen
    }

    /// With a stone of `side` added so many steps away, or taken from there.
    pub(super) fn toggled(self, steps: isize, side: Side) -> Surroundings {
        Surroundings(self.0 ^ 1 << (MIDDLE.wrapping_add_signed(steps) + 16 * side as usize))
    }

    /// The steps to each empty cell.
    pub(super) fn empty_cells(self) -> impl Iterator<Item = isize> {
        bits(self.empty().into()).map(|bit| bit as isize - MIDDLE as isize)
    }

    fn empty(self) -> u32 {
        !(self.0 | self.0 >> 16) & 0xffff
    }

    fn stones(self, side: Side) -> u32 {
        let half = |side: Side| self.0 >> (16 * side as usize) & 0xffff;
        half(side) & !half(side.opponent())
    }
}

/// What one side sees along one line through a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct View {
    pub(super) shape: Shape,
    /// These three count the line's two directions.
    pub(super) enemy_near: u8,
    pub(super) own_near: u8,
    pub(super) own_adjacent: u8,
    /// How many own stones are in sight.
    pub(super) company: u8,
}

/// Turns surroundings into views. What it remembers follows from the stones, so it cannot go stale.
pub(super) struct Reader {
    variant: Variant,
    is_bare: bool,
    /// No real surroundings are the default ones, which marks a free slot.
    memory: Vec<(Surroundings, PerSide<View>)>,
}

impl Reader {
    pub(super) fn new(variant: Variant, is_bare: bool) -> Reader {
        Reader { variant, is_bare, memory: vec![Default::default(); 1 << MEMORY_BITS] }
    }

    #[inline]
    pub(super) fn views(&mut self, seen: Surroundings) -> PerSide<View> {
        // Fibonacci hashing.
        let slot = (seen.0.wrapping_mul(0x9e37_79b9) >> (32 - MEMORY_BITS)) as usize;
        if self.memory[slot].0 != seen {
            self.memory[slot] = (seen, PerSide::from_fn(|side| self.read(seen, side)));
        }
        self.memory[slot].1
    }

    #[cold]
    fn read(&self, seen: Surroundings, side: Side) -> View {
        let (own, enemy) = (seen.stones(side), seen.stones(side.opponent()));
        let strip = Strip::new(own, enemy, seen.empty(), self.variant, side);
        let near = self.variant.connect() - 1;
        View {
            shape: if self.is_bare { strip.bare_shape() } else { strip.shape() },
            enemy_near: strip.enemy_within(near),
            own_near: strip.own_within(near),
            own_adjacent: strip.own_within(1),
            company: strip.company(),
        }
    }
}
