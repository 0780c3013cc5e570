//! Which moves are tried, and in what order.

use std::cmp::Reverse;

use narabe_rules::{Point, Position, Size};

use super::SMALL_BOARD;
use super::search::{Options, Pruning};
use crate::wintable::{self, Table};

/// On a large board, only cells within this many king's steps of a stone are tried.
const NEAR: usize = 2;

/// The order at the root, which breaks ties: on 3×3 the last in reading order, elsewhere
/// wintable's choice.
pub(super) fn by_preference(table: &Table, only: &[Point]) -> Vec<Point> {
    let mut moves = tried(table.position(), only);
    if super::ties_go_by_reading_order(table.position().variant()) {
        moves.reverse();
    } else {
        moves.sort_by_cached_key(|&point| Reverse(wintable::rank(wintable::cell(table, point))));
    }
    moves
}

/// The order below the root. The sooner a good move is tried, the more is pruned.
pub(super) fn below_the_root(table: &Table, options: Options<'_>) -> Vec<Point> {
    let position = table.position();
    let mover = position.to_move();
    let mut moves = tried(position, options.only);
    if options.pruning == Pruning::Full {
        moves.sort_by_cached_key(|&point| {
            Reverse(table.score(point, mover) + table.score(point, mover.opponent()))
        });
    } else if super::ties_go_by_reading_order(position.variant()) {
        moves.reverse();
    }
    moves
}

/// The moves that are tried, in reading order.
fn tried(position: &Position, only: &[Point]) -> Vec<Point> {
    let is_legal = |&point: &Point| position.foul(point, position.to_move()).is_none();
    if !only.is_empty() {
        return only.iter().copied().filter(|&it| position.is_empty(it) && is_legal(&it)).collect();
    } else if position.size().area() > SMALL_BOARD {
        let near: Vec<Point> = cells_near_stones(position).filter(is_legal).collect();
        if !near.is_empty() {
            return near;
        } else if position.stone_count() == 0 {
            return vec![position.size().centre()];
        }
    }
    position.legal_points().collect()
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
