//! What a stone would make on an empty point: a shape on each of its lines, and a threat on all
//! four together. Every table here is generated from the rules when a rule is first played.

mod combination;
mod half;
mod pairs;
mod point;
mod shape;
mod window;

use std::sync::OnceLock;

use narabe_rules::{PerSide, Rule, Side};

pub use combination::Threat;
pub(crate) use combination::{Combination, Combinations};
use half::Half;
pub(crate) use pairs::PairTable;
pub(crate) use point::{PointShapes, ShapePair, Shapes};
pub(crate) use shape::Shape;
use shape::ShapeTable;
pub(crate) use window::{Offsets, Window};

/// The tables of one rule.
pub(crate) struct Patterns {
    /// For the cells behind a point and those ahead of it: their part of the index into each
    /// side's [`ShapeTable`], Black's in the low 16 bits.
    halves: [[u32; Window::HALVES]; 2],
    shapes: PerSide<ShapeTable>,
    pub(crate) pairs: Box<PairTable>,
    /// How many cells away a stone changes the shapes of other points.
    pub(crate) reach: i32,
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
        let shapes = PerSide::from_fn(|side| ShapeTable::generate(rule, side));
        let shape = |behind, ahead, side| shapes[side].shape(index_for(side, behind | ahead));
        Patterns {
            pairs: PairTable::generate(&halves, shape),
            halves,
            shapes,
            reach,
            combinations: PerSide::from_fn(|side| Combinations::of(rule, side)),
        }
    }

    #[inline(always)]
    fn index(&self, window: Window, side: Side) -> usize {
        index_for(side, self.halves[0][window.behind()] | self.halves[1][window.ahead()])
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
}

#[inline(always)]
fn index_for(side: Side, both: u32) -> usize {
    (both >> (16 * side as u32)) as usize
}

#[cfg(test)]
mod tests;
