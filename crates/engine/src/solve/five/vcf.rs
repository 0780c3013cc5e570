//! Victory by continuous fours (VCF), by depth-first search.

use std::cmp::Reverse;

use narabe_rules::Direction;

use super::{Breadth, ForcedWin, WinLength, after, blocks, five_cell, one_less, zone};
use crate::board::{Board, Cell, CellSet};
use crate::pattern::{Shape, Threat};
use crate::solve::budget::{Budget, OutOfBudget};
use crate::solve::table::ProofTable;

/// The fours that one search by [`Breadth::Narrow`] may try.
const NARROW_FOURS: u32 = 300;

/// The search, and what it remembers from one call to the next.
pub(super) struct VcfSearch {
    /// The length within which a position has no win, by [`Breadth::Full`].
    failures: ProofTable<WinLength>,
    /// The moves yet to be tried, at every node of the line.
    stack: Vec<Cell>,
    breadth: Breadth,
    /// The fours that a search by [`Breadth::Narrow`] may still try.
    narrow_fours_left: u32,
    /// The relevance zone, if it is wanted: the cells that could break the win. It is gathered
    /// while the search unwinds from a win.
    zone: Option<CellSet>,
}

impl VcfSearch {
    pub(super) fn new(bytes: usize) -> VcfSearch {
        let failures = ProofTable::new(bytes);
        let stack = Vec::new();
        VcfSearch { failures, stack, breadth: Breadth::Full, narrow_fours_left: 0, zone: None }
    }

    /// A win for the side to move within `limit` moves.
    pub(super) fn win(
        &mut self,
        board: &mut Board,
        breadth: Breadth,
        limit: WinLength,
        budget: &mut Budget,
    ) -> Result<Option<ForcedWin>, OutOfBudget> {
        self.stack.clear();
        self.breadth = Breadth::Narrow;
        self.narrow_fours_left = NARROW_FOURS;
        let narrow = self.attack(board, limit, None, budget)?;
        if narrow.is_some() || breadth == Breadth::Narrow {
            return Ok(narrow);
        }
        self.breadth = Breadth::Full;
        self.attack(board, limit, None, budget)
    }

    /// The win that the waiting side threatens: its length, and every legal move that might stop
    /// it.
    pub(super) fn threat(
        &mut self,
        board: &mut Board,
        breadth: Breadth,
        limit: WinLength,
        budget: &mut Budget,
    ) -> Result<Option<(WinLength, Vec<Cell>)>, OutOfBudget> {
        let defender = board.to_move();
        self.zone = Some(*board.fours(defender));
        let win = after(board, None, |board| self.win(board, breadth, limit, budget));
        let zone = self.zone.take().unwrap_or_default();
        let is_legal = |&cell: &Cell| !board.is_foul(cell, defender);
        Ok(win?.map(|win| (win.moves, zone.iter().filter(is_legal).collect())))
    }

    /// `last` is the attacker's previous four.
    fn attack(
        &mut self,
        board: &mut Board,
        limit: WinLength,
        last: Option<Cell>,
        budget: &mut Budget,
    ) -> Result<Option<ForcedWin>, OutOfBudget> {
        let attacker = board.to_move();
        let defender = board.to_move().opponent();
        if let Some(first) = five_cell(board) {
            return Ok((limit > 0).then_some(ForcedWin { first, moves: 1 }));
        }
        let sums = board.sums(attacker);
        let can_end_next = sums.has_winning_four() || board.rule().restricts(defender);
        if !sums.has_four() || limit < 3 - WinLength::from(can_end_next) {
            return Ok(None);
        }
        let remembers = self.breadth == Breadth::Full;
        if remembers && self.failures.get(board.key()).is_some_and(|within| within >= limit) {
            return Ok(None);
        }
        let bottom = self.stack.len();
        let nodes_before = budget.nodes();
        self.push_fours(board, last);
        while self.stack.len() > bottom
            && let Some(cell) = self.stack.pop()
        {
            if board.is_foul(cell, attacker) {
                continue;
            }
            budget.spend()?;
            self.narrow_fours_left = self.narrow_fours_left.saturating_sub(1);
            let found =
                after(board, cell, |board| self.defend(board, one_less(limit), cell, budget));
            if let Some(moves) = found? {
                self.stack.truncate(bottom);
                if let Some(zone) = &mut self.zone {
                    zone::add_attack(zone, board, cell);
                }
                return Ok(Some(ForcedWin { first: cell, moves: moves + 1 }));
            }
        }
        if remembers {
            self.failures.put(board.key(), limit, budget.nodes() - nodes_before);
        }
        Ok(None)
    }

