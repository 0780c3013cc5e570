//! The exact value of a position, and the best play from it.

use narabe_rules::{Game, Move, Position, Side};

use super::exact::{LengthBounds, NEVER, WinSearch, may_pass};
use super::grid::{Grid, PASS, PointIndex};
use crate::Timer;
use crate::solve::budget::{Budget, OutOfBudget, ProofLimits};
use crate::solve::table::ProofTable;

/// The most memory that [`exact`] takes.
const TABLE_BYTES: usize = 192 << 20;

/// How a game ends for the side to move, if both sides play perfectly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    /// The other side can force a win.
    Loss,
    /// Neither side can.
    Draw,
    /// The side to move can.
    Win,
}

/// What [`exact`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The value, or `None` if the limits came first.
    pub value: Option<Value>,
    /// Best play by both sides: the quickest win against the longest defence, to the end of the
    /// game. A drawn line stops early if the limits come first.
    pub line: Vec<Move>,
    /// The positions visited.
    pub nodes: u64,
}

/// Solves a position of any variant outright. That is practical on boards of up to about 36
/// points, and on larger ones when the end is near.
///
/// ```
/// use narabe_engine::Stopwatch;
/// use narabe_engine::solve::{ProofLimits, Value, exact};
/// use narabe_rules::{Position, Variant};
///
/// let empty = Position::new(Variant::TIC_TAC_TOE);
/// assert_eq!(exact(&empty, ProofLimits::default(), &Stopwatch::start()).value, Some(Value::Draw));
/// ```
pub fn exact(position: &Position, limits: ProofLimits, timer: &dyn Timer) -> Solution {
    let mut grid = Grid::new(position);
    let mover = position.to_move();
    if let Some(winner) = [mover.opponent(), mover].into_iter().find(|&s| grid.open(s)[0] > 0) {
        let value = if winner == mover { Value::Win } else { Value::Loss };
        return Solution { value: Some(value), line: Vec::new(), nodes: 0 };
    } else if position.is_full() {
        return Solution { value: Some(Value::Draw), line: Vec::new(), nodes: 0 };
    }
    let mut solver = ExactSolver::new(TABLE_BYTES);
    let mut budget = Budget::new(limits, timer);
    let moves = legal_moves(&grid);
    let solved = solver.best_line(&mut grid, &moves, &mut budget);
    let (value, line) = solved.map_or((None, Vec::new()), |(value, line)| (Some(value), line));
    let line = line.into_iter().map(|cell| grid.turn(cell)).collect();
    Solution { value, line: to_the_end(position, line), nodes: budget.nodes() }
}

/// Cuts a line where the referee ends the game, as two passes do.
fn to_the_end(position: &Position, mut line: Vec<Move>) -> Vec<Move> {
    if let Ok(mut game) = Game::from_position(position.clone()) {
        line.retain(|&turn| game.outcome().is_none() && game.play_on(turn).is_ok());
    }
    line
}

/// Every legal move, the most promising first.
pub(super) fn legal_moves(grid: &Grid) -> Vec<PointIndex> {
    let mut moves: Vec<PointIndex> =
        grid.empty_cells().filter(|&cell| grid.is_legal(cell)).collect();
    moves.sort_by_cached_key(|&cell| -grid.priority(cell));
    if moves.is_empty() || may_pass(grid) {
        moves.push(PASS);
    }
    moves
}

/// Answers for positions of one variant, and remembers its work.
pub(super) struct ExactSolver {
    table: ProofTable<LengthBounds>,
}

impl ExactSolver {
    pub(super) fn new(bytes: usize) -> ExactSolver {
        ExactSolver { table: ProofTable::new(bytes) }
    }

    /// The value of the best of `moves`, and best play from it. Of equal moves it takes the first.
    pub(super) fn best_line(
        &mut self,
        grid: &mut Grid,
        moves: &[PointIndex],
        budget: &mut Budget,
    ) -> Result<(Value, Vec<PointIndex>), OutOfBudget> {
        let (value, first, length) = self.best_move(grid, moves, budget)?;
        let mover = grid.to_move();
        let mut line = vec![first];
        grid.play(first);
        let played_out = match value {
            Value::Win => self.play_out_win(grid, mover, length - 1, &mut line, budget),
            Value::Loss => self.play_out_win(grid, mover.opponent(), length, &mut line, budget),
            Value::Draw => self.play_out_draw(grid, &mut line, budget).or(Ok(())),
        };
        line.iter().rev().for_each(|&cell| grid.take_back(cell));
        played_out.map(|()| (value, line))
    }

