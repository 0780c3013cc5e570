//! Ctrl-C, in a search that does not hold the GIL.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use narabe_players::Timer;
use pyo3::prelude::*;

/// How often a search takes the GIL for a moment, to run Python's signal handlers.
const POLL_MILLIS: u64 = 50;

/// A timer that stops once a signal's handler has raised an exception, as Ctrl-C's does.
#[derive(Clone)]
pub(crate) struct Interrupt {
    started: Instant,
    shared: Arc<Shared>,
}

struct Shared {
    created: Instant,
    /// In milliseconds since `created`.
    last_poll: AtomicU64,
    raised: OnceLock<PyErr>,
}

impl Interrupt {
    /// Does `work` without the GIL. If it was interrupted, that exception takes the result's place.
    pub(crate) fn detach<T: Send>(
        py: Python<'_>,
        work: impl FnOnce(&Interrupt) -> T + Send,
    ) -> PyResult<T> {
        let now = Instant::now();
        let shared = Shared { created: now, last_poll: 0.into(), raised: OnceLock::new() };
        let interrupt = Interrupt { started: now, shared: Arc::new(shared) };
        let result = py.detach(|| work(&interrupt));
        interrupt.shared.raised.get().map_or(Ok(result), |raised| Err(raised.clone_ref(py)))
    }

    /// A timer that counts from now, and stops with this one.
    pub(crate) fn restarted(&self) -> Interrupt {
        Interrupt { started: Instant::now(), shared: self.shared.clone() }
    }

    /// Stops the work with this exception, unless an earlier one has.
    pub(crate) fn raise(&self, exception: PyErr) {
        self.shared.raised.get_or_init(|| exception);
    }
}

impl Timer for Interrupt {
    fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    fn stopped(&self) -> bool {
        let Shared { created, last_poll, raised } = &*self.shared;
        let now = created.elapsed().as_millis() as u64;
        if raised.get().is_none() && now >= last_poll.load(Relaxed) + POLL_MILLIS {
            last_poll.store(now, Relaxed);
            if let Some(Err(exception)) = Python::try_attach(|py| py.check_signals()) {
                self.raise(exception);
            }
        }
        raised.get().is_some()
    }
}
