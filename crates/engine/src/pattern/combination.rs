//! The shapes on a point's four lines, taken together.

use std::fmt;
use std::sync::OnceLock;

use narabe_rules::{Phrase, Phrased, Rule, Side, phrase};

use super::{Shape, Shapes};

/// The most that a stone makes on its four lines together, from the least to the greatest.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    serde::Serialize,
    serde::Deserialize,
)]
#[non_exhaustive]
pub enum Threat {
    /// Nothing of the kinds below.
    #[default]
    None,
    /// An open two: `..XX..`
    Two,
    /// A three that can become a four, but no open one: `OXXX..`
    ClosedThree,
    /// Two lines with an open two or a closed three.
    DoubleTwo,
    /// An open three: `..XXX..` or `.XX.X.`
    Three,
    /// An open three, with an open two or a closed three on another line.
    ThreeTwo,
    /// Two open threes.
    DoubleThree,
    /// A four that one stone stops: `OXXXX.` or `XX.XX`
    Four,
    /// A four, with an open two or a closed three on another line.
    FourTwo,
    /// A four and an open three.
    FourThree,
    /// A four that no one stone stops: `.XXXX.`
    OpenFour,
    /// Two fours.
    DoubleFour,
    /// A win.
    Five,
}

impl Threat {
    /// In order, and filled up so that any four bits index it.
    const BY_NUMBER: [Threat; 16] = {
        use Threat::*;
        [
            None,
            Two,
            ClosedThree,
            DoubleTwo,
            Three,
            ThreeTwo,
            DoubleThree,
            Four,
            FourTwo,
            FourThree,
            OpenFour,
            DoubleFour,
            Five,
            Five,
            Five,
            Five,
        ]
    };
    pub(crate) const COUNT: usize = Threat::Five as usize + 1;

    fn of(shapes: Shapes) -> Threat {
        let has = |wanted| shapes.count(|shape| shape == wanted);
        let fours = has(Shape::Four);
        let threes = shapes.count(Shape::is_open_three);
        let lesser = has(Shape::ClosedThree) + shapes.count(Shape::is_open_two);
        match (fours, threes, lesser) {
            _ if has(Shape::Five) > 0 => Threat::Five,
            _ if has(Shape::TwoFours) > 0 || fours + has(Shape::OpenFour) > 1 => Threat::DoubleFour,
            _ if has(Shape::OpenFour) > 0 => Threat::OpenFour,
            (1.., 1.., _) => Threat::FourThree,
            (1.., 0, 1..) => Threat::FourTwo,
            (1.., 0, 0) => Threat::Four,
            (0, 2.., _) => Threat::DoubleThree,
            (0, 1, 1..) => Threat::ThreeTwo,
            (0, 1, 0) => Threat::Three,
            (0, 0, 2..) => Threat::DoubleTwo,
            (0, 0, 1) if has(Shape::ClosedThree) > 0 => Threat::ClosedThree,
            (0, 0, 1) => Threat::Two,
            (0, 0, 0) => Threat::None,
        }
    }
}

/// In players' words, to follow "makes": `a four-three`.
impl Phrased for Threat {
    fn phrase(&self) -> Phrase {
        match self {
            Threat::None => phrase!("threat.none", "no threat"),
            Threat::Two => phrase!("threat.two", "an open two"),
            Threat::ClosedThree => phrase!("threat.closed-three", "a closed three"),
            Threat::DoubleTwo => phrase!("threat.double-two", "two lines to build on"),
            Threat::Three => phrase!("threat.three", "an open three"),
            Threat::ThreeTwo => phrase!("threat.three-two", "an open three and a line to build on"),
            Threat::DoubleThree => phrase!("threat.double-three", "a double three"),
            Threat::Four => phrase!("threat.four", "a four"),
            Threat::FourTwo => phrase!("threat.four-two", "a four and a line to build on"),
            Threat::FourThree => phrase!("threat.four-three", "a four-three"),
            Threat::OpenFour => phrase!("threat.open-four", "an open four"),
            Threat::DoubleFour => phrase!("threat.double-four", "a double four"),
            Threat::Five => phrase!("threat.five", "five in a row"),
        }
    }
}

