//! How many threads and how much hash fit in the memory allowed.

use narabe_engine::Engine;

const MB: usize = 1 << 20;
/// The program, its tables and its queue of commands.
const FIXED_BYTES: usize = 14 * MB;
const THREAD_BYTES: usize = 2 * MB;
/// Unless a size is given. A search touches only as much of it as it can fill.
const USUAL_HASH_BYTES: usize = 256 * MB;

/// What the manager has asked for.
#[derive(Default)]
pub(crate) struct Memory {
    /// For the whole process, in bytes.
    pub(crate) limit: Option<usize>,
    pub(crate) hash_bytes: Option<usize>,
    pub(crate) threads: Option<usize>,
}

/// What an engine is built with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct EngineSize {
    pub(crate) threads: usize,
    pub(crate) hash_bytes: usize,
}

impl Memory {
    /// The limit outranks the other wishes. Threads take at most half of the room.
    pub(crate) fn size(&self) -> EngineSize {
        let room = self.limit.unwrap_or(usize::MAX).saturating_sub(FIXED_BYTES);
        let threads = self.threads.unwrap_or(1).min(room / 2 / THREAD_BYTES);
        let threads = threads.clamp(1, Engine::MAX_THREADS);
        let hash_bytes = self.hash_bytes.unwrap_or(USUAL_HASH_BYTES);
        let hash_bytes = hash_bytes.min(room.saturating_sub(threads * THREAD_BYTES));
        EngineSize { threads, hash_bytes: hash_bytes.clamp(MB, Engine::MAX_HASH_BYTES) }
    }
}
