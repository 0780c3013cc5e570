//! The evaluation cache. A search meets many positions several times, by other orders of moves and
//! in each iteration.

use crate::Score;
use crate::network::{Evaluation, Spread};
use crate::simd::prefetch;

/// More would crowd the network's weights out of the processor's cache.
const MOST_ENTRIES: u64 = 1 << 15;

#[derive(Clone, Copy)]
struct Entry {
    /// The top of the key. The bottom chooses the entry.
    check: u32,
    points: i16,
    downside: Spread,
    upside: Spread,
}

impl Entry {
    #[inline(always)]
    fn new(key: u64, Evaluation { score, downside, upside }: Evaluation) -> Entry {
        Entry { check: check(key), points: score.points() as i16, downside, upside }
    }
}

/// One position in 2³² gets another's evaluation, which a search can bear.
pub(super) struct EvalCache(Box<[Entry]>);

impl EvalCache {
    /// For a search of about so many nodes.
    pub(super) fn new(nodes: u64) -> EvalCache {
        let entries = nodes.min(MOST_ENTRIES).next_power_of_two() as usize;
        EvalCache(vec![Entry::new(0, Evaluation::bare(Score::EVEN)); entries].into())
    }

    #[inline(always)]
    fn place(&self, key: u64) -> usize {
        key as usize & (self.0.len() - 1)
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        prefetch(&self.0[self.place(key)]);
    }

    /// The evaluation that is kept for this key, or else what `evaluate` gives, which is then kept.
    #[inline(always)]
    pub(super) fn get_or(&mut self, key: u64, evaluate: impl FnOnce() -> Evaluation) -> Evaluation {
        let entry = &mut self.0[self.place(key)];
        if entry.check != check(key) {
            *entry = Entry::new(key, evaluate());
        }
        let Entry { points, downside, upside, .. } = *entry;
        Evaluation { score: Score(points.into()), downside, upside }
    }
}

#[inline(always)]
fn check(key: u64) -> u32 {
    (key >> u32::BITS) as u32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::splitmix64;

    #[test]
    fn every_estimate_comes_back_for_its_own_key_alone() {
        let other = Evaluation::bare(Score(5));
        for nodes in [0, 1000, u64::MAX] {
            let mut cache = EvalCache::new(nodes);
            for points in [i32::MIN, -1, 0, 77, i32::MAX] {
                let key = splitmix64(points as u64 ^ 5);
                let own = Evaluation::bare(Score::estimate(points));
                assert_eq!(cache.get_or(key, || own), own);
                assert_eq!(cache.get_or(key, || other), own);
                assert_eq!(cache.get_or(key ^ 1 << 63, || other), other);
            }
        }
    }
}
