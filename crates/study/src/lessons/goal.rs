//! What a position of a lesson asks for.

use narabe_engine::Threat;
use narabe_engine::solve::ProofMethod;
use narabe_players::line_shapes;
use narabe_rules::{Foul, Phrase, Phrased, Point, Position, Side, phrase};

use crate::review::shapes::open_four;

/// A rule that a right answer meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    /// Make this shape. One that cannot be stopped is then played out to five.
    Make(Shape),
    /// Leave the other side no win by threats.
    Hold,
    /// Keep a forced win with each move, up to five.
    Win(ProofMethod),
    /// Point to where Black would commit this foul.
    Find(Foul),
    /// Say whether the marked point is a foul, and which.
    Name,
    /// Choose the side that wins by force.
    Winner,
    /// Choose this side, which the engine finds far ahead.
    Ahead(Side),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Five,
    Four,
    OpenFour,
    OpenThree,
    SplitThree,
    DoubleThree,
    FourThree,
    DoubleFour,
}

/// An answer that is not a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// The colour to take.
    Side(Side),
    /// The foul on the marked point, or none.
    Foul(Option<Foul>),
}

impl Goal {
    pub(super) fn choices(self) -> &'static [Choice] {
        match self {
            Goal::Winner | Goal::Ahead(_) => {
                &[Choice::Side(Side::Black), Choice::Side(Side::White)]
            }
            Goal::Name => &[
                Choice::Foul(None),
                Choice::Foul(Some(Foul::DoubleThree)),
                Choice::Foul(Some(Foul::DoubleFour)),
                Choice::Foul(Some(Foul::Overline)),
            ],
            _ => &[],
        }
    }

    pub(super) fn task(self, mover: Side, marked: &[Point]) -> Phrase {
        let other = named(mover.opponent());
        match self {
            Goal::Make(shape) if shape.is_decisive() => {
                phrase!("task.make-and-win", "Make {shape}, and then win.", shape)
            }
            Goal::Make(shape) => phrase!("task.make", "Make {shape}.", shape),
            Goal::Hold => phrase!("task.hold", "Stop {other} from winning.", other),
            Goal::Win(ProofMethod::Fours) => phrase!("task.fours", "Win by fours."),
            Goal::Win(_) => phrase!("task.threats", "Win by threats."),
            Goal::Find(foul) => {
                phrase!("task.find", "Point to Black's forbidden {foul}.", foul)
            }
            Goal::Name => phrase!("task.name", "May Black play on {marked}?", marked),
            Goal::Winner | Goal::Ahead(_) => {
                phrase!("task.side", "White moves next. Which colour do you take?")
            }
        }
    }
}

impl Shape {
    /// Whether one block cannot stop it.
    pub(super) fn is_decisive(self) -> bool {
        matches!(self, Shape::OpenFour | Shape::DoubleThree | Shape::FourThree | Shape::DoubleFour)
    }

    /// Whether the mover's stone on `point`, which makes `threat`, makes this.
    pub(super) fn is_made(self, position: &Position, point: Point, threat: Threat) -> bool {
        let is_three = matches!(
            threat,
            Threat::Three | Threat::ThreeTwo | Threat::DoubleThree | Threat::FourThree
        );
        let is_split = |row: &[Point; 2]| row[0].distance(row[1]) == 3;
        match self {
            Shape::Five => threat == Threat::Five,
            Shape::Four => threat >= Threat::Four,
            Shape::OpenFour => {
                threat >= Threat::OpenFour
                    && open_four(position, point, position.to_move()).is_some()
            }
            Shape::OpenThree => is_three,
            Shape::SplitThree => is_three && rows(position, point).iter().any(is_split),
            Shape::DoubleThree => threat == Threat::DoubleThree,
            Shape::FourThree => threat == Threat::FourThree,
            Shape::DoubleFour => threat == Threat::DoubleFour,
        }
    }
}

impl Phrased for Shape {
    fn phrase(&self) -> Phrase {
        match self {
            Shape::Five => phrase!("lesson.five", "five in a row"),
            Shape::Four => Threat::Four.phrase(),
            Shape::OpenFour => Threat::OpenFour.phrase(),
            Shape::OpenThree => Threat::Three.phrase(),
            Shape::SplitThree => phrase!("lesson.split-three", "a split three"),
            Shape::DoubleThree => Threat::DoubleThree.phrase(),
            Shape::FourThree => Threat::FourThree.phrase(),
            Shape::DoubleFour => Threat::DoubleFour.phrase(),
        }
    }
}

/// It is also what a person types for it.
impl Phrased for Choice {
    fn phrase(&self) -> Phrase {
        match self {
            Choice::Side(side) => side.phrase(),
            Choice::Foul(Some(foul)) => foul.phrase(),
            Choice::Foul(None) => phrase!("lesson.allowed", "allowed"),
        }
    }
}

/// A side as a name, with its capital.
pub(super) fn named(side: Side) -> Phrase {
    match side {
        Side::Black => phrase!("lesson.black", "Black"),
        Side::White => phrase!("lesson.white", "White"),
    }
}

/// The ends of each three and four that the mover's stone on `point` makes.
pub(super) fn rows(position: &Position, point: Point) -> Vec<[Point; 2]> {
    let shapes = line_shapes(position, point, position.to_move());
    let ends = |stones: &[Point]| {
        stones.iter().fold([point; 2], |[first, last], &it| [first.min(it), last.max(it)])
    };
    shapes.iter().filter(|it| it.threat >= Threat::Three).map(|it| ends(&it.stones)).collect()
}
