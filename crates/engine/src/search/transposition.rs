//! The transposition table, which all threads share without locks.
#![allow(unsafe_code, reason = "zeroed memory that the system hands out lazily")]

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Depth, PLY};
use crate::Score;
use crate::board::Cell;
use crate::simd::prefetch;

/// Whether a stored score is exact, a lower bound (it failed high) or an upper bound (it failed
/// low).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

/// A transposition table entry, unpacked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TableEntry {
    pub(super) best: Option<Cell>,
    pub(super) score: Score,
    pub(super) bound: Bound,
    pub(super) depth: Depth,
    /// Whether the position has been on a principal variation.
    pub(super) was_pv: bool,
}

impl TableEntry {
    /// Whether the true score is known to be `score` or more.
    pub(super) fn is_at_least(&self, score: Score) -> bool {
        self.bound != Bound::Upper && self.score >= score
    }

    /// Whether the true score is known to be `score` or less.
    pub(super) fn is_at_most(&self, score: Score) -> bool {
        self.bound != Bound::Lower && self.score <= score
    }
}

/// Where a field lies in an entry. An entry is one word, so it is never read half written.
#[derive(Clone, Copy)]
struct Field {
    shift: u32,
    bits: u32,
}

impl Field {
    const fn after(self, bits: u32) -> Field {
        Field { shift: self.shift + self.bits, bits }
    }

    const fn mask(self) -> u64 {
        (1 << self.bits) - 1
    }

    const fn get(self, word: u64) -> u64 {
        word >> self.shift & self.mask()
    }

    const fn put(self, value: u64) -> u64 {
        (value & self.mask()) << self.shift
    }
}

/// The low bits of the key. The high ones choose the bucket.
const KEY_CHECK: Field = Field { shift: 0, bits: 22 };
const BEST: Field = KEY_CHECK.after(10);
const SCORE: Field = BEST.after(16);
const BOUND: Field = SCORE.after(2);
const WAS_PV: Field = BOUND.after(1);
const DEPTH: Field = WAS_PV.after(9);
const GENERATION: Field = DEPTH.after(4);
/// Depths are stored in quarters of a ply.
const DEPTH_STEP: Depth = PLY / 4;
const BUCKET: usize = 4;

pub(crate) struct TranspositionTable {
    words: Box<[AtomicU64]>,
    /// Where the first bucket starts, so that none straddles two cache lines.
    start: usize,
    /// How many buckets are in use. A short search keeps to a small part of a large table, which
    /// spares it page faults and cache misses.
    buckets: usize,
    generation: u64,
}

/// Whether so many words can be allocated, with room for a search beside them. The memory is never
/// touched, so the trial takes no time.
fn can_allocate(words: usize) -> bool {
    const HEADROOM: usize = 1 << 20;
    let mut trial = Vec::<u64>::new();
    // Without `black_box`, the optimiser may remove the allocation and report success.
    words <= HEADROOM
        || trial.try_reserve_exact(words + HEADROOM).is_ok()
            && std::hint::black_box(trial).capacity() > words
}

