//! The shape that a stone makes on one line, derived from the rule's definition of a win.

use narabe_rules::{Rule, Side};

use super::{Half, Offsets};

/// What a stone is part of on one line. Each shape is one stone short of a better one, so gapped
/// shapes and each rule's oddities need no cases of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shape {
    /// No five can come of it: `O.XXXO`.
    Dead,
    /// Six or more, for renju's Black.
    Overline,
    /// `OX....`
    ClosedOne,
    /// `O..X..O` and anything wider.
    One,
    /// `OXX...`
    ClosedTwo,
    /// One or two cells make it an open three: `.X..X.`
    Two,
    /// Three do: `..X.X..`
    WideTwo,
    /// Four do: `...XX...`
    WidestTwo,
    /// It can become a four, but no open one: `OXXX..`
    ClosedThree,
    /// One cell makes it an open four: `.XX.X.`
    Three,
    /// Two do: `..XXX..`
    WideThree,
    /// One stone short of five, which one enemy stone can stop: `OXXXX.`, `XX.XX`
    Four,
    /// No one stone stops it: `.XXXX.`
    OpenFour,
    /// The same, but as two fours: `X.XXX.X`
    TwoFours,
    /// A win.
    Five,
}

impl Shape {
    pub(crate) const ALL: [Shape; 15] = {
        use Shape::*;
        [
            Dead,
            Overline,
            ClosedOne,
            One,
            ClosedTwo,
            Two,
            WideTwo,
            WidestTwo,
            ClosedThree,
            Three,
            WideThree,
            Four,
            OpenFour,
            TwoFours,
            Five,
        ]
    };

    #[inline]
    pub(crate) fn is_open_three(self) -> bool {
        matches!(self, Shape::Three | Shape::WideThree)
    }

    #[inline]
    pub(crate) fn is_open_two(self) -> bool {
        matches!(self, Shape::Two | Shape::WideTwo | Shape::WidestTwo)
    }

    /// The least shape that is the same threat, if this is one.
    fn threat_floor(self) -> Option<Shape> {
        match self {
            Shape::Three | Shape::WideThree => Some(Shape::Three),
            Shape::OpenFour | Shape::TwoFours => Some(Shape::OpenFour),
            Shape::Four | Shape::Five => Some(self),
            _ => None,
        }
    }
}

const LINES: usize = Half::INDICES * Half::INDICES;

/// The shape of every line, for one side under one rule.
pub(super) struct ShapeTable {
    shapes: [Shape; LINES],
    spoilers: Box<[Offsets]>,
}

impl ShapeTable {
    pub(super) fn generate(rule: Rule, side: Side) -> ShapeTable {
        let spoilers = vec![Offsets::default(); LINES].into();
        let mut table = ShapeTable { shapes: [Shape::Dead; LINES], spoilers };
        for behind in Half::all() {
            for ahead in Half::all() {
                let line = StoneLine { behind, ahead, rule, side };
                let shape = table.classify(line);
                table.shapes[line.index()] = shape;
                if let Some(floor) = shape.threat_floor() {
                    let spoils = |&gap: &i32| table.known(line.with_enemy(gap)) < floor;
                    table.spoilers[line.index()] = line.gaps().filter(spoils).collect();
                }
            }
        }
        table
    }

    /// A line's index is the sum of this for its two halves.
    pub(super) fn index_part(half: Half, sign: i32) -> usize {
        half.index() * if sign < 0 { Half::INDICES } else { 1 }
    }

    #[inline(always)]
    pub(super) fn shape(&self, index: usize) -> Shape {
        self.shapes[index % LINES]
    }

    #[inline]
    pub(super) fn spoilers(&self, index: usize) -> Offsets {
        self.spoilers[index % LINES]
    }

    fn known(&self, line: StoneLine) -> Shape {
        self.shapes[line.index()]
    }

    /// Dynamic programming: in the order of [`Half::all`], every line with one more stone is known
    /// already.
    fn classify(&self, line: StoneLine) -> Shape {
        let StoneLine { behind, ahead, rule, side } = line;
        let renju_black = rule == Rule::Renju && side == Side::Black;
        let run = behind.run() + 1 + ahead.run();
        match run {
            5 if !(behind.run_is_closed() && ahead.run_is_closed()) => return Shape::Five,
            6.. if rule.overline_wins(side) => return Shape::Five,
            6.. if renju_black => return Shape::Overline,
            5.. => return Shape::Dead,
            _ => {}
        }

        let mut ways = [0; Shape::ALL.len()];
        for gap in line.gaps() {
            ways[self.known(line.with_own(gap)) as usize] += 1;
        }
        let to = |shapes: &[Shape]| shapes.iter().map(|&shape| ways[shape as usize]).sum::<u32>();
        if to(&[Shape::Five]) > 0 {
            let stoppable = line.gaps().any(|gap| self.known(line.with_enemy(gap)) < Shape::Four);
            return match run {
                _ if stoppable => Shape::Four,
                4 => Shape::OpenFour,
                _ => Shape::TwoFours,
            };
        }
        let two_fours = if renju_black { 0 } else { to(&[Shape::TwoFours]) };
        match to(&[Shape::OpenFour]) + two_fours {
            2.. => Shape::WideThree,
            1 => Shape::Three,
            0 if to(&[Shape::Four, Shape::TwoFours]) > 0 => Shape::ClosedThree,
            0 => match to(&[Shape::Three, Shape::WideThree]) {
                4.. => Shape::WidestTwo,
                3 => Shape::WideTwo,
                1 | 2 => Shape::Two,
                0 if to(&[Shape::ClosedThree]) > 0 => Shape::ClosedTwo,
                0 if to(&[Shape::Two, Shape::WideTwo, Shape::WidestTwo]) > 0 => Shape::One,
                0 if to(&[Shape::ClosedTwo]) > 0 => Shape::ClosedOne,
                0 => Shape::Dead,
            },
        }
    }
}

/// A stone of `side`, and the two halves of its line.
#[derive(Clone, Copy)]
struct StoneLine {
    behind: Half,
    ahead: Half,
    rule: Rule,
    side: Side,
}

impl StoneLine {
    fn index(self) -> usize {
        ShapeTable::index_part(self.behind, -1) + ShapeTable::index_part(self.ahead, 1)
    }

    /// The offsets of the empty cells.
    fn gaps(self) -> impl Iterator<Item = i32> {
        let behind = self.behind.gaps().map(|steps| -(steps as i32));
        behind.chain(self.ahead.gaps().map(|steps| steps as i32))
    }

    fn with_own(self, gap: i32) -> StoneLine {
        self.changed(gap, Half::with_own)
    }

    fn with_enemy(self, gap: i32) -> StoneLine {
        self.changed(gap, |half, steps| half.with_enemy(steps, self.rule))
    }

    fn changed(mut self, gap: i32, change: impl Fn(Half, u32) -> Half) -> StoneLine {
        let half = if gap < 0 { &mut self.behind } else { &mut self.ahead };
        *half = change(*half, gap.unsigned_abs());
        self
    }
}
