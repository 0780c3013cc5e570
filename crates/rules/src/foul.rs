//! Forbidden points: renju's three fouls for Black, and omok's double three for both sides.

use std::fmt;

use crate::{Direction, Phrase, Phrased, Point, Position, Rule, Side, phrase};

/// Why a point is forbidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Foul {
    /// Six or more in a row: `XXX*XX`.
    Overline,
    /// Two fours at once, perhaps on one line: `X.X*X.X`.
    DoubleFour,
    /// Two threes at once, each of which can become a straight four.
    DoubleThree,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.phrase().fmt(f)
    }
}

impl Phrased for Foul {
    fn phrase(&self) -> Phrase {
        match self {
            Foul::Overline => phrase!("foul.overline", "overline"),
            Foul::DoubleFour => phrase!("foul.double-four", "double four"),
            Foul::DoubleThree => phrase!("foul.double-three", "double three"),
        }
    }
}

impl Position {
    /// The foul that `side` would commit on the empty `point`, if any. A win is never a foul.
    #[inline]
    pub fn foul(&self, point: Point, side: Side) -> Option<Foul> {
        if !self.rule().restricts(side) || !self.is_empty(point) {
            return None;
        }
        FoulChecker { position: self.clone(), side }.foul(point)
    }

    /// The forbidden points, in the order of their names: Black's in renju, whoever is to move,
    /// and those of the side to move in omok.
    pub fn forbidden_points(&self) -> Vec<(Point, Foul)> {
        let side = if self.rule() == Rule::Renju { Side::Black } else { self.to_move() };
        let mut fouls: Vec<_> = self
            .empty_points()
            .filter_map(|point| Some((point, self.foul(point, side)?)))
            .collect();
        fouls.sort_by_key(|&(point, _)| point);
        fouls
    }
}

/// Tries stones of one side on a copy of the board.
struct FoulChecker {
    position: Position,
    side: Side,
}

impl FoulChecker {
    fn foul(&mut self, point: Point) -> Option<Foul> {
        if self.position.wins(point, self.side) {
            return None;
        }
        self.with_stone(point, |checker| {
            let fours = Direction::ALL.map(|direction| checker.fours(point, direction));
            if checker.position.rule() == Rule::Renju {
                if Direction::ALL.into_iter().any(|direction| checker.run_len(point, direction) > 5)
                {
                    return Some(Foul::Overline);
                }
                if fours.iter().sum::<usize>() >= 2 {
                    return Some(Foul::DoubleFour);
                }
            }
            // A line with a four on it is not also a three.
            let lines = Direction::ALL.map(|direction| match fours[direction as usize] {
                0 => checker.straight_four_points(point, direction),
                _ => [None, None],
            });
            checker.has_two_real_threes(lines).then_some(Foul::DoubleThree)
        })
    }

    /// `lines` holds, for each line, the points that would turn it into a straight four.
    fn has_two_real_threes(&mut self, lines: [[Option<Point>; 2]; 4]) -> bool {
        // Counting the apparent threes first keeps the recursion for the few points that need it.
        let apparent = lines.iter().filter(|points| points.iter().any(Option::is_some));
        apparent.clone().count() >= 2
            && apparent
                .filter(|points| points.iter().flatten().any(|&point| self.can_extend_at(point)))
                .nth(1)
                .is_some()
    }

    /// A three is real if its straight four can be made with neither a five nor a foul.
    fn can_extend_at(&mut self, point: Point) -> bool {
        !self.position.wins(point, self.side) && self.foul(point).is_none()
    }

    /// The number of fours through the stone on `point` along one line. A straight four is one.
    fn fours(&self, point: Point, direction: Direction) -> usize {
        match self.five_points(point, direction) {
            2 if self.run_len(point, direction) == 4 => 1,
            count => count,
        }
    }

    /// How many points complete a five through the stone on `point` along one line.
    fn five_points(&self, point: Point, direction: Direction) -> usize {
        let ends = self.open_ends(point, direction).into_iter().flatten();
        ends.filter(|&end| self.position.wins_along(end, self.side, direction)).count()
    }

    /// The points that make a straight four through the stone on `point` along one line.
    fn straight_four_points(&mut self, point: Point, direction: Direction) -> [Option<Point>; 2] {
        self.open_ends(point, direction).map(|end| {
            end.filter(|&end| {
                self.run_len(end, direction) == 4
                    && self.with_stone(end, |checker| checker.five_points(end, direction) == 2)
            })
        })
    }

    /// The empty points just past the run through `point`: only they can lengthen it.
    fn open_ends(&self, point: Point, direction: Direction) -> [Option<Point>; 2] {
        let ends = self.position.run(point, self.side, direction).ends(&self.position);
        ends.map(|end| end.filter(|&end| self.position.is_empty(end)))
    }

    fn run_len(&self, point: Point, direction: Direction) -> usize {
        self.position.run(point, self.side, direction).len()
    }

    fn with_stone<T>(&mut self, point: Point, look: impl FnOnce(&mut FoulChecker) -> T) -> T {
        self.position.put(point, Some(self.side));
        let seen = look(self);
        self.position.put(point, None);
        seen
    }
}