    /// The length of the win against the best block of the four just made on `four`.
    fn defend(
        &mut self,
        board: &mut Board,
        limit: WinLength,
        four: Cell,
        budget: &mut Budget,
    ) -> Result<Option<WinLength>, OutOfBudget> {
        let Some(cells) = blocks(board).filter(|_| !board.sums(board.to_move()).has_five()) else {
            return Ok(None);
        };
        let mut longest = 1;
        for block in cells {
            let win = after(board, block, |board| {
                let win = self.attack(board, limit, Some(four), budget)?;
                if let (Some(_), Some(zone)) = (win, &mut self.zone) {
                    zone::add_counter_fours(zone, board, block);
                }
                Ok(win)
            })?;
            let Some(win) = win else { return Ok(None) };
            longest = longest.max(win.moves);
        }
        if let Some(zone) = &mut self.zone {
            zone::add_fives(zone, board);
        }
        Ok(Some(longest))
    }

    /// Stacks the fours to try, the most promising on top.
    fn push_fours(&mut self, board: &Board, last: Option<Cell>) {
        let attacker = board.to_move();
        let bottom = self.stack.len();
        let fours = board.fours(attacker);
        if let Some(cells) = blocks(board) {
            self.stack.extend(cells.filter(|&cell| fours.contains(cell)));
        } else if self.breadth == Breadth::Full {
            self.stack.extend(fours.iter());
        } else if self.narrow_fours_left > 0 {
            self.stack.extend(fours.iter().filter(|&cell| is_likely(board, cell, last)));
        }
        self.stack[bottom..].sort_unstable_by_key(|&cell| {
            let threat = board.threat(cell, attacker);
            let follows = last.is_some_and(|last| last.shares_five_with(cell));
            (threat >= Threat::OpenFour, forces_foul(board, cell), threat, follows, Reverse(cell))
        });
    }
}

/// Whether a four wins at once, or follows from the last one and prepares the next.
fn is_likely(board: &Board, cell: Cell, last: Option<Cell>) -> bool {
    let threat = board.threat(cell, board.to_move());
    threat >= Threat::FourThree
        || threat == Threat::FourTwo && last.is_none_or(|last| last.shares_five_with(cell))
        || forces_foul(board, cell)
}

/// Whether the block of a four is a foul, as the board stands.
fn forces_foul(board: &Board, cell: Cell) -> bool {
    let defender = board.to_move().opponent();
    board.rule().restricts(defender)
        && block_of(board, cell).is_some_and(|block| board.is_foul(block, defender))
}

fn block_of(board: &Board, four: Cell) -> Option<Cell> {
    let shapes = board.shapes(four, board.to_move());
    let line = Direction::ALL.into_iter().find(|&line| shapes.along(line) == Shape::Four)?;
    board.spoilers(four, board.to_move(), line).next()
}

/// Whether the fours that build on each other win for the side to move.
#[cfg(feature = "training")]
pub(crate) fn has_narrow_vcf(board: &mut Board) -> bool {
    let timer = crate::Stopwatch::start();
    let budget = &mut Budget::new(Default::default(), &timer);
    matches!(VcfSearch::new(0).win(board, Breadth::Narrow, super::ANY_LENGTH, budget), Ok(Some(_)))
}
