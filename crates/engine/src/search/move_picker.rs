//! Move ordering: the policy's ratings, plus the history and counter-move heuristics.

use narabe_rules::PerSide;

use super::shortlist::Shortlist;
use super::{Depth, PLY, Tuning};
use crate::board::{Board, Cell, CellSet, PerCell};
use crate::fixed_point::{FIXED_ONE, exp_negative, ln};
use crate::simd::with_simd;
use crate::tables::TableWeights;

/// A move and its surprisal: −ln of the probability that it is the best.
#[derive(Clone, Copy, Debug)]
pub(super) struct RatedMove {
    pub(super) cell: Cell,
    pub(super) surprisal: i32,
}

/// The history and counter-move tables: which moves have caused beta cutoffs.
#[derive(Default)]
pub(super) struct History {
    /// For quiet moves and for threats, in the policy's units.
    scores: PerSide<PerCell<[i16; 2]>>,
    /// The move that last refuted a stone on each cell.
    counter_moves: PerSide<PerCell<Option<Cell>>>,
}

impl History {
    const MAX_SCORE: i32 = 2 * TableWeights::PER_NAT;

    #[inline(always)]
    fn kind(board: &Board, cell: Cell) -> usize {
        usize::from(board.attacks(board.to_move()).contains(cell))
    }

    /// Gives `best` a bonus for its cutoff, and the moves tried before it a malus. The change
    /// shrinks as a score nears its bound (history gravity).
    pub(super) fn update(
        &mut self,
        board: &Board,
        best: Cell,
        tried: &[Cell],
        depth: Depth,
        tuning: &Tuning,
    ) {
        let us = board.to_move();
        let gain = (tuning.history_per_ply * depth / (4 * PLY)).clamp(1, History::MAX_SCORE / 2);
        for (cell, change) in tried.iter().map(|&cell| (cell, -gain / 2)).chain([(best, gain)]) {
            let score = &mut self.scores[us][cell][History::kind(board, cell)];
            *score += (change - i32::from(*score) * change.abs() / History::MAX_SCORE) as i16;
        }
        if let Some(last) = board.played(1) {
            self.counter_moves[us][last] = Some(best);
        }
    }
}

/// The rated moves of one node. Few are ever asked for, so each is found by selection, with no
/// sort.
pub(super) struct MovePicker {
    /// A move's rating above its cell's number, so that ties fall alike on every machine.
    /// They are read in whole vectors, the last of which is filled up with `NO_MOVE`.
    keys: Vec<i32>,
    /// The key of the best move that has not been picked.
    next: i32,
    /// The logarithm of the softmax's denominator. A move's surprisal is this less its rating.
    log_sum_exp: i32,
    /// The moves that are not on the shortlist, which come last.
    unlisted: CellSet,
}

/// The surprisal of a move that is not on the shortlist.
const UNLISTED_SURPRISAL: i32 = 9 * TableWeights::PER_NAT;
const LANES: usize = 8;
const NO_MOVE: i32 = i32::MIN;

impl MovePicker {
    pub(super) fn with_capacity(moves: usize) -> MovePicker {
        MovePicker {
            keys: Vec::with_capacity(moves + LANES),
            next: NO_MOVE,
            log_sum_exp: 0,
            unlisted: CellSet::default(),
        }
    }

    /// Rates the moves. `add_policy` adds the policy's ratings to their keys.
    pub(super) fn fill(
        &mut self,
        board: &Board,
        cells: &CellSet,
        shortlist: Shortlist,
        history: &History,
        tuning: &Tuning,
        add_policy: impl FnOnce(&mut [i32]),
    ) {
        with_simd(
            #[inline(always)]
            || {
                let us = board.to_move();
                let counter = board.played(1).and_then(|last| history.counter_moves[us][last]);
                let listed = shortlist.of(board, cells);
                self.unlisted = cells.without(&listed);
                let count = listed.len();
                self.keys.clear();
                self.keys.resize(count.next_multiple_of(LANES), NO_MOVE);
                for (key, cell) in self.keys.iter_mut().zip(listed.iter()) {
                    let rating = i32::from(history.scores[us][cell][History::kind(board, cell)])
                        + i32::from(counter == Some(cell)) * tuning.counter_move_bonus;
                    *key = cell.index() as i32 + rating * Cell::CAPACITY as i32;
                }
                let listed = &mut self.keys[..count];
                add_policy(listed);
                self.next = listed.iter().copied().fold(NO_MOVE, i32::max);
                let best = MovePicker::rating(self.next);
                let odds = |&key: &i32| exp_negative(best - MovePicker::rating(key));
                let total: u32 = listed.iter().map(odds).sum();
                self.log_sum_exp = best + ln(total.max(1)) - ln(FIXED_ONE);
            },
        );
    }

