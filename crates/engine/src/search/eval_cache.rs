//! The evaluation cache. A search meets many positions several times: by other orders of moves, in
//! each iteration, in each thread, and again at the next move. All threads share it without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::Score;
use crate::network::{Evaluation, Spread};
use crate::simd::prefetch;

/// 1 MB.
const MOST_ENTRIES: u64 = 1 << 17;

/// An entry is the top half of the key, above the evaluation. So one position in 2³² gets another's
/// evaluation, which a search can bear.
pub(crate) struct EvalCache(Box<[AtomicU64]>);

impl Default for EvalCache {
    fn default() -> EvalCache {
        EvalCache(Box::new([AtomicU64::new(0)]))
    }
}

impl EvalCache {
    /// Makes room for a search of about so many nodes. It forgets everything if it has to grow.
    pub(crate) fn begin_search(&mut self, nodes: u64) {
        let entries = nodes.min(MOST_ENTRIES).next_power_of_two();
        if entries > self.0.len() as u64 {
            self.0 = (0..entries).map(|_| AtomicU64::new(0)).collect();
        }
    }

    #[inline(always)]
    fn slot(&self, key: u64) -> &AtomicU64 {
        &self.0[key as usize & (self.0.len() - 1)]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        prefetch(self.slot(key));
    }

    /// The evaluation that is kept for this key, or else what `evaluate` gives, which is then kept.
    #[inline(always)]
    pub(super) fn get_or(&self, key: u64, evaluate: impl FnOnce() -> Evaluation) -> Evaluation {
        let slot = self.slot(key);
        let [a, b, c, d, check @ ..] = slot.load(Relaxed).to_le_bytes();
        let [_, _, _, _, own_check @ ..] = key.to_le_bytes();
        if check == own_check {
            let score = Score(i16::from_le_bytes([a, b]).into());
            return Evaluation { score, downside: Spread(c), upside: Spread(d) };
        }
        let evaluation = evaluate();
        let [a, b] = (evaluation.score.points() as i16).to_le_bytes();
        let [e, f, g, h] = own_check;
        let bytes = [a, b, evaluation.downside.0, evaluation.upside.0, e, f, g, h];
        slot.store(u64::from_le_bytes(bytes), Relaxed);
        evaluation
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::splitmix64;

    #[test]
    fn every_estimate_comes_back_for_its_own_key_alone() {
        let other = Evaluation::bare(Score(5));
        for nodes in [0, 1000, u64::MAX] {
            let mut cache = EvalCache::default();
            cache.begin_search(nodes);
            for points in [i32::MIN, -1, 0, 77, i32::MAX] {
                let key = splitmix64(points as u64 ^ 5);
                let score = Score::estimate(points);
                let own = Evaluation { score, downside: Spread(3), upside: Spread(255) };
                assert_eq!(cache.get_or(key, || own), own);
                assert_eq!(cache.get_or(key, || other), own);
                assert_eq!(cache.get_or(key ^ 1 << 63, || other), other);
            }
        }
    }
}
