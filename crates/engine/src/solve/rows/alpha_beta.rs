//! Alpha-beta search on open windows, for boards too large to solve.

use narabe_rules::Side;

use super::grid::{Grid, Needs, PointIndex};
use crate::Score;
use crate::solve::budget::{Budget, OutOfBudget};

/// The value of an open window, by the stones that it needs.
const WINDOW: Needs<i32> = [0, 160, 48, 12, 3, 1, 0, 0];
/// The moves tried at a node, once one of them is known not to lose.
const WIDTH: usize = 12;
/// The size of the table of best moves from earlier iterations, which are tried first.
const BEST_MOVE_SLOTS: usize = 1 << 16;

/// A score, and the play that leads to it with its last move first.
pub(super) type ScoredLine = (Score, Vec<PointIndex>);

/// A search that prunes late moves, but never while all that it has tried lose. So a forced win
/// or loss that it reports is real.
pub(super) struct AlphaBeta {
    best_moves: Vec<u16>,
    /// The longest line that was looked at, in plies.
    pub(super) deepest: usize,
}

impl AlphaBeta {
    pub(super) fn new() -> AlphaBeta {
        AlphaBeta { best_moves: vec![u16::MAX; BEST_MOVE_SLOTS], deepest: 0 }
    }

    /// The score of a move for its player, searched `depth` plies deep with the move itself.
    pub(super) fn try_move(
        &mut self,
        grid: &mut Grid,
        cell: PointIndex,
        ply: usize,
        depth: u32,
        (alpha, beta): (Score, Score),
        budget: &mut Budget,
    ) -> Result<ScoredLine, OutOfBudget> {
        let (score, mut line) = grid.after(cell, |grid| {
            self.node(grid, ply + 1, depth.saturating_sub(1), (-beta, -alpha), budget)
        })?;
        line.push(cell);
        Ok((-score, line))
    }

    fn node(
        &mut self,
        grid: &mut Grid,
        ply: usize,
        depth: u32,
        (mut alpha, beta): (Score, Score),
        budget: &mut Budget,
    ) -> Result<ScoredLine, OutOfBudget> {
        budget.spend()?;
        self.deepest = self.deepest.max(ply);
        let mover = grid.to_move();
        let enemy = grid.to_move().opponent();
        if grid.open(enemy)[0] > 0 {
            return Ok((Score::loss_after(ply), Vec::new()));
        } else if let Some(cell) = grid.winning_cell(mover) {
            return Ok((Score::win_after(ply + 1), vec![cell]));
        } else if Side::BOTH.iter().all(|&side| grid.fewest_needed(side).is_none()) {
            return Ok((Score::EVEN, Vec::new()));
        } else if alpha >= Score::win_after(ply + 3) {
            return Ok((alpha, Vec::new()));
        }
        let forced = grid.open(enemy)[1] > 0;
        if depth == 0 && !forced {
            return Ok((estimate(grid), Vec::new()));
        }
        let slot = grid.key().0 as usize % BEST_MOVE_SLOTS;
        let mut cells = grid.candidates();
        if let Some(place) = cells.iter().position(|&cell| cell == self.best_moves[slot].into()) {
            cells[..=place].rotate_right(1);
        }
        // A forced block costs no depth, except at depth zero.
        let depth = depth + u32::from(forced && depth > 0);
        let mut best = (Score::loss_after(0), Vec::new());
        for (tried, cell) in cells.into_iter().enumerate() {
            if tried >= WIDTH && !best.0.is_loss() {
                break;
            }
            let found = self.try_move(grid, cell, ply, depth, (alpha, beta), budget)?;
            if found.0 > best.0 {
                alpha = alpha.max(found.0);
                best = found;
                self.best_moves[slot] = cell as u16;
            }
            if alpha >= beta {
                break;
            }
        }
        Ok(best)
    }
}

/// The static evaluation: the mover's open windows, which count for more, less the other side's.
pub(super) fn estimate(grid: &Grid) -> Score {
    let worth = |side| {
        let windows = grid.open(side).iter().zip(WINDOW);
        windows.take(grid.connect()).map(|(&count, worth)| count as i32 * worth).sum::<i32>()
    };
    Score::estimate(worth(grid.to_move()) * 5 / 4 - worth(grid.to_move().opponent()))
}
