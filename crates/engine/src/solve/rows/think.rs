//! The engine's answer where the winning row is not five long.

use std::cmp::Reverse;

use fastrand::Rng;
use narabe_rules::{Direction, Position};

use super::alpha_beta::{AlphaBeta, estimate};
use super::grid::{Grid, PASS, PointIndex};
use super::value::{ExactSolver, Value, legal_moves};
use crate::solve::budget::{Budget, OutOfBudget, ProofLimits};
use crate::{Level, Line, Report, Request, Score, Timer};

/// For levels 1 to 9: the depth in plies, the nodes, and the share of the other side's rows, in
/// per cent, that go unseen. Twice as many diagonals do.
const LEVELS: [(u32, u64, u8); 9] = [
    (1, 5_000, 25),
    (1, 5_000, 12),
    (2, 10_000, 6),
    (2, 20_000, 2),
    (3, 40_000, 0),
    (4, 80_000, 0),
    (6, 150_000, 0),
    (8, 300_000, 0),
    (12, 600_000, 0),
];
/// The depth of the search that ranks the moves before the exact solver picks among them.
const RANKING_DEPTH: u32 = 2;
/// With more empty points than this, the exact solver only looks for a quick end.
const SOLVABLE_POINTS: usize = 42;
const SOLVER_NODES: u64 = 20_000_000;
const QUICK_SOLVER_NODES: u64 = 50_000;
const SOLVER_BYTES: usize = 6 << 20;

/// Chooses a move for any winning length: exactly where time allows, and else by search.
pub(crate) fn think_any_row(
    position: &Position,
    request: &Request,
    timer: &dyn Timer,
    progress: &mut dyn FnMut(&Report),
) -> Report {
    let level = LEVELS.get(usize::from(request.level.number()) - 1);
    let &(depth, nodes, unseen) = level.unwrap_or(&(u32::MAX, u64::MAX, 0));
    let time = request.time.map(|time| time.target.saturating_sub(timer.elapsed()));
    let nodes = Some(nodes.min(request.nodes.unwrap_or(u64::MAX)));
    let mut budget = Budget::new(ProofLimits { time, nodes }, timer);

    let mut root = GeneralRoot::new(position, request, unseen);
    let empties = root.grid.empties() as u32;
    let depth = depth.min(request.depth.unwrap_or(u32::MAX)).max(1).min(empties);
    let is_over = position.winner().is_some();
    let mut may_solve = request.level == Level::FULL && request.balance.is_none();
    while !is_over && root.depth < depth {
        if root.depth >= RANKING_DEPTH && depth == empties && std::mem::take(&mut may_solve) {
            let is_small = root.grid.empties() <= SOLVABLE_POINTS;
            let nodes = if is_small { SOLVER_NODES } else { QUICK_SOLVER_NODES };
            if budget.share(nodes, |budget| root.solve(budget)).is_ok() {
                progress(&root.report(&budget, timer));
                break;
            }
        }
        if root.deepen(&mut budget).is_err() {
            break;
        }
        progress(&root.report(&budget, timer));
        if root.is_settled() {
            break;
        }
    }
    root.report(&budget, timer)
}

/// The moves to choose from, the best first, each with its score and line.
struct GeneralRoot<'a> {
    grid: Grid,
    request: &'a Request,
    choices: Vec<(Score, Vec<PointIndex>)>,
    search: AlphaBeta,
    depth: u32,
    overlooks: bool,
}