impl TranspositionTable {
    /// A size that the system refuses is halved until it is granted.
    pub(crate) fn new(bytes: usize) -> TranspositionTable {
        let mut length = (bytes / size_of::<AtomicU64>()).max(2 * BUCKET);
        while !can_allocate(length) {
            length /= 2;
        }
        // SAFETY: zero is a valid `AtomicU64`.
        let words = unsafe { Box::<[AtomicU64]>::new_zeroed_slice(length).assume_init() };
        let start = words.as_ptr().align_offset(BUCKET * size_of::<AtomicU64>()) % BUCKET;
        TranspositionTable { words, start, buckets: 1, generation: 0 }
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&*self.words)
    }

    pub(crate) fn clear(&mut self) {
        // A new table has one bucket in use, and WebAssembly would zero all of it again.
        if self.buckets == 1 && self.words[..2 * BUCKET].iter().all(|word| word.load(Relaxed) == 0)
        {
            return;
        }
        let bytes = self.bytes();
        // The old memory goes first, so that the two are never held together.
        self.words = Box::default();
        *self = TranspositionTable::new(bytes);
    }

    /// Makes room for a search of about so many nodes, and starts a new generation.
    pub(crate) fn begin_search(&mut self, nodes: u64) {
        let all = self.words.len() / BUCKET - 1;
        let wanted = (nodes.clamp(1 << 12, 1 << 40) / 2).next_power_of_two();
        self.buckets = self.buckets.max(wanted.min(all as u64) as usize);
        self.generation = (self.generation + 1) & GENERATION.mask();
    }

    /// How many entries in a thousand are of the current generation.
    pub(crate) fn hashfull(&self) -> u32 {
        let sample = &self.words[self.start..][..(self.buckets * BUCKET).min(1000)];
        let is_fresh = |word: u64| word != 0 && GENERATION.get(word) == self.generation;
        let fresh = sample.iter().filter(|word| is_fresh(word.load(Relaxed))).count();
        let in_use = (self.buckets * BUCKET) as u64 * 1000 / self.words.len() as u64;
        (fresh as u64 * in_use / sample.len() as u64) as u32
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &[AtomicU64] {
        let number = ((u128::from(key) * self.buckets as u128) >> 64) as usize;
        &self.words[self.start + number * BUCKET..][..BUCKET]
    }

    /// Starts to load a position's bucket, so that it is there when the move has been made.
    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        prefetch(&self.bucket(key)[0]);
    }

    /// The entry of the position with this key, which lies `ply` plies from the root.
    #[inline(always)]
    pub(super) fn probe(&self, key: u64, ply: usize) -> Option<TableEntry> {
        let mut words = self.bucket(key).iter().map(|word| word.load(Relaxed));
        let word = words.find(|&word| KEY_CHECK.get(word ^ key) == 0)?;
        Some(TableEntry {
            bound: match BOUND.get(word) {
                0 => return None,
                1 => Bound::Upper,
                2 => Bound::Lower,
                _ => Bound::Exact,
            },
            best: (BEST.get(word) as usize).checked_sub(1).map(Cell::from_index),
            score: Score(i32::from(SCORE.get(word) as i16)).later(ply as i32),
            depth: DEPTH.get(word) as Depth * DEPTH_STEP,
            was_pv: WAS_PV.get(word) != 0,
        })
    }

    /// Replaces the position's own entry, or else an empty one, or else the shallowest and oldest
    /// of its bucket. A forced end is stored as its distance from this position, and not from the
    /// root.
    #[inline]
    pub(super) fn store(&self, key: u64, ply: usize, entry: TableEntry) {
        let keep_priority = |word: u64| match KEY_CHECK.get(word ^ key) {
            0 => i64::MIN,
            _ if word == 0 => i64::MIN + 1,
            _ => {
                let searches_ago =
                    self.generation.wrapping_sub(GENERATION.get(word)) & GENERATION.mask();
                DEPTH.get(word) as i64 - 16 * searches_ago as i64
            }
        };
        let slots = self.bucket(key).iter().map(|slot| (slot, slot.load(Relaxed)));
        let Some((slot, old_word)) = slots.min_by_key(|&(_, word)| keep_priority(word)) else {
            return;
        };

        let depth = ((entry.depth.max(0) / DEPTH_STEP) as u64).min(DEPTH.mask());
        let mut best = entry.best.map_or(0, |cell| cell.index() as u64 + 1);
        if KEY_CHECK.get(old_word ^ key) == 0 {
            let far_deeper =
                DEPTH.get(old_word) > depth + 12 && GENERATION.get(old_word) == self.generation;
            if far_deeper && entry.bound != Bound::Exact && !entry.score.is_win() {
                return;
            }
            best = if best == 0 { BEST.get(old_word) } else { best };
        }
        let word = KEY_CHECK.put(key)
            | BEST.put(best)
            | SCORE.put(entry.score.later(-(ply as i32)).points() as u64)
            | BOUND.put(entry.bound as u64)
            | WAS_PV.put(entry.was_pv.into())
            | DEPTH.put(depth)
            | GENERATION.put(self.generation);
        slot.store(word, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::splitmix64;

    fn entry(score: Score, plies: Depth) -> TableEntry {
        let best = Some(Cell::from_index(825));
        TableEntry { best, score, bound: Bound::Lower, depth: plies * PLY, was_pv: true }
    }

    #[test]
    fn a_win_is_as_far_from_its_position_wherever_that_is_met() {
        let table = TranspositionTable::new(1 << 10);
        table.store(splitmix64(1), 4, entry(Score::win_after(9), 3));
        assert_eq!(table.probe(splitmix64(1), 6), Some(entry(Score::win_after(11), 3)));
        table.store(splitmix64(2), 4, entry(Score::estimate(-35), 100));
        assert_eq!(table.probe(splitmix64(2), 6), Some(entry(Score::estimate(-35), 100)));
        assert_eq!(table.probe(splitmix64(3), 0), None);
    }

    #[test]
    fn a_full_bucket_gives_up_its_shallowest_entry() {
        let mut table = TranspositionTable::new(0);
        for (number, plies) in [5, 2, 7, 3, 4].into_iter().enumerate() {
            table.store(splitmix64(number as u64), 0, entry(Score::EVEN, plies));
        }
        let kept = |table: &TranspositionTable| {
            [0, 1, 2, 3, 4].map(|n| table.probe(splitmix64(n), 0).is_some())
        };
        assert_eq!(kept(&table), [true, false, true, true, true]);
        table.clear();
        assert_eq!(kept(&table), [false; 5]);
    }
}