impl fmt::Display for Threat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.phrase().fmt(f)
    }
}

/// Four shapes in no order: their [`Threat`] in the top four bits, and a number that indexes the
/// fitted tables. The default is that of four dead lines, and stands for a taken point too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Combination(u16);

impl Combination {
    /// The ways to choose four of the fifteen shapes, with repeats.
    pub(crate) const COUNT: usize = 3060;
    /// The length of a table that [`index`](Combination::index) can index with no check.
    pub(crate) const CAPACITY: usize = 1 << 12;

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0) % Combination::CAPACITY
    }

    #[inline(always)]
    pub(crate) fn threat(self) -> Threat {
        Threat::BY_NUMBER[usize::from(self.0 >> 12)]
    }

    #[inline(always)]
    pub(crate) fn is_at_least(self, threat: Threat) -> bool {
        self.0 >= (threat as u16) << 12
    }

    /// The shapes of every combination, in the order of their numbers.
    pub(crate) fn all_shapes() -> impl Iterator<Item = [Shape; 4]> {
        let up_to = |last: Shape| Shape::ALL.into_iter().take(last as usize + 1);
        up_to(Shape::Five).flat_map(move |a| {
            up_to(a)
                .flat_map(move |b| up_to(b).flat_map(move |c| up_to(c).map(move |d| [a, b, c, d])))
        })
    }
}

/// The [`Combination`] of any four shapes.
pub(crate) struct Combinations {
    by_shapes: [Combination; 1 << 16],
    /// By index: whether it may be a foul, so that a side with forbidden points must check it in
    /// full.
    suspect: [bool; Combination::CAPACITY],
}

impl Combinations {
    pub(crate) fn of(rule: Rule, side: Side) -> &'static Combinations {
        static TABLES: [OnceLock<Box<Combinations>>; 2] = [const { OnceLock::new() }; 2];
        let renju_black = rule == Rule::Renju && side == Side::Black;
        TABLES[usize::from(renju_black)].get_or_init(|| Combinations::generate(renju_black))
    }

    fn generate(renju_black: bool) -> Box<Combinations> {
        let by_shapes = [Combination::default(); 1 << 16];
        let mut table =
            Box::new(Combinations { by_shapes, suspect: [false; Combination::CAPACITY] });
        for (number, four) in Combination::all_shapes().enumerate() {
            let shapes = Shapes::new(four);
            let wins = four.contains(&Shape::Five);
            let foul = renju_black && !wins && shapes.break_renju_rule();
            table.suspect[number] = foul || !wins && shapes.count(Shape::is_open_three) > 1;
            let threat = if foul { Threat::None } else { Threat::of(shapes) };
            for order in orders() {
                table.by_shapes[Shapes::new(order.map(|place| four[place])).index()] =
                    Combination((threat as u16) << 12 | number as u16);
            }
        }
        table
    }

    /// An overline or a double four of renju's Black is no threat. A double three keeps its name,
    /// for only the board can tell whether it is forbidden.
    #[inline(always)]
    pub(crate) fn combine(&self, shapes: Shapes) -> Combination {
        self.by_shapes[shapes.index()]
    }

    #[inline(always)]
    pub(crate) fn is_suspect(&self, combination: Combination) -> bool {
        self.suspect[combination.index()]
    }
}

/// The 24 orders of four things.
fn orders() -> impl Iterator<Item = [usize; 4]> {
    (0..24).map(|number| {
        let mut order = [0, 1, 2, 3];
        order.swap(3, number % 4);
        order.swap(2, number / 4 % 3);
        order.swap(1, number / 12);
        order
    })
}
