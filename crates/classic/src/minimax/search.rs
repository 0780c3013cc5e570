//! The recursion. Its short cuts change no value: the tests compare it with a plain one.

use std::cmp::Reverse;

use narabe_rules::{Move, Point, Position};

use super::{Branch, Report, moves};
use crate::Stopped;
use crate::wintable::Table;

/// More than any game is worth.
pub(super) const UNBOUNDED: i32 = i16::MAX as i32;

/// How much of the tree is left out. The move and its value are the same in each case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pruning {
    /// The plain recursion.
    None,
    /// Alpha-beta alone, with the moves in the order of the plain recursion.
    AlphaBeta,
    /// As the player plays: alpha-beta with likely moves first, and no search where the win table
    /// shows the value. Every move at the root gets its exact value.
    Full,
}

/// How a position got its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The move that led to it won.
    Won,
    /// The board is full.
    Drawn,
    /// The IQ allows no further ply.
    Horizon,
    /// There is no move to try.
    NoMove,
    /// Every move was tried.
    Searched,
    /// A move reached the bound, so the others were left out.
    Cut,
    /// The player to move has a win in one.
    WinsNext,
    /// Too few turns are left for a win that would matter.
    OutOfReach,
    /// A move gave the most that the turns left allow, so the others were left out.
    Unbeatable,
}

#[derive(Clone, Copy)]
pub(super) struct Options<'a> {
    pub(super) pruning: Pruning,
    /// If there are any, the only cells that either side may play, in reading order.
    pub(super) only: &'a [Point],
}

impl Options<'_> {
    pub(super) const PLAYER: Options<'static> = Options { pruning: Pruning::Full, only: &[] };
}

/// Watches a search. Bounds and values are for the player to move in the position at hand.
pub(super) trait Observer {
    /// The search has made a move, or with `None` it starts afresh at the root.
    fn enter(&mut self, _turn: Option<Move>, _floor: i32, _ceiling: i32) {}

    /// It has the value of the position that it last entered and has not left.
    fn leave(&mut self, _value: i32, _ending: Ending) {}

    /// Whether the search is to end, since the observer can take no more.
    fn is_full(&self) -> bool {
        false
    }
}

/// Nobody watches, and the calls compile to nothing.
impl Observer for () {}

pub(super) struct Search<'a, O> {
    /// The position. The table's counts spot wins quickly, and suggest what to try first.
    table: Table,
    options: Options<'a>,
    stop: &'a dyn Fn() -> bool,
    observer: &'a mut O,
    nodes: u64,
}

