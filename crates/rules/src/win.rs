//! Runs of stones, and which of them win.

use crate::{Direction, Point, Position, Side};

/// The unbroken row of one colour through a point, which counts as holding that colour.
#[derive(Clone, Copy)]
pub(crate) struct StoneRun {
    through: Point,
    direction: Direction,
    /// The steps from `through` to the run's two last stones.
    first: isize,
    last: isize,
}

impl StoneRun {
    pub(crate) fn len(self) -> usize {
        (self.last - self.first + 1) as usize
    }

    /// The points just past both ends; `None` is the edge.
    pub(crate) fn ends(self, position: &Position) -> [Option<Point>; 2] {
        [self.first - 1, self.last + 1]
            .map(|steps| position.size().step(self.through, self.direction, steps))
    }
}

impl Position {
    pub(crate) fn run(&self, through: Point, side: Side, direction: Direction) -> StoneRun {
        let reach = |sign: isize| {
            let mut steps = 0;
            while let Some(next) = self.size().step(through, direction, steps + sign)
                && self.has(side, next)
            {
                steps += sign;
            }
            steps
        };
        StoneRun { through, direction, first: reach(-1), last: reach(1) }
    }

    /// Whether a stone of `side` on `point` makes, or is in, a winning row along `direction`.
    pub fn wins_along(&self, point: Point, side: Side, direction: Direction) -> bool {
        let run = self.run(point, side, direction);
        let connect = self.variant().connect();
        if run.len() != connect {
            return run.len() > connect && self.rule().overline_wins(side);
        }
        let is_enemy = |end: &Option<Point>| end.is_some_and(|end| self.has(side.opponent(), end));
        !(self.rule().closed_row_is_spoilt() && run.ends(self).iter().all(is_enemy))
    }

    /// Whether a stone of `side` on `point` makes, or is in, a winning row.
    pub fn wins(&self, point: Point, side: Side) -> bool {
        Direction::ALL.into_iter().any(|direction| self.wins_along(point, side, direction))
    }

    /// The stones, from end to end, of a winning row that `side` makes or has through `point`.
    pub fn winning_row(&self, point: Point, side: Side) -> Option<Vec<Point>> {
        let direction = Direction::ALL.into_iter().find(|&d| self.wins_along(point, side, d))?;
        let run = self.run(point, side, direction);
        (run.first..=run.last).map(|steps| self.size().step(point, direction, steps)).collect()
    }

    /// Who has a winning row on the board, if either side has.
    pub fn winner(&self) -> Option<Side> {
        self.stones().find(|&(point, side)| self.wins(point, side)).map(|(_, side)| side)
    }

    /// A winning row that `side` has anywhere on the board.
    pub(crate) fn any_winning_row(&self, side: Side) -> Option<Vec<Point>> {
        let mut own = self.stones().filter(|&(_, owner)| owner == side);
        own.find_map(|(point, _)| self.winning_row(point, side))
    }
}
