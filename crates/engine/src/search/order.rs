//! The order in which moves are tried: the policy's, nudged by what has worked in this search.

use narabe_rules::PerSide;

use super::{Depth, PLY, Tuning, ln};
use crate::board::{Board, Cell, CellSet, PerCell};
use crate::pattern::Threat;
use crate::simd::with_simd;
use crate::tables::TableWeights;

/// A move, and how much of a surprise it would be as the best one: −ln of its chance.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub(super) cell: Cell,
    pub(super) surprise: i32,
}

/// Which moves have caused cutoffs.
#[derive(Default)]
pub(super) struct History {
    /// For quiet moves and for threats, in the policy's units.
    merits: PerSide<PerCell<[i16; 2]>>,
    /// The move that last refuted a stone on each cell.
    counters: PerSide<PerCell<Option<Cell>>>,
}

impl History {
    const GREATEST_MERIT: i32 = 2 * TableWeights::PER_NAT;

    #[inline(always)]
    fn kind(board: &Board, cell: Cell) -> usize {
        usize::from(board.threat(cell, board.to_move()) >= Threat::Three)
    }

    /// Notes that `best` caused a cutoff after the moves in `tried` had not.
    pub(super) fn note_cutoff(
        &mut self,
        board: &Board,
        best: Cell,
        tried: &[Cell],
        depth: Depth,
        tuning: &Tuning,
    ) {
        let us = board.to_move();
        let gain =
            (tuning.history_per_ply * depth / (4 * PLY)).clamp(1, History::GREATEST_MERIT / 2);
        for (cell, change) in tried.iter().map(|&cell| (cell, -gain / 2)).chain([(best, gain)]) {
            let merit = &mut self.merits[us][cell][History::kind(board, cell)];
            *merit += (change - i32::from(*merit) * change.abs() / History::GREATEST_MERIT) as i16;
        }
        if let Some(last) = board.played(1) {
            self.counters[us][last] = Some(best);
        }
    }
}

/// The rated moves of one node. Few are ever asked for, so they are picked and not sorted.
pub(super) struct MoveList {
    /// A move's rating above its cell's number, so that ties fall alike on every machine.
    /// They are read in whole vectors, the last of which is filled up with `NO_MOVE`.
    keys: Vec<i32>,
    /// The key of the best move that has not been picked.
    next: i32,
    /// The rating of a move that would be certain.
    certain: i32,
}

const LANES: usize = 8;
const NO_MOVE: i32 = i32::MIN;

impl MoveList {
    pub(super) fn with_room(moves: usize) -> MoveList {
        MoveList { keys: Vec::with_capacity(moves + LANES), next: NO_MOVE, certain: 0 }
    }

    /// Rates the moves. `correct` adds the network's part to their keys.
    pub(super) fn fill(
        &mut self,
        board: &Board,
        cells: &CellSet,
        history: &History,
        tuning: &Tuning,
        correct: impl FnOnce(&mut [i32]),
    ) {
        with_simd(
            #[inline(always)]
            || {
                let (us, policy) = (board.to_move(), board.policy());
                let counter = board.played(1).and_then(|last| history.counters[us][last]);
                self.keys.clear();
                let count = cells.len();
                self.keys.resize(count.next_multiple_of(LANES), NO_MOVE);
                for (key, cell) in self.keys.iter_mut().zip(cells.iter()) {
                    let rating = policy(cell)
                        + i32::from(history.merits[us][cell][History::kind(board, cell)])
                        + i32::from(counter == Some(cell)) * tuning.counter_bonus;
                    *key = rating * Cell::CAPACITY as i32 + cell.index() as i32;
                }
                correct(&mut self.keys[..count]);
                self.next = self.best_below(i32::MAX);
                let best = MoveList::rating(self.next);
                let odds = |sum, key| sum + odds_against(best - MoveList::rating(key)) as i32;
                let total: i32 = self.fold_lanes(0, odds).into_iter().sum();
                self.certain = best + ln(total.max(1) as u32) - ln(EVEN_ODDS);
            },
        );
    }

    #[inline(always)]
    fn rating(key: i32) -> i32 {
        key >> Cell::CAPACITY.ilog2()
    }

    #[inline(always)]
    fn best_below(&self, bar: i32) -> i32 {
        let best = |best: i32, key| best.max(if key < bar { key } else { NO_MOVE });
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

impl Iterator for MoveList {
    type Item = Candidate;

    #[inline]
    fn next(&mut self) -> Option<Candidate> {
        let key = Some(self.next).filter(|&key| key != NO_MOVE)?;
        self.next = with_simd(
            #[inline(always)]
            || self.best_below(key),
        );
        let surprise = self.certain - MoveList::rating(key);
        Some(Candidate { cell: Cell::from_index(key as usize), surprise })
    }
}

const EVEN_ODDS: u32 = 1 << 16;

/// The odds of a move that is rated `gap` below the best one: e to the −gap, near enough.
#[inline(always)]
fn odds_against(gap: i32) -> u32 {
    // In 1/256 of a halving, with a straight line between whole halvings.
    let halvings = (gap.min(16 * TableWeights::PER_NAT) * 369 / TableWeights::PER_NAT) as u32;
    (EVEN_ODDS - (halvings % 256) * (EVEN_ODDS / 512)) >> (halvings / 256)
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
        let mut list = MoveList::with_room(0);
        list.fill(&board, &board.near_cells(), &History::default(), &Tuning::default(), |_| {});
        let moves: Vec<Candidate> = list.collect();

        assert_eq!(moves.len(), board.near_cells().iter().count());
        assert_eq!(moves.iter().map(|it| it.cell).collect::<CellSet>(), board.near_cells());
        assert!(moves.is_sorted_by_key(|it| it.surprise));
        let chance =
            |it: &Candidate| (-f64::from(it.surprise) / f64::from(TableWeights::PER_NAT)).exp();
        let sum: f64 = moves.iter().map(chance).sum();
        assert!((sum - 1.0).abs() < 0.08, "{sum}");
    }
}