    /// Iterative deepening on the length of the win, so that the first one found is the quickest.
    /// Gives the value, the move, and the number of the winner's moves.
    fn best_move(
        &mut self,
        grid: &mut Grid,
        moves: &[PointIndex],
        budget: &mut Budget,
    ) -> Result<(Value, PointIndex, usize), OutOfBudget> {
        let mover = grid.to_move();
        if let Some(&cell) = moves.iter().find(|&&c| c != PASS && grid.through(mover, c)[1] > 0) {
            return Ok((Value::Win, cell, 1));
        }
        let mut may_win: Vec<PointIndex> =
            moves.iter().copied().filter(|&cell| cell != PASS).collect();
        // The moves before `held` lose. `safe` tells that the one at `held` never does.
        let mut held = 0;
        let mut safe = false;
        for limit in 1.. {
            let mut index = 0;
            while let Some(&cell) = may_win.get(index) {
                match self.moves_after(grid, cell, mover, limit - 1, budget)? {
                    NEVER => _ = may_win.remove(index),
                    moves if moves < limit => return Ok((Value::Win, cell, limit)),
                    _ => index += 1,
                }
            }
            if !safe {
                let mut holding = None;
                for (index, &cell) in moves.iter().enumerate().skip(held) {
                    let length = self.moves_after(grid, cell, mover.opponent(), limit, budget)?;
                    if length > limit {
                        holding = Some(index);
                        safe = length == NEVER;
                        break;
                    }
                }
                let Some(holding) = holding else { return Ok((Value::Loss, moves[held], limit)) };
                held = holding;
            }
            if safe && may_win.is_empty() {
                break;
            }
        }
        Ok((Value::Draw, moves[held], 0))
    }

    /// Plays on until `winner`, who needs just `left` more moves, has a row.
    fn play_out_win(
        &mut self,
        grid: &mut Grid,
        winner: Side,
        mut left: usize,
        line: &mut Vec<PointIndex>,
        budget: &mut Budget,
    ) -> Result<(), OutOfBudget> {
        while left > 0 {
            let attacks = grid.to_move() == winner;
            let cell = match grid.winning_cell(winner) {
                Some(cell) if attacks => cell,
                _ => self.first_move(grid, |solver, grid, cell| {
                    let moves = solver.moves_after(grid, cell, winner, left - 1, budget)?;
                    Ok((moves < left) == attacks)
                })?,
            };
            left -= usize::from(attacks);
            line.push(cell);
            grid.play(cell);
        }
        Ok(())
    }

    fn play_out_draw(
        &mut self,
        grid: &mut Grid,
        line: &mut Vec<PointIndex>,
        budget: &mut Budget,
    ) -> Result<(), OutOfBudget> {
        while grid.empties() > 0 && !line.ends_with(&[PASS, PASS]) {
            let enemy = grid.to_move().opponent();
            let limit = grid.empties();
            let cell = self.first_move(grid, |solver, grid, cell| {
                Ok(solver.moves_after(grid, cell, enemy, limit, budget)? > limit)
            })?;
            line.push(cell);
            grid.play(cell);
        }
        Ok(())
    }

    /// The most promising move that passes a test, which one is known to do.
    fn first_move(
        &mut self,
        grid: &mut Grid,
        mut test: impl FnMut(&mut ExactSolver, &mut Grid, PointIndex) -> Result<bool, OutOfBudget>,
    ) -> Result<PointIndex, OutOfBudget> {
        for cell in legal_moves(grid) {
            if test(self, grid, cell)? {
                return Ok(cell);
            }
        }
        debug_assert!(false, "no move keeps the value of {:?}", grid.position());
        Err(OutOfBudget)
    }

    fn moves_after(
        &mut self,
        grid: &mut Grid,
        cell: PointIndex,
        attacker: Side,
        limit: usize,
        budget: &mut Budget,
    ) -> Result<usize, OutOfBudget> {
        let mut search = WinSearch { attacker, table: &mut self.table, budget };
        grid.after(cell, |grid| search.moves_to_win(grid, limit))
    }
}
