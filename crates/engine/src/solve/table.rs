//! The solvers' transposition table. When it is full, it replaces the entries that took least work.

/// The slots that one key may take.
const WAYS: usize = 4;
/// A table starts this small, so that an easy proof allocates little.
const FIRST_SLOTS: usize = 1 << 10;

#[derive(Clone, Copy, Default)]
struct ProofSlot<T> {
    key: u64,
    /// The nodes that the value cost, or 0 in an empty slot.
    work: u32,
    value: T,
}

/// What is known of positions, by their 64-bit keys.
pub(super) struct ProofTable<T> {
    slots: Vec<ProofSlot<T>>,
    used: usize,
    max_slots: usize,
}

impl<T: Copy + Default> ProofTable<T> {
    /// A table that grows to no more than `bytes`.
    pub(super) fn new(bytes: usize) -> ProofTable<T> {
        let max_slots = 1 << (bytes / size_of::<ProofSlot<T>>()).max(FIRST_SLOTS).ilog2();
        ProofTable { slots: vec![ProofSlot::default(); FIRST_SLOTS], used: 0, max_slots }
    }

    #[inline]
    pub(super) fn get(&self, key: u64) -> Option<T> {
        let bucket = &self.slots[self.bucket(key)..][..WAYS];
        bucket.iter().find(|slot| slot.key == key && slot.work != 0).map(|slot| slot.value)
    }

    /// Remembers a value that took `work` nodes to find.
    pub(super) fn put(&mut self, key: u64, value: T, work: u64) {
        if self.used * 2 > self.slots.len() && self.slots.len() < self.max_slots {
            self.grow();
        }
        let first = self.bucket(key);
        let bucket = &mut self.slots[first..][..WAYS];
        let work = u32::try_from(work).unwrap_or(u32::MAX).max(1);
        if let Some(slot) = bucket.iter_mut().find(|slot| slot.key == key && slot.work != 0) {
            *slot = ProofSlot { key, work: slot.work.saturating_add(work), value };
        } else if let Some(slot) = bucket.iter_mut().min_by_key(|slot| slot.work) {
            self.used += usize::from(slot.work == 0);
            *slot = ProofSlot { key, work, value };
        }
    }

    #[inline]
    fn bucket(&self, key: u64) -> usize {
        (key as usize).wrapping_mul(WAYS) & (self.slots.len() - 1)
    }

    /// Doubles the table in place: one more bit of each key tells whether its slot moves up.
    fn grow(&mut self) {
        let half = self.slots.len();
        self.slots.resize(half * 2, ProofSlot::default());
        for index in 0..half {
            if self.bucket(self.slots[index].key) >= half {
                self.slots.swap(index, index + half);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::splitmix64;

    #[test]
    fn a_full_table_stays_in_its_memory_and_keeps_what_took_most_work() {
        let mut table = ProofTable::<u32>::new(1 << 17);
        for number in 0..100_000 {
            table.put(splitmix64(number), number as u32, if number % 1000 == 0 { 500 } else { 1 });
        }
        assert_eq!(size_of_val(table.slots.as_slice()), 1 << 17);
        for number in (0..100_000).step_by(1000) {
            assert_eq!(table.get(splitmix64(number)), Some(number as u32));
        }
        assert_eq!(table.get(splitmix64(100_000)), None);
    }
}
