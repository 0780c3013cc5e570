//! The order in which moves are tried: the policy's, nudged by what has worked in this search.

use narabe_rules::PerSide;

use super::{Depth, PLY, Tuning, ln};
use crate::board::{Board, Cell, CellSet, PerCell};
use crate::pattern::Threat;
use crate::tables::Weights;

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
    const GREATEST_MERIT: i32 = 2 * Weights::PER_NAT;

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
    keys: Vec<i32>,
    /// The key of the move that was picked last.
    last: i32,
    /// The rating of a move that would be certain.
    certain: i32,
}

impl MoveList {
    pub(super) fn with_room(moves: usize) -> MoveList {
        MoveList { keys: Vec::with_capacity(moves), last: 0, certain: 0 }
    }

    #[inline]
    pub(super) fn fill(
        &mut self,
        board: &Board,
        cells: &CellSet,
        history: &History,
        tuning: &Tuning,
    ) {
        let (us, policy) = (board.to_move(), board.policy());
        let counter = board.played(1).and_then(|last| history.counters[us][last]);
        self.keys.clear();
        self.keys.extend(cells.iter().map(|cell| {
            let rating = policy(cell)
                + i32::from(history.merits[us][cell][History::kind(board, cell)])
                + i32::from(counter == Some(cell)) * tuning.counter_bonus;
            rating * Cell::ROOM as i32 + cell.number() as i32
        }));
        self.last = i32::MAX;

        let best = MoveList::rating(self.best_left());
        let odds = self.keys.iter().map(|&key| odds_against(best - MoveList::rating(key)));
        self.certain = best + ln(odds.sum::<u32>().max(1)) - ln(EVEN_ODDS);
    }

    #[inline(always)]
    fn rating(key: i32) -> i32 {
        key >> Cell::ROOM.ilog2()
    }

    #[inline(always)]
    fn best_left(&self) -> i32 {
        let left = self.keys.iter().map(|&key| if key < self.last { key } else { i32::MIN });
        left.fold(i32::MIN, i32::max)
    }
}

impl Iterator for MoveList {
    type Item = Candidate;

    #[inline]
    fn next(&mut self) -> Option<Candidate> {
        self.last = self.best_left();
        (self.last != i32::MIN).then(|| Candidate {
            cell: Cell::from_number(self.last as usize),
            surprise: self.certain - MoveList::rating(self.last),
        })
    }
}

const EVEN_ODDS: u32 = 1 << 16;

/// The odds of a move that is rated `gap` below the best one: e to the −gap, near enough.
#[inline(always)]
fn odds_against(gap: i32) -> u32 {
    // In 1/256 of a halving, with a straight line between whole halvings.
    let halvings = (gap.min(16 * Weights::PER_NAT) * 369 / Weights::PER_NAT) as u32;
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
        list.fill(&board, &board.near_cells(), &History::default(), &Tuning::default());
        let moves: Vec<Candidate> = list.collect();

        assert_eq!(moves.len(), board.near_cells().iter().count());
        assert_eq!(moves.iter().map(|it| it.cell).collect::<CellSet>(), board.near_cells());
        assert!(moves.is_sorted_by_key(|it| it.surprise));
        let chance = |it: &Candidate| (-f64::from(it.surprise) / f64::from(Weights::PER_NAT)).exp();
        let sum: f64 = moves.iter().map(chance).sum();
        assert!((sum - 1.0).abs() < 0.08, "{sum}");
    }
}
