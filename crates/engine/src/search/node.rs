//! One node of the principal variation search.

use super::move_picker::RatedMove;
use super::selectivity::expected_score;
use super::shortlist::Shortlist;
use super::transposition::{Bound, TableEntry};
use super::{Depth, MAX_PLY, PLY, Searcher};
use crate::Score;
use crate::board::{Cell, Danger, ThreatStatus};
use crate::network::Evaluation;

/// The window and depth with which a node is searched.
#[derive(Clone, Copy)]
pub(super) struct SearchArgs {
    pub(super) alpha: Score,
    pub(super) beta: Score,
    pub(super) depth: Depth,
    pub(super) ply: usize,
    /// Whether the node is expected to fail high.
    pub(super) cut_node: bool,
}

impl SearchArgs {
    /// For a child, in the same window.
    pub(super) fn child(self, depth: Depth, cut_node: bool) -> SearchArgs {
        SearchArgs { alpha: -self.beta, beta: -self.alpha, depth, ply: self.ply + 1, cut_node }
    }

    /// With a null window, which tells only whether the score is above alpha.
    pub(super) fn null_window(self) -> SearchArgs {
        SearchArgs { beta: self.alpha + 1, ..self }
    }
}

/// What a node knows before it tries its moves.
#[derive(Clone, Copy)]
pub(super) struct SearchNode {
    pub(super) args: SearchArgs,
    pub(super) danger: Danger,
    pub(super) evaluation: Evaluation,
    /// Whether the static evaluation is better than at the mover's last turn.
    pub(super) improving: bool,
    /// Whether the position is, or has been, on a principal variation (Stockfish's `ttPv`).
    pub(super) was_pv: bool,
}

