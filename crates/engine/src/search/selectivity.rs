//! What the search prunes, reduces and extends.

use super::move_picker::RatedMove;
use super::node::{SearchArgs, SearchNode};
use super::transposition::TableEntry;
use super::{Depth, PLY, Searcher};
use crate::Score;
use crate::board::{Danger, ThreatStatus};
use crate::fixed_point::ln;
use crate::network::Evaluation;
use crate::pattern::Threat;
use crate::tables::TableWeights;

const NAT: i32 = TableWeights::PER_NAT;

/// The static evaluation, or the table's score where its bound shows that to be closer.
pub(super) fn expected_score(static_eval: Score, entry: Option<TableEntry>) -> Score {
    let is_closer = |entry: &TableEntry| {
        entry.score.plies_to_end().is_none()
            && (entry.is_at_least(static_eval) || entry.is_at_most(static_eval))
    };
    entry.filter(is_closer).map_or(static_eval, |entry| entry.score)
}

impl Searcher<'_> {
    /// The network's evaluation, drawn toward what the parent expected: its own evaluation, less for
    /// an unlikely move. Their errors partly cancel.
    #[inline]
    pub(super) fn static_evaluation(&mut self, ply: usize) -> Evaluation {
        let evaluation = self.evaluate();
        let own = evaluation.score.points();
        let to_parent = -self.stack[ply - 1].static_eval.points() - own;
        let surprisal = self.stack[ply].surprisal.clamp(-5 * NAT, 5 * NAT);
        let change = self.tuning.parent_share * to_parent / 64
            + self.tuning.points_per_nat * surprisal / NAT;
        Evaluation { score: Score::estimate(own + change), ..evaluation }
    }

    /// Ends a node whose `expected` score is so far outside the window that a search is unlikely to
    /// matter.
    pub(super) fn futility_or_razoring(
        &mut self,
        node: &SearchNode,
        expected: Score,
    ) -> Option<Score> {
        let SearchArgs { alpha, beta, depth, ply, .. } = node.args;
        let tuning = &self.tuning;

        // Reverse futility pruning: far above beta, and with no threat to meet, fail high.
        let their_fours = self.board.sums(self.board.to_move().opponent()).has_four();
        let spreads = tuning.futility_spreads + tuning.futility_spreads_per_ply * depth / PLY;
        let margin = tuning.futility_margin + tuning.futility_margin_per_ply * depth / PLY
            - tuning.futility_margin_improving * i32::from(node.improving)
            + tuning.futility_margin_fours * i32::from(their_fours)
            + spreads.saturating_mul(node.evaluation.downside.points()) / 64;
        if node.danger == Danger::None && expected - margin.max(0) >= beta {
            return Some(Score((expected.points() + beta.points()) / 2));
        }

        // Razoring: far below alpha, try only a win by fours.
        let margin = tuning.razoring_margin + tuning.razoring_margin_per_ply * depth / PLY;
        (expected + margin.max(0) <= alpha)
            .then(|| self.vcf(ply, self.limits.vcf_depth, true).unwrap_or(expected))
    }

    /// The depth that a node loses because it will probably fail low.
    pub(super) fn node_reduction(&self, node: &SearchNode, expected: Score) -> Depth {
        let upside = node.evaluation.upside.points() + 16;
        let shortfall = (node.args.beta.points() - expected.points()).clamp(0, 4 * upside);
        self.tuning.reduction_below_alpha * shortfall / upside
    }

    /// Late move pruning, by move count and by policy: whether this move and all later ones are too
    /// unlikely for the remaining depth.
    pub(super) fn is_late_move_pruned(
        &self,
        node: &SearchNode,
        move_count: usize,
        candidate: RatedMove,
    ) -> bool {
        let depth = node.args.depth;
        let tuning = &self.tuning;
        let growth = tuning.lmp_per_ply + tuning.lmp_per_square_ply * depth / PLY;
        16 * move_count as i32 >= tuning.lmp_base + growth * depth / PLY
            || candidate.surprisal > self.surprisal_limit(tuning.surprisal_base, depth)
    }

    /// The greatest surprisal of a root move that is searched at this depth. The policy has not
    /// learnt the positions that the threats decide, so there it has no say.
    pub(super) fn root_surprisal_limit(&self, depth: Depth) -> i32 {
        if self.board.threat_status() != ThreatStatus::Open {
            return i32::MAX;
        }
        self.surprisal_limit(self.tuning.root_surprisal_base, depth)
    }

    fn surprisal_limit(&self, base: i32, depth: Depth) -> i32 {
        base + self.tuning.surprisal_per_ply * depth / PLY
    }

    /// The depth that a node's first move loses because the policy is not sure of it.
    pub(super) fn first_move_reduction(&self, node: &SearchNode, surprisal: i32) -> Depth {
        let per_nat = if node.args.ply == 0 { 0 } else { self.tuning.first_move_reduction };
        per_nat * surprisal.clamp(0, 3 * NAT) / NAT
    }

    /// Extensions for threats and parries: forcing lines are narrow, so they are followed further.
    pub(super) fn extension(&self, node: &SearchNode, threat: Threat) -> Depth {
        match threat {
            _ if threat >= Threat::Four => self.tuning.four_extension,
            _ if node.danger == Danger::WinningFour => self.tuning.parry_extension,
            _ if threat >= Threat::Three => self.tuning.three_extension,
            _ => 0,
        }
    }

    /// The late move reduction (LMR).
    pub(super) fn reduction(
        &self,
        node: &SearchNode,
        move_count: usize,
        surprisal: i32,
        threat: Threat,
    ) -> Depth {
        let args = node.args;
        let tuning = &self.tuning;
        let log_product = ln((args.depth / PLY + 1) as u32) * ln(move_count as u32 + 1) / NAT;
        let below_alpha = (args.alpha.points() - node.evaluation.score.points()).clamp(-200, 400);
        let upside = node.evaluation.upside.points().min(600) - 200;
        let kind = match threat {
            _ if threat >= Threat::Four => tuning.lmr_four,
            _ if node.danger != Danger::None => tuning.lmr_parry,
            _ if threat >= Threat::Three => tuning.lmr_three,
            _ => 0,
        };
        tuning.lmr_base - kind
            + (tuning.lmr_by_move_count * log_product + tuning.lmr_by_surprisal * surprisal) / NAT
            + tuning.lmr_below_alpha * below_alpha / 100
            - tuning.lmr_upside * upside / 200
            + tuning.lmr_cut_node * i32::from(args.cut_node)
            + tuning.lmr_not_improving * i32::from(!node.improving)
            - tuning.lmr_pv * i32::from(node.was_pv)
    }
}
