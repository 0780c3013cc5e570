//! Move ordering: the policy's ratings, plus the history and counter-move heuristics.

use narabe_rules::PerSide;

use super::{Depth, PLY, Tuning, ln};
use crate::board::{Board, Cell, CellSet, PerCell};
use crate::pattern::Threat;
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
        usize::from(board.threat(cell, board.to_move()) >= Threat::Three)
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
}

const LANES: usize = 8;
const NO_MOVE: i32 = i32::MIN;

impl MovePicker {
    pub(super) fn with_capacity(moves: usize) -> MovePicker {
        MovePicker { keys: Vec::with_capacity(moves + LANES), next: NO_MOVE, log_sum_exp: 0 }
    }

    /// Rates the moves. `add_network_policy` adds the network's part to their keys.
    pub(super) fn fill(
        &mut self,
        board: &Board,
        cells: &CellSet,
        history: &History,
        tuning: &Tuning,
        add_network_policy: impl FnOnce(&mut [i32]),
    ) {
        with_simd(
            #[inline(always)]
            || {
                let us = board.to_move();
                let policy = board.policy();
                let counter = board.played(1).and_then(|last| history.counter_moves[us][last]);
                self.keys.clear();
                let count = cells.len();
                self.keys.resize(count.next_multiple_of(LANES), NO_MOVE);
                for (key, cell) in self.keys.iter_mut().zip(cells.iter()) {
                    let rating = policy(cell)
                        + i32::from(history.scores[us][cell][History::kind(board, cell)])
                        + i32::from(counter == Some(cell)) * tuning.counter_move_bonus;
                    *key = rating * Cell::CAPACITY as i32 + cell.index() as i32;
                }
                add_network_policy(&mut self.keys[..count]);
                self.next = self.best_below(i32::MAX);
                let best = MovePicker::rating(self.next);
                let odds = |sum, key| sum + exp_negative(best - MovePicker::rating(key)) as i32;
                let total: i32 = self.fold_lanes(0, odds).into_iter().sum();
                self.log_sum_exp = best + ln(total.max(1) as u32) - ln(FIXED_ONE);
            },
        );
    }

    #[inline(always)]
    fn rating(key: i32) -> i32 {
        key >> Cell::CAPACITY.ilog2()
    }

    #[inline(always)]
    fn best_below(&self, limit: i32) -> i32 {
        let best = |best: i32, key| best.max(if key < limit { key } else { NO_MOVE });
        self.fold_lanes(NO_MOVE, best).into_iter().fold(NO_MOVE, i32::max)
    }

    #[inline(always)]
    fn fold_lanes(&self, start: i32, step: impl Fn(i32, i32) -> i32) -> [i32; LANES] {
        let mut lanes = [start; LANES];
        for keys in self.keys.as_chunks::<LANES>().0 {
            for (lane, &key) in lanes.iter_mut().zip(keys) {
                *lane = step(*lane, key);
            }
        }
        lanes
    }
}

impl Iterator for MovePicker {
    type Item = RatedMove;

    #[inline]
    fn next(&mut self) -> Option<RatedMove> {
        let key = Some(self.next).filter(|&key| key != NO_MOVE)?;
        self.next = with_simd(
            #[inline(always)]
            || self.best_below(key),
        );
        let surprisal = self.log_sum_exp - MovePicker::rating(key);
        Some(RatedMove { cell: Cell::from_index(key as usize), surprisal })
    }
}

/// 1 in the fixed point of [`exp_negative`].
const FIXED_ONE: u32 = 1 << 16;

/// Approximates e to the −`gap`, where `gap` is in the policy's units and not negative.
#[inline(always)]
fn exp_negative(gap: i32) -> u32 {
    // In 1/256 of a halving, with a straight line between whole halvings.
    let halvings = gap.min(16 * TableWeights::PER_NAT) as u32 * 369 / TableWeights::PER_NAT as u32;
    (FIXED_ONE - (halvings % 256) * (FIXED_ONE / 512)) >> (halvings / 256)
}

#[cfg(test)]
mod tests {
    use narabe_rules::{Position, Variant, parse_points};

    use super::*;

    #[test]
    fn moves_come_once_each_from_the_likeliest_and_their_chances_add_up_to_one() {
        let [black, white] = ["h8 i9 g9", "h9 i8"].map(|text| parse_points(text).unwrap());
        let board =
            Board::new(&Position::with_stones(Variant::GOMOKU, &black, &white, None).unwrap());
        let mut list = MovePicker::with_capacity(0);
        list.fill(&board, &board.near_cells(), &History::default(), &Tuning::default(), |_| {});
        let moves: Vec<RatedMove> = list.collect();

        assert_eq!(moves.len(), board.near_cells().iter().count());
        assert_eq!(moves.iter().map(|it| it.cell).collect::<CellSet>(), board.near_cells());
        assert!(moves.is_sorted_by_key(|it| it.surprisal));
        let chance =
            |it: &RatedMove| (-f64::from(it.surprisal) / f64::from(TableWeights::PER_NAT)).exp();
        let sum: f64 = moves.iter().map(chance).sum();
        assert!((sum - 1.0).abs() < 0.08, "{sum}");
    }
}
