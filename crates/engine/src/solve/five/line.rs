//! From a proof to a line that a player can read: short wins against long defences.

use narabe_rules::Rule;

use super::vct::VctSearch;
use super::{
    ANY_LENGTH, Breadth, ForcedWin, ProofMethod, WinLength, after, blocks, five_cell, one_less,
    zone,
};
use crate::board::{Board, Cell};
use crate::solve::budget::{Budget, OutOfBudget};

/// The nodes that any answer may spend on finding shorter wins.
const SHORTENING_NODES: u64 = 20_000;

/// The nodes in the narrow VCT search's first slice, before the full search has one.
const FIRST_SLICE: u64 = 200_000;

/// One question to the solver.
pub(super) struct ProofQuery<'a, 'b> {
    vct: &'a mut VctSearch,
    method: ProofMethod,
    budget: &'a mut Budget<'b>,
    /// The nodes left for finding shorter wins.
    shortening_nodes: u64,
}

impl<'a, 'b> ProofQuery<'a, 'b> {
    pub(super) fn new(
        vct: &'a mut VctSearch,
        method: ProofMethod,
        budget: &'a mut Budget<'b>,
    ) -> Self {
        ProofQuery { vct, method, budget, shortening_nodes: SHORTENING_NODES }
    }

    /// The line of a win for the side to move.
    pub(super) fn win(&mut self, board: &mut Board) -> Result<Option<Vec<Cell>>, OutOfBudget> {
        let Some(win) = self.find(board, ANY_LENGTH)? else { return Ok(None) };
        self.shortening_nodes += self.budget.nodes() / 4;
        let win = self.shorten(board, win);
        self.play_out(board, Vec::new(), win).map(Some)
    }

    /// The line of the longest defence, if the side to move loses whatever it does.
    pub(super) fn loss(&mut self, board: &mut Board) -> Result<Option<Vec<Cell>>, OutOfBudget> {
        if five_cell(board).is_some() || board.is_full() {
            return Ok(None);
        }
        let Some((cell, win)) = self.longest_defence(board, ANY_LENGTH)? else { return Ok(None) };
        board.play(cell);
        match win {
            Some(win) => self.play_out(board, vec![cell], win).map(Some),
            None => Ok(Some(vec![cell])),
        }
    }

    fn play_out(
        &mut self,
        board: &mut Board,
        mut line: Vec<Cell>,
        mut win: ForcedWin,
    ) -> Result<Vec<Cell>, OutOfBudget> {
        line.push(win.first);
        while win.moves > 1 {
            board.play(win.first);
            let defence = self.longest_defence(board, one_less(win.moves))?;
            debug_assert!(defence.is_some(), "the proof of {line:?} does not hold");
            let (cell, next) = defence.ok_or(OutOfBudget)?;
            line.push(cell);
            let Some(next) = next else { break };
            board.play(cell);
            line.push(next.first);
            win = next;
        }
        Ok(line)
    }

    /// If every move loses within `limit`, the one that lasts longest and the win against it.
    /// There is no win to give after a foul, which ends the game itself.
    fn longest_defence(
        &mut self,
        board: &mut Board,
        limit: WinLength,
    ) -> Result<Option<(Cell, Option<ForcedWin>)>, OutOfBudget> {
        let defender = board.to_move();
        let attacker = board.to_move().opponent();
        let legal = |board: &Board| -> Vec<Cell> {
            board.empty_cells().iter().filter(|&cell| !board.is_foul(cell, defender)).collect()
        };
        let mut cells: Vec<Cell> = if let Some(cells) = blocks(board) {
            let mut cells: Vec<Cell> = cells.collect();
            if cells.is_empty() {
                // Nothing helps: block one five all the same, by a foul if it must be.
                let fives = || zone::five_cells(board, attacker);
                cells.extend(fives().find(|&cell| !board.is_foul(cell, defender)));
                if cells.is_empty() && board.rule() == Rule::Renju {
                    return Ok(fives().next().map(|foul| (foul, None)));
                }
            }
            cells
        } else if let Some((_, cells)) =
            self.vct.vcf.threat(board, Breadth::Full, limit, self.budget)?
        {
            cells
        } else if after(board, None, |board| self.find(board, limit))?.is_some() {
            legal(board)
        } else {
            return Ok(None);
        };
        if cells.is_empty() {
            cells.extend(legal(board).first());
        }
        let mut defences = Vec::new();
        for cell in cells {
            let Some(win) = after(board, cell, |board| self.find(board, limit))? else {
                return Ok(None);
            };
            defences.push((cell, win, false));
        }
        // A defence may only seem long, so the win against the longest is shortened, until the
        // longest is one whose win has been shortened already.
        loop {
            let rank = |defence: &&mut (Cell, ForcedWin, bool)| {
                (defence.1.moves, defence.2, board.threat(defence.0, attacker))
            };
            let Some((cell, win, shortened)) = defences.iter_mut().max_by_key(rank) else {
                return Ok(None);
            };
            if std::mem::replace(shortened, true) {
                return Ok(Some((*cell, Some(*win))));
            }
            *win = after(board, *cell, |board| self.shorten(board, *win));
        }
    }

    fn find(
        &mut self,
        board: &mut Board,
        limit: WinLength,
    ) -> Result<Option<ForcedWin>, OutOfBudget> {
        find(self.vct, self.method, board, limit, self.budget)
    }

    /// The shortest win that a modest effort finds: from short limits up, which soon meets a
    /// short win, and then from the known length down, which trims a long one.
    fn shorten(&mut self, board: &mut Board, mut win: ForcedWin) -> ForcedWin {
        let mut too_short = 1;
        for upward in [true, false] {
            let nodes_before = self.budget.nodes();
            self.budget.share(self.shortening_nodes / 3, |budget| {
                while too_short + 1 < win.moves {
                    let limit = if upward { too_short + 1 } else { win.moves - 1 };
                    let found = match self.method {
                        ProofMethod::Fours => self.vct.vcf.win(board, Breadth::Full, limit, budget),
                        ProofMethod::Threats => self.vct.win(board, Breadth::Narrow, limit, budget),
                    };
                    match found {
                        Ok(Some(shorter)) => win = shorter,
                        Ok(None) => too_short = limit,
                        Err(OutOfBudget) => break,
                    }
                }
            });
            self.shortening_nodes -= self.budget.nodes() - nodes_before;
        }
        win
    }
}

/// A win within `limit`, or the proof that there is none.
fn find(
    vct: &mut VctSearch,
    method: ProofMethod,
    board: &mut Board,
    limit: WinLength,
    budget: &mut Budget,
) -> Result<Option<ForcedWin>, OutOfBudget> {
    if method == ProofMethod::Fours {
        return vct.vcf.win(board, Breadth::Full, limit, budget);
    }
    // The narrow search finds most wins, but may go on for ever where it lacks a move that the full
    // one has. So they alternate in doubling slices, each resuming from its table.
    let mut slice = FIRST_SLICE;
    loop {
        match budget.capped(slice, |budget| vct.win(board, Breadth::Narrow, limit, budget)) {
            Ok(None) => return vct.win(board, Breadth::Full, limit, budget),
            Err(OutOfBudget) => {}
            win => return win,
        }
        match budget.capped(slice / 2, |budget| vct.win(board, Breadth::Full, limit, budget)) {
            Err(OutOfBudget) => budget.spend()?,
            found => return found,
        }
        slice = slice.saturating_mul(2);
    }
}