impl<'a> GeneralRoot<'a> {
    fn new(position: &Position, request: &'a Request, unseen: u8) -> GeneralRoot<'a> {
        let mut grid = Grid::new(position);
        let mut rng = Rng::with_seed(request.seed.unwrap_or(0) ^ grid.key().0);
        grid.overlook(position.to_move().opponent(), |window| {
            let is_straight = matches!(window.direction, Direction::Row | Direction::Column);
            rng.u8(..100) < if is_straight { unseen } else { 2 * unseen }
        });
        let mut cells = legal_moves(&grid);
        if request.seed.is_some() {
            rng.shuffle(&mut cells);
            cells.sort_by_key(|&cell| if cell == PASS { 0 } else { -grid.priority(cell) });
        }
        for (points, keep) in [(&request.only, true), (&request.barred, false)] {
            let fits = |&cell: &PointIndex| {
                grid.turn(cell).point().is_some_and(|point| points.contains(&point) == keep)
            };
            if cells.iter().any(fits) {
                cells.retain(fits);
            }
        }
        let choices = cells.into_iter().map(|cell| (estimate(&grid), vec![cell])).collect();
        GeneralRoot {
            grid,
            request,
            choices,
            search: AlphaBeta::new(),
            depth: 0,
            overlooks: unseen > 0,
        }
    }

    fn lines(&self) -> usize {
        self.request.lines.clamp(1, self.choices.len())
    }

    /// Searches one ply deeper. If the budget runs out, the last iteration stands.
    fn deepen(&mut self, budget: &mut Budget) -> Result<(), OutOfBudget> {
        let mut ranked: Vec<(Score, Vec<PointIndex>)> = Vec::with_capacity(self.choices.len());
        for (_, line) in &self.choices {
            let to_beat = ranked.get(self.lines() - 1).filter(|_| self.request.balance.is_none());
            let window = (to_beat.map_or(Score::loss_after(0), |c| c.0), Score::win_after(0));
            let (score, mut line) =
                self.search.try_move(&mut self.grid, line[0], 0, self.depth + 1, window, budget)?;
            line.reverse();
            ranked.insert(ranked.partition_point(|choice| choice.0 >= score), (score, line));
        }
        if let Some(aim) = self.request.balance {
            ranked
                .sort_by_key(|&(score, _)| (score.points().abs_diff(aim.points()), Reverse(score)));
        }
        self.choices = ranked;
        self.depth += 1;
        Ok(())
    }

    /// Gives the wanted lines their exact values. Of equal moves, the search's favourite stays
    /// first.
    fn solve(&mut self, budget: &mut Budget) -> Result<(), OutOfBudget> {
        let mut cells: Vec<PointIndex> = self.choices.iter().map(|(_, line)| line[0]).collect();
        let mut solver = ExactSolver::new(SOLVER_BYTES);
        let mut solved = Vec::new();
        for _ in 0..self.lines() {
            let (value, line) = solver.best_line(&mut self.grid, &cells, budget)?;
            cells.retain(|&cell| cell != line[0]);
            let score = match value {
                Value::Win => Score::win_after(line.len()),
                Value::Draw => Score::EVEN,
                Value::Loss => Score::loss_after(line.len()),
            };
            solved.push((score, line));
        }
        self.depth =
            solved.iter().fold(self.depth, |depth, (_, line)| depth.max(line.len() as u32));
        self.choices = solved;
        Ok(())
    }

    /// Whether a deeper search has nothing to add: there is no choice, or each wanted line is
    /// forced and no longer than the search is deep.
    fn is_settled(&self) -> bool {
        let is_proved =
            |score: Score| score.plies_to_end().is_some_and(|n| n as u32 <= self.depth + 2);
        let is_forced = self.choices.len() == 1 && !self.request.weighs_one_move();
        is_forced && self.request.time.is_some() && self.depth > RANKING_DEPTH
            || self.choices[..self.lines()].iter().all(|choice| is_proved(choice.0))
    }

    fn report(&self, budget: &Budget, timer: &dyn Timer) -> Report {
        let lines = self.choices[..self.lines()].iter().map(|(score, cells)| {
            // What follows from an oversight is neither proved nor sure to be playable.
            let is_doubtful = self.overlooks && cells.len() > 1;
            let cells = if is_doubtful { &cells[..1] } else { cells };
            Line {
                score: if is_doubtful { Score::estimate(score.points()) } else { *score },
                moves: cells.iter().map(|&cell| self.grid.turn(cell)).collect(),
            }
        });
        Report {
            lines: lines.collect(),
            depth: self.depth,
            deepest: self.depth.max(self.search.deepest as u32),
            nodes: budget.nodes(),
            elapsed: timer.elapsed(),
        }
    }
}

#[cfg(test)]
#[path = "think_tests.rs"]
mod tests;
