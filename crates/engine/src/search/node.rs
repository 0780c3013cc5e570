//! One node of the principal variation search.

use super::hash::{Bound, Finding};
use super::order::Candidate;
use super::{Depth, LONGEST_LINE, PLY, Searcher, ln};
use crate::Score;
use crate::board::{Cell, Danger, ThreatStatus};
use crate::pattern::Threat;
use crate::tables::TableWeights;

/// What a parent asks of a node.
#[derive(Clone, Copy)]
pub(super) struct Task {
    pub(super) alpha: Score,
    pub(super) beta: Score,
    pub(super) depth: Depth,
    pub(super) ply: usize,
    /// Whether the node is expected to fail high.
    pub(super) cut: bool,
}

impl Task {
    /// For a child, in the same window.
    pub(super) fn child(self, depth: Depth, cut: bool) -> Task {
        Task { alpha: -self.beta, beta: -self.alpha, depth, ply: self.ply + 1, cut }
    }

    /// Only whether the score is above alpha.
    pub(super) fn scout(self) -> Task {
        Task { beta: self.alpha + 1, ..self }
    }
}

/// What a node knows before it tries its moves.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) task: Task,
    pub(super) danger: Danger,
    pub(super) estimate: Score,
    /// Whether the estimate is better than at the mover's last turn.
    pub(super) rising: bool,
    /// Whether the position is, or has been, on a principal line.
    pub(super) principal: bool,
}

