//! The recursion. Its short cuts change no value: the tests compare it with a plain one.

use std::cmp::Reverse;

use narabe_rules::{Point, Position, Size};

use super::{Branch, Report, SMALL_BOARD};
use crate::Stopped;
use crate::wintable::{self, Table};

/// On a large board, only cells within this many king's steps of a stone are tried.
const NEAR: usize = 2;

/// More than any game is worth.
const UNBOUNDED: i32 = i32::MAX;

pub(super) struct Search<'a> {
    /// The position. The table's counts spot wins quickly, and suggest what to try first.
    table: Table,
    stop: &'a dyn Fn() -> bool,
}

impl<'a> Search<'a> {
    pub(super) fn new(position: &Position, stop: &'a dyn Fn() -> bool) -> Search<'a> {
        Search { table: Table::new(position), stop }
    }

    /// Values every move `depth` plies deep, and chooses.
    pub(super) fn report(mut self, depth: u32) -> Result<Report, Stopped> {
        let prize = self.prize();
        let mut moves = Vec::new();
        for point in self.moves_by_preference() {
            let value = self.value_of_move(point, depth, -UNBOUNDED, UNBOUNDED)?;
            let ends_in = (value != 0).then(|| (prize - value.abs() + 1) as u32);
            moves.push(Branch { point, value, ends_in });
        }
        // The sort is stable, so equal moves stay in their order of preference.
        moves.sort_by_key(|branch| Reverse(branch.value));
        let Some(&Branch { point, value, .. }) = moves.first() else {
            return Ok(Report { depth, ..super::leaf(self.table.position()) });
        };
        let line = self.expected_line(point, value, depth)?;
        Ok(Report { best: Some(point), score: value, line, depth, cut_short: false, moves })
    }

    /// What the position is worth to the player to move: as much as their best move.
    ///
    /// Alpha-beta pruning: the player can get `floor` by another route, and the opponent can hold
    /// them to `ceiling`. Outside those bounds the exact value cannot matter, and is not found.
    fn value(&mut self, depth: u32, floor: i32, ceiling: i32) -> Result<i32, Stopped> {
        if depth == 0 || self.table.position().is_full() {
            return Ok(0);
        }
        if self.table.can_win_now(self.table.position().to_move()) {
            return Ok(self.prize());
        }
        let (worst, hope) = self.range(depth);
        if worst >= ceiling.min(hope) {
            return Ok(worst);
        } else if hope <= floor {
            return Ok(hope);
        } else if (self.stop)() {
            return Err(Stopped);
        }

        let moves = self.likely_moves_first();
        if moves.is_empty() {
            return self.value_of_pass(depth, floor, ceiling);
        }
        let mut best = worst;
        for point in moves {
            best =
                best.max(self.value_of_move(point, depth, floor.max(best), ceiling.min(hope))?);
            if best >= ceiling.min(hope) {
                break;
            }
        }
        Ok(best)
    }

    /// A winning move is worth the prize. After any other, one side's gain is the other's loss.
    fn value_of_move(
        &mut self,
        point: Point,
        depth: u32,
        floor: i32,
        ceiling: i32,
    ) -> Result<i32, Stopped> {
        if self.wins(point) {
            return Ok(self.prize());
        }
        self.table.place(point);
        let reply = self.value(depth - 1, -ceiling, -floor);
        self.table.take_back(point);
        Ok(-reply?)
    }

    /// A player whose every point is forbidden passes, or draws where the rule has no passing.
    fn value_of_pass(&mut self, depth: u32, floor: i32, ceiling: i32) -> Result<i32, Stopped> {
        if !self.table.position().rule().has_passes() {
            return Ok(0);
        }
        self.table.pass();
        let reply = self.value(depth - 1, -ceiling, -floor);
        self.table.pass();
        Ok(-reply?)
    }

    fn wins(&self, point: Point) -> bool {
        self.table.position().wins(point, self.table.position().to_move())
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

    /// The moves that are tried, in reading order.
    fn moves(&self) -> Vec<Point> {
        let position = self.table.position();
        if position.size().area() > SMALL_BOARD {
            let is_legal = |&point: &Point| position.foul(point, position.to_move()).is_none();
            let near: Vec<Point> = cells_near_stones(position).filter(is_legal).collect();
            if !near.is_empty() {
                return near;
            } else if position.stone_count() == 0 {
                return vec![position.size().centre()];
            }
        }
        position.legal_points().collect()
    }

    /// The sooner a good move is tried, the more is pruned.
    fn likely_moves_first(&self) -> Vec<Point> {
        let mover = self.table.position().to_move();
        let mut moves = self.moves();
        moves.sort_by_cached_key(|&point| {
            Reverse(self.table.score(point, mover) + self.table.score(point, mover.opponent()))
        });
        moves
    }

    /// The order that breaks ties: on 3×3 the last in reading order, elsewhere wintable's choice.
    fn moves_by_preference(&self) -> Vec<Point> {
        let mut moves = self.moves();
        if super::ties_go_by_reading_order(self.table.position().variant()) {
            moves.reverse();
        } else {
            moves.sort_by_cached_key(|&p| Reverse(wintable::rank(wintable::cell(&self.table, p))));
        }
        moves
    }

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
        for point in self.moves_by_preference() {
            if self.value_of_move(point, depth, value - 1, value)? >= value {
                return Ok(Some(point));
            }
        }
        Ok(None)
    }
}

/// The empty cells within [`NEAR`] of a stone, in reading order.
fn cells_near_stones(position: &Position) -> impl Iterator<Item = Point> {
    // One word a row and one bit a column, with a margin of NEAR on every side.
    let mut near = [0_u32; Size::LONGEST + 2 * NEAR];
    for (stone, _) in position.stones() {
        for row in &mut near[stone.row()..=stone.row() + 2 * NEAR] {
            *row |= ((1 << (2 * NEAR + 1)) - 1) << stone.column();
        }
    }
    position.empty_points().filter(move |p| near[p.row() + NEAR] >> (p.column() + NEAR) & 1 != 0)
}
