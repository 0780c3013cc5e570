//! The quiescence search. It follows fours as a chess engine follows captures, and looks for a
//! victory by continuous fours (VCF).

use super::transposition::{Bound, TableEntry};
use super::{MAX_PLY, Searcher};
use crate::Score;
use crate::board::{Cell, ThreatStatus};
use crate::pattern::Threat;

/// The most fours that are tried from one position.
const MAX_FOURS: usize = 12;
/// How far outside the window the tables' evaluation makes the network's needless.
const LAZY_MARGIN: i32 = 450;

impl Searcher<'_> {
    /// The score at depth zero: a win by fours if one is found, or else the static evaluation
    /// (stand pat).
    #[inline]
    pub(super) fn quiescence(&mut self, alpha: Score, beta: Score, ply: usize) -> Score {
        let stand_pat = self.lazy_evaluation(alpha, beta, ply);
        if stand_pat >= beta || !self.board.sums(self.board.to_move()).has_four() {
            return stand_pat;
        }
        self.vcf(ply, self.limits.vcf_depth, true).unwrap_or(stand_pat)
    }

    /// A network that corrects the tables' evaluation runs only if that is near the window.
    #[inline]
    fn lazy_evaluation(&mut self, alpha: Score, beta: Score, ply: usize) -> Score {
        let table_eval = self.board.has_evaluation().then(|| self.board.evaluate());
        let is_far = |&score: &Score| score - LAZY_MARGIN >= beta || score + LAZY_MARGIN <= alpha;
        table_eval.filter(is_far).unwrap_or_else(|| self.static_evaluation(ply).score)
    }

    /// Looks for a win by at most `fours` fours in an open position. It is quick rather than
    /// thorough: after the `first`, a four must build on one of the attacker's last two stones.
    pub(super) fn vcf(&mut self, ply: usize, fours: u32, first: bool) -> Option<Score> {
        if fours == 0 || ply + 2 >= MAX_PLY {
            return None;
        }
        let (tries, count) = self.promising_fours(first);
        if count == 0 {
            return None;
        }
        // Any search that stored an entry here has tried the fours too.
        let key = self.board.key();
        if let Some(entry) = self.tt.probe(key, ply) {
            return Some(entry.score).filter(|score| score.is_win() && entry.is_at_least(*score));
        }

        let mut win = None;
        for &cell in &tries[..count] {
            let score = self.after(cell, |this| this.vcf_defend(ply + 1, fours - 1));
            if self.stopped {
                return None;
            }
            if score.is_win() {
                win = Some((cell, score));
                break;
            }
        }
        // A failure is stored as the weakest lower bound, only so that it is not searched again.
        let (best, score) = win.unzip();
        let score = score.unwrap_or(Score::loss_after(ply));
        let entry = TableEntry { best, score, bound: Bound::Lower, depth: 0, was_pv: false };
        self.tt.store(key, ply, entry);
        win.map(|(_, score)| score)
    }

    fn promising_fours(&self, first: bool) -> ([Cell; MAX_FOURS], usize) {
        let board = &self.board;
        let us = self.board.to_move();
        // A bare four builds nothing, but its block may be forbidden.
        let try_bare_fours = board.rule().restricts(us.opponent());
        let recent = [board.played(2), board.played(4)];
        let promising = board.fours(us).iter().filter(|&cell| {
            (try_bare_fours || board.threat(cell, us) > Threat::Four)
                && (first || recent.iter().flatten().any(|&own| own.shares_five_with(cell)))
                && !board.is_foul(cell, us)
        });
        let mut tries = [Cell::default(); MAX_FOURS];
        let count = tries.iter_mut().zip(promising).map(|(slot, cell)| *slot = cell).count();
        (tries, count)
    }

    /// The defender's score against a four: a loss, or even if the attack fails.
    fn vcf_defend(&mut self, ply: usize, fours: u32) -> Score {
        match self.board.threat_status() {
            ThreatStatus::Loses => Score::loss_after(ply + 2),
            ThreatStatus::MustBlock(block, other) => {
                let mut best = Score::loss_after(ply);
                for block in [Some(block), other].into_iter().flatten() {
                    if best.is_loss() {
                        best = best.max(self.after(block, |this| this.vcf_attack(ply + 1, fours)));
                    }
                }
                best
            }
            _ => Score::EVEN,
        }
    }

    /// The attacker's score after a block: a win, or even.
    fn vcf_attack(&mut self, ply: usize, fours: u32) -> Score {
        self.seldepth = self.seldepth.max(ply);
        let us = self.board.to_move();
        match self.board.threat_status() {
            ThreatStatus::Wins(plies) => Score::win_after(ply + plies),
            ThreatStatus::Open => self.vcf(ply, fours, false).unwrap_or(Score::EVEN),
            // The block made a four, but stopping it makes another.
            ThreatStatus::MustBlock(block, _)
                if fours > 0 && self.board.fours(us).contains(block) =>
            {
                self.after(block, |this| this.vcf_defend(ply + 1, fours - 1))
            }
            ThreatStatus::MustBlock(..) | ThreatStatus::Loses => Score::EVEN,
        }
    }
}
