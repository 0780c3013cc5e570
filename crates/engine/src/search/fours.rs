//! The leaves: a win by continuous fours, or else the estimate.

use super::hash::{Bound, Finding};
use super::{LONGEST_LINE, Searcher};
use crate::Score;
use crate::board::{Cell, ThreatStatus};
use crate::pattern::Threat;

/// The most fours that are tried from one position.
const WIDEST: usize = 12;

impl Searcher<'_> {
    /// The score of an open position at which the search ends.
    #[inline]
    pub(super) fn leaf(&mut self, alpha: Score, beta: Score, ply: usize) -> Score {
        let estimate = self.evaluate(alpha, beta, self.tuning.network_margin);
        if estimate >= beta || !self.board.sums(self.board.to_move()).has_four() {
            return estimate;
        }
        self.win_by_fours(ply, self.limits.fours, true).unwrap_or(estimate)
    }

    /// Looks for a win by at most `fours` fours in an open position. It is quick rather than
    /// thorough: after the `first`, a four must build on one of the attacker's last two stones.
    pub(super) fn win_by_fours(&mut self, ply: usize, fours: u32, first: bool) -> Option<Score> {
        if fours == 0 || ply + 2 >= LONGEST_LINE {
            return None;
        }
        let (tries, count) = self.promising_fours(first);
        if count == 0 {
            return None;
        }
        // Whatever search left a finding here looked at the fours too.
        let key = self.board.key();
        if let Some(finding) = self.hash.find(key, ply) {
            return Some(finding.score).filter(|score| score.is_win() && finding.reaches(*score));
        }

        let mut win = None;
        for &cell in &tries[..count] {
            let score = self.after(cell, |this| this.meet_four(ply + 1, fours - 1));
            if self.stopped {
                return None;
            }
            if score.is_win() {
                win = Some((cell, score));
                break;
            }
        }
        // A failure is kept as a bound that says nothing.
        let (best, score) = win.unzip();
        let score = score.unwrap_or(Score::loss_after(ply));
        let finding = Finding { best, score, bound: Bound::AtLeast, depth: 0, principal: false };
        self.hash.keep(key, ply, finding);
        win.map(|(_, score)| score)
    }

    fn promising_fours(&self, first: bool) -> ([Cell; WIDEST], usize) {
        let (board, us) = (&self.board, self.board.to_move());
        // A bare four builds nothing, but its block may be forbidden.
        let bare_will_do = board.rule().restricts(us.opponent());
        let recent = [board.played(2), board.played(4)];
        let promising = board.fours(us).iter().filter(|&cell| {
            (bare_will_do || board.threat(cell, us) > Threat::Four)
                && (first || recent.iter().flatten().any(|&own| own.shares_five_with(cell)))
                && !board.is_foul(cell, us)
        });
        let mut tries = [Cell::default(); WIDEST];
        let count = tries.iter_mut().zip(promising).map(|(slot, cell)| *slot = cell).count();
        (tries, count)
    }

    /// The defender's score against a four: a loss, or even if the attack peters out.
    fn meet_four(&mut self, ply: usize, fours: u32) -> Score {
        match self.board.threat_status() {
            ThreatStatus::Loses => Score::loss_after(ply + 2),
            ThreatStatus::MustBlock(block, other) => {
                let mut best = Score::loss_after(ply);
                for block in [Some(block), other].into_iter().flatten() {
                    if best.is_loss() {
                        best = best.max(self.after(block, |this| this.press_on(ply + 1, fours)));
                    }
                }
                best
            }
            _ => Score::EVEN,
        }
    }

    /// The attacker's score after a block: a win, or even.
    fn press_on(&mut self, ply: usize, fours: u32) -> Score {
        self.deepest = self.deepest.max(ply);
        let us = self.board.to_move();
        match self.board.threat_status() {
            ThreatStatus::Wins(plies) => Score::win_after(ply + plies),
            ThreatStatus::Open => self.win_by_fours(ply, fours, false).unwrap_or(Score::EVEN),
            // The block made a four, but stopping it makes another.
            ThreatStatus::MustBlock(block, _)
                if fours > 0 && self.board.fours(us).contains(block) =>
            {
                self.after(block, |this| this.meet_four(ply + 1, fours - 1))
            }
            ThreatStatus::MustBlock(..) | ThreatStatus::Loses => Score::EVEN,
        }
    }
}
