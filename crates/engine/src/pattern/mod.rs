//! What a stone would make on an empty point: a shape on each of its lines, and a threat on all
//! four together. Every table here is generated from the rules when a rule is first played.

mod combination;
mod half;
mod shape;
mod window;

use std::sync::OnceLock;

use narabe_rules::{PerSide, Rule, Side};

pub use combination::Threat;
pub(crate) use combination::{Combination, Combinations, Shapes};
use half::Half;
pub(crate) use shape::Shape;
use shape::ShapeTable;
pub(crate) use window::{Offsets, Window};

/// The tables of one rule.
pub(crate) struct Patterns {
    /// For the cells behind a point and those ahead of it: their part of the index into each
    /// side's [`ShapeTable`], Black's in the low 16 bits.
    halves: [[u32; Window::HALVES]; 2],
    shapes: PerSide<ShapeTable>,
    /// How far a stone changes the shapes of other points.
    reach: Offsets,
    pub(crate) combinations: PerSide<&'static Combinations>,
}

impl Patterns {
    pub(crate) fn of(rule: Rule) -> &'static Patterns {
        static TABLES: [OnceLock<Box<Patterns>>; Rule::ALL.len()] =
            [const { OnceLock::new() }; Rule::ALL.len()];
        TABLES[rule as usize].get_or_init(|| Box::new(Patterns::generate(rule)))
    }

    fn generate(rule: Rule) -> Patterns {
        // The fifth cell only tells an overline or a closed end from a five.
        let reach = if rule == Rule::Freestyle { 4 } else { 5 };
        let halves = [-1, 1].map(|sign| {
            std::array::from_fn(|cells| {
                let window = Window::from_half(cells, sign);
                let [black, white] = Side::BOTH.map(|side| {
                    let half = Half::read(window, sign, side, reach, rule);
                    ShapeTable::index_part(half, sign) as u32
                });
                black | white << 16
            })
        });
        Patterns {
            halves,
            shapes: PerSide::from_fn(|side| ShapeTable::generate(rule, side)),
            reach: Offsets::within(reach),
            combinations: PerSide::from_fn(|side| Combinations::of(rule, side)),
        }
    }

    #[inline(always)]
    fn index(&self, window: Window, side: Side) -> usize {
        let both = self.halves[0][window.behind()] | self.halves[1][window.ahead()];
        (both >> (16 * side as u32)) as usize
    }

    /// The shape that a stone of `side` makes in the middle of `window`.
    #[inline(always)]
    pub(crate) fn shape(&self, window: Window, side: Side) -> Shape {
        self.shapes[side].shape(self.index(window, side))
    }

    /// The cells where an enemy stone spoils that shape, if it is an open three or better: a five
    /// is then no five, an open four at most a four, a four no four, and a three no open three.
    #[inline]
    pub(crate) fn spoilers(&self, window: Window, side: Side) -> Offsets {
        self.shapes[side].spoilers(self.index(window, side))
    }

    /// The cells of a line whose shapes a stone can change.
    #[inline(always)]
    pub(crate) fn reach(&self) -> Offsets {
        self.reach
    }
}

#[cfg(test)]
mod tests;
