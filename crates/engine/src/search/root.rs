//! The root: iterative deepening, aspiration windows, MultiPV and time management.

use narabe_rules::Move;

use super::move_picker::RatedMove;
use super::node::{SearchArgs, SearchNode};
use super::pv::PrincipalVariation;
use super::shortlist::Shortlist;
use super::{Depth, PLY, Searcher};
use crate::board::{Cell, CellSet, splitmix64};
use crate::pattern::Threat;
use crate::{Line, Report, Request, Score};

/// A move that may be chosen.
#[derive(Clone)]
struct RootMove {
    candidate: RatedMove,
    /// The seeded noise that is added to its score.
    noise: i32,
    score: Score,
    pv: PrincipalVariation,
    /// Whether it has been shown to lose.
    loses: bool,
}

impl RootMove {
    /// Takes a new score, and the line that follows the move. A fail high finds no line, and the
    /// search may stop before it has one, so then an estimate keeps the last estimate's.
    fn update(&mut self, score: Score, rest: &PrincipalVariation, fails_high: bool) {
        let are_estimates = [score, self.score].iter().all(|it| it.plies_to_end().is_none());
        if !(fails_high && are_estimates && rest.cells().is_empty()) {
            self.pv.set(self.candidate.cell, rest);
        }
        self.score = score;
    }
}

/// The root moves, the best first, and what is wanted of them.
#[derive(Clone)]
pub(crate) struct RootMoves {
    moves: Vec<RootMove>,
    lines: usize,
    balance: Option<Score>,
    /// Whether the question is a move's score, so that having no alternative settles nothing.
    weighs_one_move: bool,
    /// The last iteration that was finished.
    depth: u32,
}

impl RootMoves {
    /// What the root maximises: the score with the move's noise, or its nearness to the balance
    /// target.
    fn utility(&self, root_move: &RootMove, score: Score) -> Score {
        match self.balance {
            Some(target) => Score(root_move.noise - (score.points() - target.points()).abs()),
            None if score.plies_to_end().is_some() => score,
            None => score + root_move.noise,
        }
    }

    /// The window of scores for which the utility of `root_move` lies between `lower` and `upper`.
    fn window(&self, root_move: &RootMove, lower: Score, upper: Score) -> (Score, Score) {
        let without_noise = |utility: Score| {
            if utility.plies_to_end().is_some() { utility } else { utility - root_move.noise }
        };
        match self.balance {
            Some(target) => {
                let delta = (root_move.noise - lower.points()).max(1);
                ((target - delta).max(Score::LOWEST), (target + delta).min(-Score::LOWEST))
            }
            None => (without_noise(lower), without_noise(upper)),
        }
    }

    fn seeks_best_only(&self) -> bool {
        self.lines == 1 && self.balance.is_none()
    }

    fn best(&self) -> &RootMove {
        &self.moves[0]
    }

    /// Keeps what is usable of an interrupted iteration. `finished` is the last complete one's
    /// result.
    fn keep_partial_iteration(&mut self, finished: Vec<RootMove>) {
        if !self.seeks_best_only() {
            // Scores of two depths cannot be ranked together.
            self.moves = finished;
        } else if self.best().loses
            && let Some(unrefuted) = self.moves.iter().position(|root_move| !root_move.loses)
        {
            // A move that has not been refuted yet is better than one that has.
            self.moves[..=unrefuted].rotate_right(1);
            let first = &mut self.moves[0];
            first.score = Score::estimate(first.score.min(finished[0].score).points());
            first.pv.set(first.candidate.cell, &PrincipalVariation::default());
        }
    }

    /// Whether another thread's result should be preferred to `other`.
    pub(crate) fn is_better_than(&self, other: &RootMoves) -> bool {
        let score = self.best().score;
        let other_score = other.best().score;
        self.seeks_best_only()
            && if score.is_win() || other_score.is_win() {
                score > other_score
            } else {
                self.depth > other.depth
            }
    }
}