impl<'a, O: Observer> Search<'a, O> {
    pub(super) fn new(
        position: &Position,
        options: Options<'a>,
        stop: &'a dyn Fn() -> bool,
        observer: &'a mut O,
    ) -> Search<'a, O> {
        Search { table: Table::new(position), options, stop, observer, nodes: 0 }
    }

    /// Values every move `depth` plies deep, and chooses. Under [`Pruning::AlphaBeta`] only the
    /// chosen move's value is exact.
    pub(super) fn report(mut self, depth: u32) -> Result<Report, Stopped> {
        self.enter(None, -UNBOUNDED, UNBOUNDED);
        let prize = self.prize();
        let mut floor = -UNBOUNDED;
        let mut moves = Vec::new();
        for point in moves::by_preference(&self.table, self.options.only) {
            let value = self.value_of_move(point, depth, floor, UNBOUNDED)?;
            let ends_in = (value != 0).then(|| (prize - value.abs() + 1) as u32);
            moves.push(Branch { point, value, ends_in });
            if self.options.pruning == Pruning::AlphaBeta {
                floor = floor.max(value);
            }
        }
        // The sort is stable, so equal moves stay in their order of preference.
        sort_by_value(&mut moves);
        let Some(&Branch { point, value, .. }) = moves.first() else {
            self.leave(0, Ending::NoMove);
            return Ok(Report { depth, ..super::leaf(self.table.position()) });
        };
        self.leave(value, Ending::Searched);
        // The line only explains the choice, so it is found the quickest way, and is not counted.
        let Search { table, options, stop, nodes, .. } = self;
        let options = Options { pruning: Pruning::Full, ..options };
        let line = Search { table, options, stop, observer: &mut (), nodes }
            .expected_line(point, value, depth)?;
        Ok(Report { best: Some(point), score: value, line, depth, cut_short: false, nodes, moves })
    }

    /// What the position is worth to the player to move: as much as their best move.
    ///
    /// Alpha-beta pruning: the player can get `floor` by another route, and the opponent can hold
    /// them to `ceiling`. Outside those bounds the exact value cannot matter, and is not found.
    fn value(&mut self, depth: u32, floor: i32, ceiling: i32) -> Result<i32, Stopped> {
        if self.table.position().is_full() {
            return Ok(self.leave(0, Ending::Drawn));
        } else if depth == 0 {
            return Ok(self.leave(0, Ending::Horizon));
        }
        let (mut best, mut hope) = (-UNBOUNDED, UNBOUNDED);
        if self.options.pruning == Pruning::Full {
            if self.can_win_now() {
                return Ok(self.leave(self.prize(), Ending::WinsNext));
            }
            (best, hope) = self.range(depth);
            if best >= ceiling.min(hope) {
                return Ok(self.leave(best, Ending::OutOfReach));
            } else if hope <= floor {
                return Ok(self.leave(hope, Ending::OutOfReach));
            }
        }
        if (self.stop)() || self.observer.is_full() {
            return Err(Stopped);
        }

        let moves = moves::below_the_root(&self.table, self.options);
        if moves.is_empty() {
            return self.value_of_pass(depth, floor, ceiling);
        }
        for point in moves {
            if self.options.pruning != Pruning::None && best >= ceiling.min(hope) {
                let ending = if best >= ceiling { Ending::Cut } else { Ending::Unbeatable };
                return Ok(self.leave(best, ending));
            }
            best =
                best.max(self.value_of_move(point, depth, floor.max(best), ceiling.min(hope))?);
        }
        Ok(self.leave(best, Ending::Searched))
    }

    /// A winning move is worth the prize. After any other, one side's gain is the other's loss.
    fn value_of_move(
        &mut self,
        point: Point,
        depth: u32,
        floor: i32,
        ceiling: i32,
    ) -> Result<i32, Stopped> {
        self.enter(Some(Move::Place(point)), -ceiling, -floor);
        if self.wins(point) {
            return Ok(-self.leave(-self.prize(), Ending::Won));
        }
        self.table.place(point);
        let reply = self.value(depth - 1, -ceiling, -floor);
        self.table.take_back(point);
        Ok(-reply?)
    }

    /// A player whose every point is forbidden passes, or draws where the rule has no passing.
    fn value_of_pass(&mut self, depth: u32, floor: i32, ceiling: i32) -> Result<i32, Stopped> {
        if !self.table.position().rule().has_passes() || !self.options.only.is_empty() {
            return Ok(self.leave(0, Ending::NoMove));
        }
        self.enter(Some(Move::Pass), -ceiling, -floor);
        self.table.pass();
        let reply = self.value(depth - 1, -ceiling, -floor);
        self.table.pass();
        Ok(self.leave(-reply?, Ending::Searched))
    }

    fn enter(&mut self, turn: Option<Move>, floor: i32, ceiling: i32) {
        self.nodes += 1;
        self.observer.enter(turn, floor, ceiling);
    }

    fn leave(&mut self, value: i32, ending: Ending) -> i32 {
        self.observer.leave(value, ending);
        value
    }

    fn wins(&self, point: Point) -> bool {
        self.table.position().wins(point, self.table.position().to_move())
    }

    fn can_win_now(&self) -> bool {
        let position = self.table.position();
        match self.options.only {
            [] => self.table.can_win_now(position.to_move()),
            only => only.iter().any(|&point| position.is_empty(point) && self.wins(point)),
        }
    }

    /// What a win with the next stone is worth: `cells + 1 - stones`, with that stone counted.
    fn prize(&self) -> i32 {
        let position = self.table.position();
        (position.size().area() - position.stone_count()) as i32
    }

    /// The least and the most that a position with no win in one can be worth. A side cannot win
    /// if it lacks more stones than it has turns left.
    fn range(&self, depth: u32) -> (i32, i32) {
        let mover = self.table.position().to_move();
        let at_best = |lacking: Option<usize>, turns: u32| match lacking {
            Some(stones) if stones <= turns as usize => (self.prize() + 1 - stones as i32).max(0),
            _ => 0,
        };
        let own = self.table.stones_lacking(mover).map(|stones| stones.max(2));
        let theirs = self.table.stones_lacking(mover.opponent());
        (-at_best(theirs, depth / 2), at_best(own, depth.div_ceil(2)))
    }
}

impl Search<'_, ()> {
    /// Plays on from the chosen move, each side taking the first move that keeps the value.
    fn expected_line(
        mut self,
        first: Point,
        mut value: i32,
        depth: u32,
    ) -> Result<Vec<Point>, Stopped> {
        let mut line = vec![first];
        for depth in (1..depth).rev() {
            let last = line[line.len() - 1];
            if self.wins(last) {
                break;
            }
            self.table.place(last);
            value = -value;
            let Some(next) = self.first_move_worth(value, depth)? else { break };
            line.push(next);
        }
        Ok(line)
    }

    fn first_move_worth(&mut self, value: i32, depth: u32) -> Result<Option<Point>, Stopped> {
        for point in moves::by_preference(&self.table, self.options.only) {
            if self.value_of_move(point, depth, value - 1, value)? >= value {
                return Ok(Some(point));
            }
        }
        Ok(None)
    }
}

fn sort_by_value(moves: &mut [Branch]) {
    moves.sort_by_key(|branch| Reverse(branch.value));
}
