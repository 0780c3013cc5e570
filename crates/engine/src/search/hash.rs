//! The hash table, which all threads share without locks.
#![allow(unsafe_code, reason = "zeroed memory that the system hands out lazily, and a prefetch")]

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Depth, PLY};
use crate::Score;
use crate::board::Cell;

/// What a stored score says of the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    AtMost = 1,
    AtLeast = 2,
    Exact = 3,
}

/// What a search found in one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Finding {
    pub(super) best: Option<Cell>,
    pub(super) score: Score,
    pub(super) bound: Bound,
    pub(super) depth: Depth,
    /// Whether the position has been on a principal line.
    pub(super) principal: bool,
}

impl Finding {
    /// Whether the true score is known to be `score` or more.
    pub(super) fn reaches(&self, score: Score) -> bool {
        self.bound != Bound::AtMost && self.score >= score
    }

    /// Whether the true score is known to be `score` or less.
    pub(super) fn stays_under(&self, score: Score) -> bool {
        self.bound != Bound::AtLeast && self.score <= score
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

    const fn most(self) -> u64 {
        (1 << self.bits) - 1
    }

    const fn get(self, entry: u64) -> u64 {
        entry >> self.shift & self.most()
    }

    const fn put(self, value: u64) -> u64 {
        (value & self.most()) << self.shift
    }
}

/// The low bits of the key. The high ones choose the bucket.
const CHECK: Field = Field { shift: 0, bits: 22 };
const BEST: Field = CHECK.after(10);
const SCORE: Field = BEST.after(16);
const BOUND: Field = SCORE.after(2);
const PRINCIPAL: Field = BOUND.after(1);
const DEPTH: Field = PRINCIPAL.after(9);
const AGE: Field = DEPTH.after(4);
/// Depths are stored in quarters of a ply.
const DEPTH_STEP: Depth = PLY / 4;
const BUCKET: usize = 4;

pub(crate) struct HashTable {
    entries: Box<[AtomicU64]>,
    /// Where the first bucket starts, so that none straddles two cache lines.
    start: usize,
    /// How many buckets are in use. A short search keeps to a small part of a large table, which
    /// spares it page faults and cache misses.
    buckets: usize,
    age: u64,
}

/// Whether there is room for so many entries, and for a search beside them. The memory is never
/// touched, so asking takes no time.
fn is_granted(entries: usize) -> bool {
    const ROOM_BESIDE: usize = 1 << 20;
    let mut trial = Vec::<u64>::new();
    // The optimiser may take an unused allocation for granted.
    entries <= ROOM_BESIDE
        || trial.try_reserve_exact(entries + ROOM_BESIDE).is_ok()
            && std::hint::black_box(trial).capacity() > entries
}

impl HashTable {
    /// A size that the system refuses is halved until it is granted.
    pub(crate) fn new(bytes: usize) -> HashTable {
        let mut length = (bytes / size_of::<AtomicU64>()).max(2 * BUCKET);
        while !is_granted(length) {
            length /= 2;
        }
        // SAFETY: zero is a valid `AtomicU64`.
        let entries = unsafe { Box::<[AtomicU64]>::new_zeroed_slice(length).assume_init() };
        let start = entries.as_ptr().align_offset(BUCKET * size_of::<AtomicU64>()) % BUCKET;
        HashTable { entries, start, buckets: 1, age: 0 }
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&*self.entries)
    }

    pub(crate) fn clear(&mut self) {
        let bytes = self.bytes();
        // The old memory goes first, so that the two are never held together.
        self.entries = Box::default();
        *self = HashTable::new(bytes);
    }

    /// Makes room for a search of about so many nodes, and lets it overwrite older findings first.
    pub(crate) fn begin_search(&mut self, nodes: u64) {
        let all = self.entries.len() / BUCKET - 1;
        let wanted = (nodes.clamp(1 << 12, 1 << 40) / 2).next_power_of_two();
        self.buckets = self.buckets.max(wanted.min(all as u64) as usize);
        self.age = (self.age + 1) & AGE.most();
    }

