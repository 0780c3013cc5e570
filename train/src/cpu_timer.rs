//! A timer that a busy machine hardly sways.

use std::time::Duration;

use cpu_time::ThreadTime;
use narabe_engine::Timer;

/// Counts the time for which its own thread has run, and so serves a search on one thread.
pub(crate) struct CpuTimer(Duration);

impl CpuTimer {
    pub(crate) fn start() -> CpuTimer {
        CpuTimer(ThreadTime::now().as_duration())
    }
}

impl Timer for CpuTimer {
    fn elapsed(&self) -> Duration {
        ThreadTime::now().as_duration().saturating_sub(self.0)
    }

    fn stopped(&self) -> bool {
        false
    }
}