impl Searcher<'_> {
    /// The root moves for these cells, of which there is at least one. `noise` is the most that a
    /// seed adds to a score.
    pub(crate) fn root(&mut self, cells: &CellSet, request: &Request, noise: i32) -> RootMoves {
        let noise = if request.lines > 1 { 0 } else { noise };
        let score = self.evaluate().score;
        let board = &self.board;
        let moves = &mut self.stack[0].moves;
        moves.fill(board, cells, Shortlist::All, &self.history, &self.tuning, |keys| {
            self.evaluator.add_policy(board, board.danger(), keys)
        });
        let root_move = |candidate: RatedMove| {
            let random_noise = |seed| {
                splitmix64(splitmix64(seed) ^ board.key_after(candidate.cell)) % (noise as u64 + 1)
            };
            let mut pv = PrincipalVariation::default();
            pv.set(candidate.cell, &PrincipalVariation::default());
            RootMove {
                candidate,
                noise: request.seed.map_or(0, random_noise) as i32,
                score,
                pv,
                loses: false,
            }
        };
        let mut moves: Vec<RootMove> = moves.map(root_move).collect();
        // However soon the search is stopped, a five is not missed.
        moves.sort_by_key(|it| board.threat(it.candidate.cell, board.to_move()) != Threat::Five);
        let lines = request.lines.clamp(1, moves.len());
        let weighs_one_move = request.weighs_one_move();
        RootMoves { moves, lines, balance: request.balance, weighs_one_move, depth: 0 }
    }

    /// Searches ever deeper until a limit is met or the move is clear. `progress` is called after
    /// each iteration. Helper threads are numbered from 1. Every other one takes the depths that the
    /// main thread skips, so that the threads spread out.
    pub(crate) fn iterative_deepening(
        &mut self,
        root: &mut RootMoves,
        helper: u32,
        progress: &mut dyn FnMut(&mut Self, &RootMoves),
    ) {
        let mut stability = Stability::default();
        let mut finished = root.moves.clone();
        for depth in 1..=self.limits.depth {
            let step = self.tuning.plies_per_iteration.max(1) as u32;
            let is_its_turn = (depth + helper).is_multiple_of(step.max(2 * u32::from(helper > 1)));
            if !is_its_turn && depth > 4 && depth < self.limits.depth {
                continue;
            }
            finished.clone_from(&root.moves);
            self.aspiration_search(root, depth as Depth * PLY);
            if self.stopped {
                root.keep_partial_iteration(finished);
                break;
            }
            root.depth = depth;
            self.poll_limits();
            progress(self, root);
            stability.update(root);
            if helper == 0 && self.should_stop(root, &stability) {
                break;
            }
        }
        self.poll_limits();
    }

    fn should_stop(&self, root: &RootMoves, stability: &Stability) -> bool {
        // A few more iterations may find a quicker win or a longer defence.
        let lines = &root.moves[..root.lines];
        let longest_end =
            lines.iter().map(|it| it.score.plies_to_end()).try_fold(0, |a, b| Some(b?.max(a)));
        if longest_end.is_some_and(|plies| stability.forced_plies > (plies as u32 / 2).min(8)) {
            return true;
        }
        let Some(time) = self.limits.time else { return false };
        let alternatives = root.moves[1..].iter().filter(|root_move| !root_move.loses).count();
        let forced = alternatives == 0 && root.lines == 1 && root.depth >= 8;
        forced && !root.weighs_one_move
            || time.target < time.limit
                && self.limits.elapsed() >= time.target.mul_f64(stability.share_of_target())
    }

    /// One iteration, in an aspiration window around the last score. The window widens after each
    /// fail low or fail high.
    fn aspiration_search(&mut self, root: &mut RootMoves, depth: Depth) {
        self.root_depth = depth;
        let last = root.utility(root.best(), root.best().score);
        let narrow = depth >= 4 * PLY && root.seeks_best_only() && last.plies_to_end().is_none();
        let mut delta = self.tuning.aspiration_delta.max(1);
        let (mut lower, mut upper) =
            if narrow { (last - delta, last + delta) } else { (Score::LOWEST, -Score::LOWEST) };
        loop {
            let utility = self.search_root(root, depth, lower, upper);
            delta *= 2;
            let open = utility.plies_to_end().is_some() || delta > 1000;
            match utility {
                _ if self.stopped => return,
                _ if utility <= lower && lower > Score::LOWEST => {
                    lower = if open { Score::LOWEST } else { utility - delta }
                }
                _ if utility >= upper => {
                    upper = if open { -Score::LOWEST } else { utility + delta }
                }
                _ => return,
            }
        }
    }

    /// Searches the root moves, and sorts those that earn a line to the front. Gives the best
    /// utility.
    fn search_root(
        &mut self,
        root: &mut RootMoves,
        depth: Depth,
        lower: Score,
        upper: Score,
    ) -> Score {
        let evaluation = self.evaluate();
        self.stack[0].static_eval = evaluation.score;
        let danger = self.board.danger();
        let limit = self.root_surprisal_limit(depth);
        let mut best = Score::LOWEST;
        // How many moves at the front have a line from this pass.
        let mut ranked = 0;
        for place in 0..root.moves.len() {
            let last_line = &root.moves[root.lines - 1];
            let threshold =
                if ranked < root.lines { lower } else { root.utility(last_line, last_line.score) };
            let root_move = &root.moves[place];
            let candidate = root_move.candidate;
            if candidate.surprisal > limit && root.seeks_best_only() && !best.is_loss() {
                continue;
            }
            let (alpha, beta) = root.window(root_move, threshold, upper);
            let args = SearchArgs { alpha, beta, depth, ply: 0, cut_node: false };
            let node = SearchNode { args, danger, evaluation, improving: true, was_pv: true };

            let score = if self.board.threat(candidate.cell, self.board.to_move()) == Threat::Five {
                self.stack[1].pv.clear();
                Score::win_after(1)
            } else {
                // A move that must get a line, or come near a given score, needs the full window.
                let null_window = place >= root.lines && root.balance.is_none();
                self.try_move::<true>(&node, if null_window { place } else { 0 }, candidate, 0)
            };
            if self.stopped {
                break;
            }
            let utility = root.utility(root_move, score);
            best = best.max(utility);
            root.moves[place].loses = score.is_loss() && score < beta;
            if utility > threshold || ranked < root.lines && lower == Score::LOWEST {
                let better = |it: &&RootMove| root.utility(it, it.score) >= utility;
                let rank = root.moves[..ranked].iter().take_while(better).count();
                root.moves[place].update(score, &self.stack[1].pv, utility >= upper);
                root.moves[rank..=place].rotate_right(1);
                ranked = (ranked + 1).min(root.lines);
            }
            if utility >= upper {
                break;
            }
        }
        best
    }

    pub(crate) fn report(&mut self, root: &RootMoves) -> Report {
        let to_line = |root_move: &RootMove| {
            let cells = self.play_out(&root_move.pv, root_move.score);
            Line {
                score: root_move.score,
                moves: cells.into_iter().map(|it| Move::Place(it.point())).collect(),
            }
        };
        Report {
            lines: root.moves[..root.lines].iter().map(to_line).collect(),
            depth: root.depth,
            deepest: (self.seldepth as u32).max(root.depth),
            nodes: self.limits.nodes(),
            elapsed: self.limits.elapsed(),
        }
    }
}

/// Best-move stability and the score's trend, which scale the soft time limit.
#[derive(Default)]
struct Stability {
    last: Option<(Cell, Score)>,
    depth: u32,
    /// The plies of depth for which the best move has stood, and for which its score has been a
    /// forced end.
    same_move_plies: u32,
    forced_plies: u32,
    /// The points that the score lost in the last iteration.
    score_drop: i32,
}

impl Stability {
    fn update(&mut self, root: &RootMoves) {
        let cell = root.best().candidate.cell;
        let score = root.best().score;
        let (last_cell, last_score) = self.last.replace((cell, score)).unwrap_or((cell, score));
        let deeper = root.depth - std::mem::replace(&mut self.depth, root.depth);
        self.same_move_plies = if cell == last_cell { self.same_move_plies + deeper } else { 0 };
        self.forced_plies =
            if score.plies_to_end().is_some() { self.forced_plies + deeper } else { 0 };
        self.score_drop = last_score.points() - score.points();
    }

    /// The share of the target after which no new iteration is begun.
    fn share_of_target(&self) -> f64 {
        let instability = 1.1 - 0.08 * f64::from(self.same_move_plies.min(7));
        instability * (1.0 + f64::from(self.score_drop.clamp(-20, 80)) / 120.0)
    }
}