    #[inline(always)]
    fn rating(key: i32) -> i32 {
        key >> Cell::CAPACITY.ilog2()
    }

    #[inline(always)]
    fn best_below(&self, limit: i32) -> i32 {
        let mut lanes = [NO_MOVE; LANES];
        for keys in self.keys.as_chunks::<LANES>().0 {
            for (lane, &key) in lanes.iter_mut().zip(keys) {
                *lane = (*lane).max(if key < limit { key } else { NO_MOVE });
            }
        }
        lanes.into_iter().fold(NO_MOVE, i32::max)
    }
}

impl Iterator for MovePicker {
    type Item = RatedMove;

    #[inline]
    fn next(&mut self) -> Option<RatedMove> {
        let key = self.next;
        if key == NO_MOVE {
            let cell = self.unlisted.iter().next()?;
            self.unlisted.flip(cell);
            return Some(RatedMove { cell, surprisal: UNLISTED_SURPRISAL });
        }
        self.next = with_simd(
            #[inline(always)]
            || self.best_below(key),
        );
        let surprisal = self.log_sum_exp - MovePicker::rating(key);
        Some(RatedMove { cell: Cell::from_index(key as usize), surprisal })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use narabe_rules::{Position, Side, Variant, parse_points};

    use super::*;
    use crate::pattern::Threat;

    fn picked(black: &str, white: &str, shortlist: Shortlist) -> (Board, Vec<RatedMove>) {
        let [black, white] = [black, white].map(|text| parse_points(text).unwrap());
        let board =
            Board::new(&Position::with_stones(Variant::GOMOKU, &black, &white, None).unwrap());
        let mut list = MovePicker::with_capacity(0);
        let cells = board.near_cells();
        list.fill(&board, &cells, shortlist, &History::default(), &Tuning::default(), |keys| {
            let rating = board.policy();
            for key in keys {
                *key += rating(Cell::from_index(*key as usize)) * Cell::CAPACITY as i32;
            }
        });
        (board, list.collect())
    }

    #[test]
    fn moves_come_once_each_from_the_likeliest_and_their_chances_add_up_to_one() {
        for shortlist in [Shortlist::All, Shortlist::Purposeful, Shortlist::Strict] {
            let (board, moves) = picked("h8 i9 g9", "h9 i8", shortlist);
            assert_eq!(moves.len(), board.near_cells().iter().count());
            assert_eq!(moves.iter().map(|it| it.cell).collect::<CellSet>(), board.near_cells());
            assert!(moves.is_sorted_by_key(|it| it.surprisal));
            let nats = |it: &RatedMove| f64::from(it.surprisal) / f64::from(TableWeights::PER_NAT);
            let sum: f64 = moves.iter().map(|it| (-nats(it)).exp()).sum();
            assert!((sum - 1.0).abs() < 0.08, "{sum}");
        }
    }

    #[test]
    fn idle_moves_are_not_rated_unless_few_others_are_left() {
        let idle_surprisals = |black, white, shortlist| {
            let (board, moves) = picked(black, white, shortlist);
            let is_idle = |it: &&RatedMove| {
                Side::BOTH.into_iter().all(|side| board.threat(it.cell, side) == Threat::None)
            };
            HashSet::<i32>::from_iter(moves.iter().filter(is_idle).map(|it| it.surprisal)).len()
        };
        assert!(idle_surprisals("h8 i9 g9", "h9 i8", Shortlist::All) > 1);
        assert_eq!(idle_surprisals("h8 i9 g9", "h9 i8", Shortlist::Purposeful), 1);
        assert!(idle_surprisals("c3", "", Shortlist::Strict) > 1);
    }
}