impl Searcher<'_> {
    /// The mover's score, which outside the window is only a bound (fail-soft). `PV` marks a PV
    /// node: one with an open window, which is pruned less and keeps its principal variation.
    pub(super) fn search<const PV: bool>(&mut self, mut args: SearchArgs) -> Score {
        let ply = args.ply;
        if PV {
            self.stack[ply].pv.clear();
            self.seldepth = self.seldepth.max(ply);
        }
        match self.board.threat_status() {
            ThreatStatus::Wins(plies) => return Score::win_after(ply + plies),
            ThreatStatus::Loses => return Score::loss_after(ply + 2),
            _ if self.stopped || self.board.is_full() => return Score::EVEN,
            _ if ply + 1 >= MAX_PLY => return self.evaluate().score,
            ThreatStatus::MustBlock(block, other) => return self.block::<PV>(args, block, other),
            ThreatStatus::Open if args.depth <= 0 => {
                return self.quiescence(args.alpha, args.beta, ply);
            }
            ThreatStatus::Open => {}
        }

        // Mate distance pruning: nothing from here can beat a quicker win that is known already.
        args.alpha = args.alpha.max(Score::loss_after(ply + 2));
        args.beta = args.beta.min(Score::win_after(ply + 3));
        if args.alpha >= args.beta {
            return args.alpha;
        }

        let entry = self.tt.probe(self.board.key(), ply);
        if !PV && let Some(score) = entry.and_then(|entry| tt_cutoff(&entry, &args)) {
            return score;
        }

        let evaluation = self.static_evaluation(ply);
        self.stack[ply].static_eval = evaluation.score;
        let mut node = SearchNode {
            args,
            danger: self.board.danger(),
            evaluation,
            improving: ply < 2 || evaluation.score > self.stack[ply - 2].static_eval,
            was_pv: PV || entry.is_some_and(|entry| entry.was_pv),
        };
        if !PV && args.beta.plies_to_end().is_none() {
            let expected = expected_score(evaluation.score, entry);
            if let Some(score) = self.futility_or_razoring(&node, expected) {
                return score;
            }
            node.args.depth -= self.node_reduction(&node, expected).min(args.depth - 1);
        }

        // After a key collision the table's move belongs to another position, so it is checked.
        let tt_move = entry
            .and_then(|entry| entry.best)
            .filter(|&cell| self.board.empty_cells().contains(cell));
        let mut extension = 0;
        match (tt_move, entry) {
            (Some(cell), Some(entry)) => match self.singular_search(&node, cell, &entry) {
                Ok(more) => extension = more,
                Err(score) => return score,
            },
            // Internal iterative reduction: a node with no table move is searched less deeply.
            _ if node.args.depth > 3 * PLY => node.args.depth -= self.tuning.iir_reduction,
            _ => {}
        }

        let (score, best) = self.try_moves::<PV>(&node, tt_move.map(|it| (it, extension)), None);
        if !self.stopped {
            let bound = match best {
                None => Bound::Upper,
                Some(_) if score >= args.beta => Bound::Lower,
                Some(_) => Bound::Exact,
            };
            let depth = node.args.depth;
            let was_pv = node.was_pv;
            self.tt.store(self.board.key(), ply, TableEntry { best, score, bound, depth, was_pv });
        }
        score
    }

    /// Searches the forced blocks of a four, at no cost in depth.
    fn block<const PV: bool>(
        &mut self,
        mut args: SearchArgs,
        block: Cell,
        other: Option<Cell>,
    ) -> Score {
        self.stack[args.ply].static_eval = -self.stack[args.ply - 1].static_eval;
        self.stack[args.ply + 1].surprisal = -self.stack[args.ply].surprisal;
        let mut best = Score::LOWEST;
        for cell in [Some(block), other].into_iter().flatten() {
            let child = args.child(args.depth, !PV && !args.cut_node);
            let score = self.after(cell, |this| this.search::<PV>(child));
            if PV && score > best {
                self.update_pv(args.ply, cell);
            }
            best = best.max(score);
            args.alpha = args.alpha.max(score);
            if score >= args.beta {
                break;
            }
        }
        best
    }

    /// Singular extension: searches the other moves at half depth, to see whether the table move is
    /// the only good one. Gives its extension, or the node's score if another move fails high too
    /// (multi-cut).
    fn singular_search(
        &mut self,
        node: &SearchNode,
        cell: Cell,
        entry: &TableEntry,
    ) -> Result<Depth, Score> {
        let args = node.args;
        if args.depth < self.tuning.singular_depth
            || entry.bound == Bound::Upper
            || entry.depth < args.depth - 3 * PLY
            || entry.score.plies_to_end().is_some()
            || args.ply as Depth * PLY >= 3 * self.root_depth
        {
            return Ok(0);
        }
        let singular_beta = entry.score - self.tuning.singular_margin_per_ply * args.depth / PLY;
        let test = SearchArgs {
            alpha: singular_beta - 1,
            beta: singular_beta,
            depth: args.depth / 2,
            ..args
        };
        let (others, _) =
            self.try_moves::<false>(&SearchNode { args: test, ..*node }, None, Some(cell));
        match others {
            _ if others < singular_beta => Ok(self.tuning.singular_extension),
            _ if singular_beta >= args.beta && !node.was_pv => Err(others),
            _ => Ok(0),
        }
    }

    /// The move loop: the table move with its extension, and then the policy's moves but for
    /// `excluded`. Gives the best score, and its move if that is above alpha.
    fn try_moves<const PV: bool>(
        &mut self,
        node: &SearchNode,
        tt_move: Option<(Cell, Depth)>,
        excluded: Option<Cell>,
    ) -> (Score, Option<Cell>) {
        let mut node = *node;
        let ply = node.args.ply;
        let us = self.board.to_move();
        let mut best_score = Score::LOWEST;
        let mut best = None;
        let mut tried = [Cell::default(); 16];
        let mut move_count = 0;
        let skipped = excluded.or(tt_move.map(|(cell, _)| cell));
        let mut first = tt_move;
        let mut listed = false;

        loop {
            // Staged move generation: the other moves are rated only if the table move gives no
            // cutoff.
            let (candidate, extension) = if let Some((cell, extension)) = first.take() {
                (RatedMove { cell, surprisal: 0 }, extension)
            } else {
                if !std::mem::replace(&mut listed, true) {
                    self.list_moves(&node);
                }
                let moves = &mut self.stack[ply].moves;
                let Some(candidate) = moves.find(|it| Some(it.cell) != skipped) else { break };
                (candidate, 0)
            };
            let cell = candidate.cell;
            // Nothing is pruned until a move is known that does not lose.
            if !best_score.is_loss() && self.is_late_move_pruned(&node, move_count, candidate) {
                break;
            }
            if self.board.is_foul(cell, us) {
                continue;
            }

            let score = self.try_move::<PV>(&node, move_count, candidate, extension);
            if self.stopped {
                return (Score::EVEN, None);
            }
            best_score = best_score.max(score);
            if score > node.args.alpha {
                best = Some(cell);
                node.args.alpha = score;
                if PV {
                    self.update_pv(ply, cell);
                }
                if score >= node.args.beta {
                    let tried = &tried[..move_count.min(tried.len())];
                    self.history.update(&self.board, cell, tried, node.args.depth, &self.tuning);
                    break;
                }
            }
            tried[move_count.min(tried.len() - 1)] = cell;
            move_count += 1;
        }

        let score = match node.danger {
            // With no move left, the game is drawn.
            Danger::None if move_count == 0 && best.is_none() && best_score == Score::LOWEST => {
                Score::EVEN
            }
            Danger::None => best_score,
            // The moves that were not listed lose to the threat.
            Danger::WinningFour => best_score.max(Score::loss_after(ply + 4)),
            Danger::FourThree => best_score.max(Score::loss_after(ply + 6)),
        };
        (score, best)
    }

    /// Fills the node's move picker.
    fn list_moves(&mut self, node: &SearchNode) {
        let Searcher { board, evaluator, history, tuning, stack, .. } = self;
        let cells = board.candidate_moves(node.danger);
        let shortlist = Shortlist::at(node, tuning);
        stack[node.args.ply].moves.fill(board, &cells, shortlist, history, tuning, |keys| {
            evaluator.add_policy(board, node.danger, keys)
        });
    }

    /// Searches one move. All but the first get a late move reduction and a null window. One that
    /// beats alpha is searched again at full depth, and at a PV node then with the full window.
    pub(super) fn try_move<const PV: bool>(
        &mut self,
        node: &SearchNode,
        move_count: usize,
        candidate: RatedMove,
        extension: Depth,
    ) -> Score {
        let args = node.args;
        let threat = self.board.threat(candidate.cell, self.board.to_move());
        let depth = args.depth - PLY + extension.max(self.extension(node, threat));
        self.stack[args.ply + 1].surprisal = if move_count == 0 { 0 } else { candidate.surprisal };
        if move_count == 0 {
            let depth = depth - self.first_move_reduction(node, candidate.surprisal);
            let child = args.child(depth, !PV && !args.cut_node);
            return self.after(candidate.cell, |this| this.search::<PV>(child));
        }
        let reduction = self.reduction(node, move_count, candidate.surprisal, threat);
        let reduced = (depth - reduction).max(1).min(depth);
        self.after(candidate.cell, |this| {
            let mut score = -this.search::<false>(args.null_window().child(reduced, true));
            if score > args.alpha && reduced < depth && !score.is_win() {
                score = -this.search::<false>(args.null_window().child(depth, !args.cut_node));
            }
            if PV && score > args.alpha {
                score = -this.search::<true>(args.child(depth, false));
            }
            -score
        })
    }
}

/// The entry's score, if its depth and bound allow a cutoff. A forced win or loss holds at any
/// depth.
fn tt_cutoff(entry: &TableEntry, args: &SearchArgs) -> Option<Score> {
    let deep_enough = entry.depth + PLY / 4 > args.depth;
    let high = entry.is_at_least(args.beta) && (deep_enough || entry.score.is_win());
    let low = entry.is_at_most(args.alpha) && (deep_enough || entry.score.is_loss());
    (high || low).then_some(entry.score)
}