    /// How many entries in a thousand hold a finding of the latest search.
    pub(crate) fn fill(&self) -> u32 {
        let sample = &self.entries[self.start..][..(self.buckets * BUCKET).min(1000)];
        let is_fresh = |entry: u64| entry != 0 && AGE.get(entry) == self.age;
        let fresh = sample.iter().filter(|entry| is_fresh(entry.load(Relaxed))).count();
        let in_use = (self.buckets * BUCKET) as u64 * 1000 / self.entries.len() as u64;
        (fresh as u64 * in_use / sample.len() as u64) as u32
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &[AtomicU64] {
        let number = ((u128::from(key) * self.buckets as u128) >> 64) as usize;
        &self.entries[self.start + number * BUCKET..][..BUCKET]
    }

    /// Starts to load a position's bucket, so that it is there when the move has been made.
    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        let bucket = self.bucket(key);
        #[cfg(target_arch = "x86_64")]
        // SAFETY: a prefetch changes nothing that a program can see, and every x86-64 has it.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(bucket.as_ptr().cast());
        }
        let _ = bucket;
    }

    /// What is known of the position with this key, which lies `ply` plies from the root.
    #[inline(always)]
    pub(super) fn find(&self, key: u64, ply: usize) -> Option<Finding> {
        let mut entries = self.bucket(key).iter().map(|entry| entry.load(Relaxed));
        let entry = entries.find(|&entry| CHECK.get(entry ^ key) == 0)?;
        Some(Finding {
            bound: match BOUND.get(entry) {
                0 => return None,
                1 => Bound::AtMost,
                2 => Bound::AtLeast,
                _ => Bound::Exact,
            },
            best: (BEST.get(entry) as usize).checked_sub(1).map(Cell::from_index),
            score: Score(i32::from(SCORE.get(entry) as i16)).later(ply as i32),
            depth: DEPTH.get(entry) as Depth * DEPTH_STEP,
            principal: PRINCIPAL.get(entry) != 0,
        })
    }

    #[inline]
    pub(super) fn keep(&self, key: u64, ply: usize, finding: Finding) {
        let worth = |entry: u64| match CHECK.get(entry ^ key) {
            0 => i64::MIN,
            _ if entry == 0 => i64::MIN + 1,
            _ => {
                let searches_ago = self.age.wrapping_sub(AGE.get(entry)) & AGE.most();
                DEPTH.get(entry) as i64 - 16 * searches_ago as i64
            }
        };
        let slots = self.bucket(key).iter().map(|slot| (slot, slot.load(Relaxed)));
        let Some((slot, old)) = slots.min_by_key(|&(_, entry)| worth(entry)) else { return };

        let depth = ((finding.depth.max(0) / DEPTH_STEP) as u64).min(DEPTH.most());
        let mut best = finding.best.map_or(0, |cell| cell.index() as u64 + 1);
        if CHECK.get(old ^ key) == 0 {
            let far_deeper = DEPTH.get(old) > depth + 12 && AGE.get(old) == self.age;
            if far_deeper && finding.bound != Bound::Exact && !finding.score.is_win() {
                return;
            }
            best = if best == 0 { BEST.get(old) } else { best };
        }
        let entry = CHECK.put(key)
            | BEST.put(best)
            | SCORE.put(finding.score.later(-(ply as i32)).points() as u64)
            | BOUND.put(finding.bound as u64)
            | PRINCIPAL.put(finding.principal.into())
            | DEPTH.put(depth)
            | AGE.put(self.age);
        slot.store(entry, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::scatter;

    fn finding(score: Score, plies: Depth) -> Finding {
        let best = Some(Cell::from_index(825));
        Finding { best, score, bound: Bound::AtLeast, depth: plies * PLY, principal: true }
    }

    #[test]
    fn a_win_is_as_far_from_its_position_wherever_that_is_met() {
        let table = HashTable::new(1 << 10);
        table.keep(scatter(1), 4, finding(Score::win_after(9), 3));
        assert_eq!(table.find(scatter(1), 6), Some(finding(Score::win_after(11), 3)));
        table.keep(scatter(2), 4, finding(Score::estimate(-35), 100));
        assert_eq!(table.find(scatter(2), 6), Some(finding(Score::estimate(-35), 100)));
        assert_eq!(table.find(scatter(3), 0), None);
    }

    #[test]
    fn a_full_bucket_gives_up_its_shallowest_finding() {
        let mut table = HashTable::new(0);
        for (number, plies) in [5, 2, 7, 3, 4].into_iter().enumerate() {
            table.keep(scatter(number as u64), 0, finding(Score::EVEN, plies));
        }
        let kept = |table: &HashTable| [0, 1, 2, 3, 4].map(|n| table.find(scatter(n), 0).is_some());
        assert_eq!(kept(&table), [true, false, true, true, true]);
        table.clear();
        assert_eq!(kept(&table), [false; 5]);
    }
}
