//! Fallible allocation, so that a file too large for the memory is refused and nothing aborts.

use std::hint::black_box;

use narabe_rules::{Phrase, Phrased, phrase};

/// Smaller requests are not probed.
const SMALL: usize = 1 << 20;
/// What a large allocation must leave free for the program's many small ones.
const HEADROOM: usize = 32 << 20;

/// The system refused an allocation.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OutOfMemory;

impl Phrased for OutOfMemory {
    fn phrase(&self) -> Phrase {
        phrase!("memory.full", "there is not enough memory for a record of this size")
    }
}

/// Probes for `bytes`, ahead of work that takes at most that much and cannot report a failure.
/// No page is touched, so a probe costs no resident memory.
pub(crate) fn ensure_room(bytes: usize) -> Result<(), OutOfMemory> {
    if bytes < SMALL {
        return Ok(());
    }
    let mut probe = Vec::<u8>::new();
    probe.try_reserve_exact(bytes.saturating_add(HEADROOM)).map_err(|_| OutOfMemory)?;
    black_box(&probe);
    Ok(())
}

/// Makes room for `more` items in an array of this length and capacity. It grows by a quarter at
/// least: doubling would waste up to half of a capped address space.
pub(crate) fn grow<E>(
    (length, capacity): (usize, usize),
    more: usize,
    reserve_exact: impl FnOnce(usize) -> Result<(), E>,
) -> Result<(), OutOfMemory> {
    if capacity - length >= more {
        return Ok(());
    }
    let more = more.max(length / 4).max(8);
    reserve_exact(more).map_err(|_| OutOfMemory)?;
    // Items have up to 32 bytes.
    ensure_room(if length + more >= SMALL / 32 { SMALL } else { 0 })
}

/// `Vec::reserve`, fallibly.
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<(), OutOfMemory> {
    grow((items.len(), items.capacity()), more, |more| items.try_reserve_exact(more))
}

/// `Vec::push`, fallibly.
pub(crate) fn push<T>(items: &mut Vec<T>, item: T) -> Result<(), OutOfMemory> {
    reserve(items, 1).map(|()| items.push(item))
}

/// A file being written. A failure to grow is remembered, and reported at the end.
#[derive(Debug, Default)]
pub(crate) struct Output {
    bytes: Vec<u8>,
    has_failed: bool,
}

impl Output {
    pub(crate) fn put(&mut self, bytes: impl AsRef<[u8]>) {
        let bytes = bytes.as_ref();
        self.has_failed = self.has_failed || reserve(&mut self.bytes, bytes.len()).is_err();
        if !self.has_failed {
            self.bytes.extend_from_slice(bytes);
        }
    }

    pub(crate) fn fail(&mut self, _: OutOfMemory) {
        self.has_failed = true;
    }

    pub(crate) fn len(&self) -> usize {
        self.bytes.len()
    }

    pub(crate) fn finish(self) -> Result<Vec<u8>, OutOfMemory> {
        if self.has_failed { Err(OutOfMemory) } else { Ok(self.bytes) }
    }
}
