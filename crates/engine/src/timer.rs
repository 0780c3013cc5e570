//! How a search learns the time, and that it must stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Gives a search the time and the order to stop. The search reads no clock of its own.
pub trait Timer: Sync {
    /// The time since the question was asked.
    fn elapsed(&self) -> Duration;

    /// Whether the answer is wanted now.
    fn stopped(&self) -> bool;
}

/// A [`Timer`] on the system's clock. Its clones share one stop flag.
#[derive(Clone, Debug)]
pub struct Stopwatch {
    started: Instant,
    stopped: Arc<AtomicBool>,
}

impl Stopwatch {
    /// Counts from now.
    pub fn start() -> Stopwatch {
        Stopwatch::since(Instant::now())
    }

    /// Counts from an earlier moment, such as when a request was read.
    pub fn since(started: Instant) -> Stopwatch {
        Stopwatch { started, stopped: Arc::default() }
    }

    /// Asks for the answer now.
    pub fn stop(&self) {
        self.stopped.store(true, Ordering::Relaxed);
    }
}

impl Timer for Stopwatch {
    fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    fn stopped(&self) -> bool {
        self.stopped.load(Ordering::Relaxed)
    }
}
