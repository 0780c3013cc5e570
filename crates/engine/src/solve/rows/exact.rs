//! The full-width search that tells in how many moves one side can force a win.

use narabe_rules::Side;

use super::grid::{Grid, PASS, PointIndex};
use super::pairing::{pairing_holds, potential_holds};
use crate::board::splitmix64;
use crate::solve::budget::{Budget, OutOfBudget};
use crate::solve::table::ProofTable;

/// The length of a win that cannot be forced.
pub(super) const NEVER: usize = u16::MAX as usize;

/// What is known of the number of moves that the attacker needs.
#[derive(Clone, Copy)]
pub(super) struct LengthBounds {
    least: u16,
    most: u16,
    /// The move that last gave a cutoff, as the key's symmetry turns it.
    best: u16,
}

impl Default for LengthBounds {
    fn default() -> LengthBounds {
        LengthBounds { least: 0, most: NEVER as u16, best: PASS as u16 }
    }
}

/// One side's search for a win.
pub(super) struct WinSearch<'a, 'b> {
    pub(super) attacker: Side,
    pub(super) table: &'a mut ProofTable<LengthBounds>,
    pub(super) budget: &'a mut Budget<'b>,
}

impl WinSearch<'_, '_> {
    /// The attacker's moves to a forced win. An answer within `limit` is enough moves, and one
    /// past it is a lower bound, which may be [`NEVER`].
    pub(super) fn moves_to_win(
        &mut self,
        grid: &mut Grid,
        limit: usize,
    ) -> Result<usize, OutOfBudget> {
        self.budget.spend()?;
        if let Some(moves) = self.static_bound(grid, limit) {
            return Ok(moves);
        }
        let (key, image) = grid.key();
        let key = key ^ splitmix64(u64::MAX / 2 + self.attacker as u64);
        let mut known = self.table.get(key).unwrap_or_default();
        if usize::from(known.most) <= limit {
            return Ok(known.most.into());
        } else if usize::from(known.least) > limit {
            return Ok(known.least.into());
        }
        let first = image.iter().position(|&cell| cell == usize::from(known.best));
        let nodes_before = self.budget.nodes();
        let (moves, best) = if grid.to_move() == self.attacker {
            self.attack(grid, limit, first)?
        } else {
            self.defend(grid, limit, first)?
        };
        let moves = if moves > limit.max(self.moves_left(grid)) { NEVER } else { moves };
        *(if moves <= limit { &mut known.most } else { &mut known.least }) = moves as u16;
        known.best = grid.key().1.get(best).map_or(known.best, |&cell| cell as u16);
        self.table.put(key, known, self.budget.nodes() - nodes_before);
        Ok(moves)
    }

    /// The answer, if counting the open windows gives it with no search.
    fn static_bound(&self, grid: &Grid, limit: usize) -> Option<usize> {
        let need = grid.fewest_needed(self.attacker).filter(|&need| need <= self.moves_left(grid));
        let Some(need) = need else { return Some(NEVER) };
        if grid.to_move() == self.attacker {
            return (need == 1 || need > limit).then_some(need);
        }
        let is_held = |moves| potential_holds(grid, self.attacker, moves);
        if grid.open(grid.to_move())[1] > 0 || is_held(grid.connect()) {
            Some(NEVER)
        } else if need > limit {
            Some(need)
        } else {
            (limit < grid.connect() && is_held(limit)).then_some(limit + 1)
        }
    }

    /// The most stones that the attacker will get to place. Only a defender with fouls is ever
    /// forced to pass, but any defender in renju may.
    fn moves_left(&self, grid: &Grid) -> usize {
        if grid.position().rule().restricts(self.attacker.opponent()) {
            grid.empties()
        } else {
            (grid.empties() + usize::from(grid.to_move() == self.attacker)) / 2
        }
    }

    /// The attacker never passes, since a second pass would draw the game.
    fn attack(
        &mut self,
        grid: &mut Grid,
        limit: usize,
        first: Option<PointIndex>,
    ) -> Result<(usize, PointIndex), OutOfBudget> {
        if pairing_holds(grid, self.attacker, grid.connect()) {
            return Ok((NEVER, PASS));
        } else if limit < grid.connect() && pairing_holds(grid, self.attacker, limit) {
            return Ok((limit + 1, PASS));
        }
        let no_move_to_spare = grid.fewest_needed(self.attacker) == Some(limit);
        let mut least = NEVER;
        for cell in ordered(grid, first) {
            if no_move_to_spare && grid.through(self.attacker, cell)[limit] == 0 {
                least = limit + 1;
            } else if grid.is_legal(cell) {
                let moves = 1 + grid.after(cell, |grid| self.moves_to_win(grid, limit - 1))?;
                if moves <= limit {
                    return Ok((moves, cell));
                }
                least = least.min(moves);
            }
        }
        Ok((least, PASS))
    }

    fn defend(
        &mut self,
        grid: &mut Grid,
        limit: usize,
        first: Option<PointIndex>,
    ) -> Result<(usize, PointIndex), OutOfBudget> {
        let mut most = 0;
        for cell in ordered(grid, first).into_iter().chain([PASS]) {
            if if cell == PASS { most == 0 || may_pass(grid) } else { grid.is_legal(cell) } {
                most = most.max(grid.after(cell, |grid| self.moves_to_win(grid, limit))?);
                if most > limit {
                    return Ok((most, cell));
                }
            }
        }
        Ok((most, PASS))
    }
}

/// Whether the rule lets the side to move pass by choice.
pub(super) fn may_pass(grid: &Grid) -> bool {
    grid.position().rule().has_passes() && grid.position().stone_count() >= 3
}

fn ordered(grid: &Grid, first: Option<PointIndex>) -> Vec<PointIndex> {
    let mut cells = grid.candidates();
    if let Some(place) = cells.iter().position(|&cell| Some(cell) == first) {
        cells[..=place].rotate_right(1);
    }
    cells
}
