//! From a proof to a line that a player can read: short wins against long defences.

use narabe_rules::Rule;

use super::threats::Threats;
use super::{
    ANY_LENGTH, Breadth, Moves, ProofMethod, Win, after, blocks, five_cell, one_less, zone,
};
use crate::board::{Board, Cell};
use crate::solve::budget::{Budget, Spent};

/// The nodes that any answer may spend on finding shorter wins.
const POLISH: u64 = 20_000;

/// The nodes that the narrow search for threats gets before the full one has a turn.
const FIRST_TURN: u64 = 200_000;

/// One question to the solver.
pub(super) struct Inquiry<'a, 'b> {
    threats: &'a mut Threats,
    method: ProofMethod,
    budget: &'a mut Budget<'b>,
    /// The nodes left for finding shorter wins.
    polish: u64,
}

impl<'a, 'b> Inquiry<'a, 'b> {
    pub(super) fn new(
        threats: &'a mut Threats,
        method: ProofMethod,
        budget: &'a mut Budget<'b>,
    ) -> Self {
        Inquiry { threats, method, budget, polish: POLISH }
    }

    /// The line of a win for the side to move.
    pub(super) fn win(&mut self, board: &mut Board) -> Result<Option<Vec<Cell>>, Spent> {
        let Some(win) = self.find(board, ANY_LENGTH)? else { return Ok(None) };
        self.polish += self.budget.nodes() / 4;
        let win = self.shorten(board, win);
        self.play_out(board, Vec::new(), win).map(Some)
    }

    /// The line of the longest defence, if the side to move loses whatever it does.
    pub(super) fn loss(&mut self, board: &mut Board) -> Result<Option<Vec<Cell>>, Spent> {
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
        mut win: Win,
    ) -> Result<Vec<Cell>, Spent> {
        line.push(win.first);
        while win.moves > 1 {
            board.play(win.first);
            let defence = self.longest_defence(board, one_less(win.moves))?;
            debug_assert!(defence.is_some(), "the proof of {line:?} does not hold");
            let (cell, next) = defence.ok_or(Spent)?;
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
        limit: Moves,
    ) -> Result<Option<(Cell, Option<Win>)>, Spent> {
        let (defender, attacker) = (board.to_move(), board.to_move().opponent());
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
            self.threats.fours.threat(board, Breadth::Every, limit, self.budget)?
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
        // A defence may only seem long, so the longest is questioned until it stays the longest.
        loop {
            let rank = |defence: &&mut (Cell, Win, bool)| {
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

    fn find(&mut self, board: &mut Board, limit: Moves) -> Result<Option<Win>, Spent> {
        find(self.threats, self.method, board, limit, self.budget)
    }

    /// The shortest win that a modest effort finds: from short limits up, which soon meets a
    /// short win, and then from the known length down, which trims a long one.
    fn shorten(&mut self, board: &mut Board, mut win: Win) -> Win {
        let mut too_short = 1;
        for upward in [true, false] {
            let nodes_before = self.budget.nodes();
            self.budget.share(self.polish / 3, |budget| {
                while too_short + 1 < win.moves {
                    let limit = if upward { too_short + 1 } else { win.moves - 1 };
                    let found = match self.method {
                        ProofMethod::Fours => {
                            self.threats.fours.win(board, Breadth::Every, limit, budget)
                        }
                        ProofMethod::Threats => {
                            self.threats.win(board, Breadth::Likely, limit, budget)
                        }
                    };
                    match found {
                        Ok(Some(shorter)) => win = shorter,
                        Ok(None) => too_short = limit,
                        Err(Spent) => break,
                    }
                }
            });
            self.polish -= self.budget.nodes() - nodes_before;
        }
        win
    }
}

/// A win within `limit`, or the proof that there is none.
fn find(
    threats: &mut Threats,
    method: ProofMethod,
    board: &mut Board,
    limit: Moves,
    budget: &mut Budget,
) -> Result<Option<Win>, Spent> {
    if method == ProofMethod::Fours {
        return threats.fours.win(board, Breadth::Every, limit, budget);
    }
    // The narrow search finds most wins, but may go on for ever where it lacks a move that the
    // full one has. So they take ever longer turns, each going on where it left off.
    let mut turn = FIRST_TURN;
    loop {
        match budget.spell(turn, |budget| threats.win(board, Breadth::Likely, limit, budget)) {
            Ok(None) => return threats.win(board, Breadth::Every, limit, budget),
            Err(Spent) => {}
            win => return win,
        }
        match budget.spell(turn / 2, |budget| threats.win(board, Breadth::Every, limit, budget)) {
            Err(Spent) => budget.spend()?,
            found => return found,
        }
        turn = turn.saturating_mul(2);
    }
}