impl Searcher<'_> {
    /// The mover's score. Outside the task's window it is only a bound. `PV` marks a principal
    /// node: one with an open window, which is pruned less and keeps its best line.
    pub(super) fn search<const PV: bool>(&mut self, mut task: Task) -> Score {
        let ply = task.ply;
        if PV {
            self.frames[ply].line.clear();
            self.deepest = self.deepest.max(ply);
        }
        match self.board.threat_status() {
            ThreatStatus::Wins(plies) => return Score::win_after(ply + plies),
            ThreatStatus::Loses => return Score::loss_after(ply + 2),
            _ if self.stopped || self.board.is_full() => return Score::EVEN,
            _ if ply + 1 >= LONGEST_LINE => return self.board.evaluate(),
            ThreatStatus::MustBlock(block, other) => return self.block::<PV>(task, block, other),
            ThreatStatus::Open if task.depth <= 0 => return self.leaf(task.alpha, task.beta, ply),
            ThreatStatus::Open => {}
        }

        // Nothing from here can beat a quicker win that is known already.
        task.alpha = task.alpha.max(Score::loss_after(ply + 2));
        task.beta = task.beta.min(Score::win_after(ply + 3));
        if task.alpha >= task.beta {
            return task.alpha;
        }

        let known = self.hash.find(self.board.key(), ply);
        if !PV && let Some(score) = known.and_then(|known| settled(&known, &task)) {
            return score;
        }

        let estimate = self.accumulator.evaluate(&self.board);
        self.frames[ply].estimate = estimate;
        let mut node = Node {
            task,
            danger: self.board.danger(),
            estimate,
            rising: ply < 2 || estimate > self.frames[ply - 2].estimate,
            principal: PV || known.is_some_and(|known| known.principal),
        };
        if !PV && let Some(score) = self.static_cutoff(&node, known) {
            return score;
        }

        // The hash move may belong to another position with a like key, so it is checked.
        let hash_move = known
            .and_then(|known| known.best)
            .filter(|&cell| self.board.empty_cells().contains(cell));
        let mut extension = 0;
        match (hash_move, known) {
            (Some(cell), Some(known)) => match self.test_singular(&node, cell, &known) {
                Ok(more) => extension = more,
                Err(score) => return score,
            },
            _ if task.depth > 3 * PLY => node.task.depth -= self.tuning.unknown_reduction,
            _ => {}
        }

        let (score, best) = self.try_moves::<PV>(&node, hash_move.map(|it| (it, extension)), None);
        if !self.stopped {
            let bound = match best {
                None => Bound::AtMost,
                Some(_) if score >= task.beta => Bound::AtLeast,
                Some(_) => Bound::Exact,
            };
            let (depth, principal) = (node.task.depth, node.principal);
            self.hash.keep(self.board.key(), ply, Finding { best, score, bound, depth, principal });
        }
        score
    }

    /// Blocking a four costs no depth.
    fn block<const PV: bool>(&mut self, mut task: Task, block: Cell, other: Option<Cell>) -> Score {
        self.frames[task.ply].estimate = -self.frames[task.ply - 1].estimate;
        let mut best = Score::LOWEST;
        for cell in [Some(block), other].into_iter().flatten() {
            let child = task.child(task.depth, !PV && !task.cut);
            let score = self.after(cell, |this| this.search::<PV>(child));
            if PV && score > best {
                self.extend_line(task.ply, cell);
            }
            best = best.max(score);
            task.alpha = task.alpha.max(score);
            if score >= task.beta {
                break;
            }
        }
        best
    }

    /// Ends a node whose estimate is so far outside the window that no search is likely to bring it in.
    fn static_cutoff(&mut self, node: &Node, known: Option<Finding>) -> Option<Score> {
        let (Task { alpha, beta, depth, ply, .. }, tuning) = (node.task, &self.tuning);
        if beta.plies_to_end().is_some() {
            return None;
        }
        let estimate = match known {
            Some(known) if known.score.plies_to_end().is_some() => node.estimate,
            Some(known) if known.reaches(node.estimate) || known.stays_under(node.estimate) => {
                known.score
            }
            _ => node.estimate,
        };

        let their_fours = self.board.sums(self.board.to_move().opponent()).has_four();
        let margin = tuning.cutoff_margin + tuning.cutoff_margin_per_ply * depth / PLY
            - tuning.cutoff_margin_rising * i32::from(node.rising)
            + tuning.cutoff_margin_fours * i32::from(their_fours);
        if node.danger == Danger::None && estimate - margin.max(0) >= beta {
            return Some(Score((estimate.points() + beta.points()) / 2));
        }

        let margin = tuning.hopeless_margin + tuning.hopeless_margin_per_ply * depth / PLY;
        (estimate + margin.max(0) <= alpha)
            .then(|| self.win_by_fours(ply, self.limits.fours, true).unwrap_or(estimate))
    }

    /// Searches the other moves less deeply, to see whether the hash move is the only good one.
    /// Gives the extension that it has earned, or the node's score if another move cuts off too.
    fn test_singular(&mut self, node: &Node, cell: Cell, known: &Finding) -> Result<Depth, Score> {
        let task = node.task;
        if task.depth < self.tuning.singular_depth
            || known.bound == Bound::AtMost
            || known.depth < task.depth - 3 * PLY
            || known.score.plies_to_end().is_some()
            || task.ply as Depth * PLY >= 3 * self.root_depth
        {
            return Ok(0);
        }
        let bar = known.score - self.tuning.singular_margin_per_ply * task.depth / PLY;
        let test = Task { alpha: bar - 1, beta: bar, depth: task.depth / 2, ..task };
        let (others, _) = self.try_moves::<false>(&Node { task: test, ..*node }, None, Some(cell));
        match others {
            _ if others < bar => Ok(self.tuning.singular_extension),
            _ if bar >= task.beta && !node.principal => Err(others),
            _ => Ok(0),
        }
    }

    /// Tries the hash move with its extension, and then the policy's moves but for `excluded`.
    /// Gives the best score, and its move if that is above alpha.
    fn try_moves<const PV: bool>(
        &mut self,
        node: &Node,
        hash_move: Option<(Cell, Depth)>,
        excluded: Option<Cell>,
    ) -> (Score, Option<Cell>) {
        let (mut node, ply, us) = (*node, node.task.ply, self.board.to_move());
        let (mut best_score, mut best) = (Score::LOWEST, None);
        let mut tried = [Cell::default(); 16];
        let mut place = 0;
        let skipped = excluded.or(hash_move.map(|(cell, _)| cell));
        let mut first = hash_move;
        let mut listed = false;

        loop {
            // The other moves are rated only when the hash move has not cut off.
            let (candidate, extension) = if let Some((cell, extension)) = first.take() {
                (Candidate { cell, surprise: 0 }, extension)
            } else {
                let moves = &mut self.frames[ply].moves;
                if !std::mem::replace(&mut listed, true) {
                    let cells = self.board.candidate_moves(node.danger);
                    moves.fill(&self.board, &cells, &self.history, &self.tuning, |keys| {
                        self.accumulator.add_policy(&self.board, node.danger, keys)
                    });
                }
                let Some(candidate) = moves.find(|it| Some(it.cell) != skipped) else { break };
                (candidate, 0)
            };
            let cell = candidate.cell;
            // Nothing is pruned until a move is known that does not lose.
            if !best_score.is_loss() && self.is_late(&node, place, candidate) {
                break;
            }
            if self.board.is_foul(cell, us) {
                continue;
            }

            let score = self.try_move::<PV>(&node, place, candidate, extension);
            if self.stopped {
                return (Score::EVEN, None);
            }
            best_score = best_score.max(score);
            if score > node.task.alpha {
                best = Some(cell);
                node.task.alpha = score;
                if PV {
                    self.extend_line(ply, cell);
                }
                if score >= node.task.beta {
                    let tried = &tried[..place.min(tried.len())];
                    self.history.note_cutoff(
                        &self.board,
                        cell,
                        tried,
                        node.task.depth,
                        &self.tuning,
                    );
                    break;
                }
            }
            tried[place.min(tried.len() - 1)] = cell;
            place += 1;
        }

        let score = match node.danger {
            // With no move left, the game is drawn.
            Danger::None if place == 0 && best.is_none() && best_score == Score::LOWEST => {
                Score::EVEN
            }
            Danger::None => best_score,
            // The moves that were not listed lose to the threat.
            Danger::WinningFour => best_score.max(Score::loss_after(ply + 4)),
            Danger::FourThree => best_score.max(Score::loss_after(ply + 6)),
        };
        (score, best)
    }

    /// Whether a move, and so every one after it, is too unlikely for the depth that is left.
    fn is_late(&self, node: &Node, place: usize, candidate: Candidate) -> bool {
        let (depth, tuning) = (node.task.depth, &self.tuning);
        let growth = tuning.moves_per_ply + tuning.moves_per_square_ply * depth / PLY;
        16 * place as i32 >= tuning.moves_base + growth * depth / PLY
            || candidate.surprise > tuning.surprise_base + tuning.surprise_per_ply * depth / PLY
    }

    /// Searches one move. All but the first are reduced and scouted, and searched again if they
    /// turn out well.
    pub(super) fn try_move<const PV: bool>(
        &mut self,
        node: &Node,
        place: usize,
        candidate: Candidate,
        extension: Depth,
    ) -> Score {
        let task = node.task;
        let threat = self.board.threat(candidate.cell, self.board.to_move());
        let depth = task.depth - PLY + extension.max(self.extension(node, threat));
        if place == 0 {
            let child = task.child(depth, !PV && !task.cut);
            return self.after(candidate.cell, |this| this.search::<PV>(child));
        }
        let reduction = self.reduction(node, place, candidate.surprise, threat);
        let reduced = (depth - reduction).max(1).min(depth);
        self.after(candidate.cell, |this| {
            let mut score = -this.search::<false>(task.scout().child(reduced, true));
            if score > task.alpha && reduced < depth && !score.is_win() {
                score = -this.search::<false>(task.scout().child(depth, !task.cut));
            }
            if PV && score > task.alpha {
                score = -this.search::<true>(task.child(depth, false));
            }
            -score
        })
    }

    /// Forcing play is narrow, so it is followed further.
    fn extension(&self, node: &Node, threat: Threat) -> Depth {
        match threat {
            _ if threat >= Threat::Four => self.tuning.four_extension,
            _ if node.danger == Danger::WinningFour => self.tuning.parry_extension,
            _ if threat >= Threat::Three => self.tuning.three_extension,
            _ => 0,
        }
    }

    fn reduction(&self, node: &Node, place: usize, surprise: i32, threat: Threat) -> Depth {
        const NAT: i32 = TableWeights::PER_NAT;
        let (task, tuning) = (node.task, &self.tuning);
        let lateness = ln((task.depth / PLY + 1) as u32) * ln(place as u32 + 1) / NAT;
        let behind = (task.alpha.points() - node.estimate.points()).clamp(-200, 400);
        let kind = match threat {
            _ if threat >= Threat::Four => tuning.reduction_four,
            _ if node.danger != Danger::None => tuning.reduction_parry,
            _ if threat >= Threat::Three => tuning.reduction_three,
            _ => 0,
        };
        tuning.reduction_base - kind
            + (tuning.reduction_by_place * lateness + tuning.reduction_by_surprise * surprise) / NAT
            + tuning.reduction_behind * behind / 100
            + tuning.reduction_cut_node * i32::from(task.cut)
            + tuning.reduction_falling * i32::from(!node.rising)
            - tuning.reduction_principal * i32::from(node.principal)
    }
}

/// The score, if an earlier search has settled the task. A forced end holds at any depth.
fn settled(known: &Finding, task: &Task) -> Option<Score> {
    let deep_enough = known.depth + PLY / 4 > task.depth;
    let high = known.reaches(task.beta) && (deep_enough || known.score.is_win());
    let low = known.stays_under(task.alpha) && (deep_enough || known.score.is_loss());
    (high || low).then_some(known.score)
}
