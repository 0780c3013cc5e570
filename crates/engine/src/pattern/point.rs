//! The shapes on a point's four lines.

use narabe_rules::{Direction, PerSide, Side};

use super::Shape;

/// The shapes that both sides would make on one line: 16 times Black's number, plus White's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ShapePair(u8);

const _: () = assert!(Shape::ALL.len() < 16);

impl ShapePair {
    /// Every [`index`](ShapePair::index) is below this, and none is the last number.
    pub(crate) const CAPACITY: usize = 256;

    pub(crate) fn new(shapes: PerSide<Shape>) -> ShapePair {
        ShapePair((shapes[Side::Black] as u8) << 4 | shapes[Side::White] as u8)
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// What either side's stone would make on a point, by direction. On a taken point, and off the
/// board, all is dead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(4))]
pub(crate) struct PointShapes(pub(crate) [ShapePair; 4]);

impl PointShapes {
    #[inline(always)]
    fn bits(self) -> u32 {
        let [a, b, c, d] = self.0;
        u32::from_le_bytes([a.0, b.0, c.0, d.0])
    }

    #[inline(always)]
    pub(crate) fn of(self, side: Side) -> Shapes {
        Shapes(self.bits() >> (4 * side.opponent() as u32) & 0x0f0f_0f0f)
    }

    /// With another pair on the line that has this place in `Direction::ALL`.
    #[inline(always)]
    pub(crate) fn with(self, line: usize, pair: ShapePair) -> PointShapes {
        let bits = self.bits() & !(0xff << (8 * line)) | u32::from(pair.0) << (8 * line);
        PointShapes(bits.to_le_bytes().map(ShapePair))
    }

    /// One bit for each of the eight shapes that is at least `least`.
    #[inline(always)]
    pub(crate) fn at_least(self, least: Shape) -> u32 {
        const ONES: u32 = 0x1111_1111;
        let (bits, least) = (self.bits(), least as u32);
        let carries = (bits & (7 * ONES)) + (8 - least % 8) * ONES;
        (if least < 8 { carries | bits } else { carries & bits }) & (8 * ONES)
    }
}

/// One side's [`Shape`] for each direction, a byte each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shapes(u32);

impl Shapes {
    pub(crate) fn new(shapes: [Shape; 4]) -> Shapes {
        Shapes(u32::from_le_bytes(shapes.map(|shape| shape as u8)))
    }

    /// A number of 16 bits that no other shapes have. The product packs the four into its top.
    #[inline(always)]
    pub(super) fn index(self) -> usize {
        (self.0.wrapping_mul(0x1_0010) >> 16) as usize
    }

    #[inline]
    pub(crate) fn along(self, direction: Direction) -> Shape {
        let number = usize::from((self.0 >> (8 * direction as u32)) as u8);
        Shape::ALL[number.min(Shape::Five as usize)]
    }

    #[inline]
    pub(crate) fn all(self) -> [Shape; 4] {
        Direction::ALL.map(|direction| self.along(direction))
    }

    #[inline]
    pub(crate) fn count(self, counts: impl Fn(Shape) -> bool) -> usize {
        self.all().into_iter().filter(|&shape| counts(shape)).count()
    }

    /// Whether these are an overline or two fours, which renju forbids Black whatever else is near.
    #[inline]
    pub(crate) fn break_renju_rule(self) -> bool {
        self.count(|shape| matches!(shape, Shape::Overline | Shape::TwoFours)) > 0
            || self.count(|shape| shape >= Shape::Four) > 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_side_gets_its_own_shapes_back_and_they_are_counted_by_rank() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let lines = [(); 4].map(|_| PerSide::from_fn(|_| random.choice(Shape::ALL).unwrap()));
            let point = PointShapes(lines.map(ShapePair::new));
            for side in Side::BOTH {
                assert_eq!(point.of(side).all(), lines.map(|line| line[side]));
            }
            for least in Shape::ALL {
                let counts = Side::BOTH.map(|side| point.of(side).count(|it| it >= least));
                assert_eq!(point.at_least(least).count_ones() as usize, counts.iter().sum());
            }
        }
    }
}
