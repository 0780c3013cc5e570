//! How much work a proof may take.

use std::time::Duration;

use crate::Timer;

/// When a solver gives up. The default is no limit: only a stopped [`Timer`] then ends it early.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ProofLimits {
    /// The time, counted from the call.
    pub time: Option<Duration>,
    /// The most positions to visit. This limit gives the same answer on every machine.
    pub nodes: Option<u64>,
}

impl ProofLimits {
    /// So much time.
    pub const fn time(time: Duration) -> ProofLimits {
        ProofLimits { time: Some(time), nodes: None }
    }

    /// So many nodes.
    pub const fn nodes(nodes: u64) -> ProofLimits {
        ProofLimits { time: None, nodes: Some(nodes) }
    }
}

/// The budget ran out before the answer was known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct OutOfBudget;

/// Counts nodes against [`ProofLimits`].
pub(super) struct Budget<'a> {
    timer: &'a dyn Timer,
    deadline: Duration,
    last_node: u64,
    nodes: u64,
    late: bool,
}

impl<'a> Budget<'a> {
    /// The nodes between two polls of the timer.
    const NODES_PER_POLL: u64 = 64;

    pub(super) fn new(limits: ProofLimits, timer: &'a dyn Timer) -> Budget<'a> {
        Budget {
            timer,
            deadline: timer.elapsed().saturating_add(limits.time.unwrap_or(Duration::MAX)),
            last_node: limits.nodes.unwrap_or(u64::MAX),
            nodes: 0,
            late: false,
        }
    }

    /// Counts one node.
    #[inline]
    pub(super) fn spend(&mut self) -> Result<(), OutOfBudget> {
        if self.late || self.nodes >= self.last_node {
            return Err(OutOfBudget);
        }
        self.nodes += 1;
        if self.nodes.is_multiple_of(Budget::NODES_PER_POLL) {
            self.poll_timer();
        }
        Ok(())
    }

    /// The nodes counted so far.
    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Lets `work` spend at most half of what is left, and no more than `nodes`.
    pub(super) fn share<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Budget) -> T) -> T {
        let now = self.timer.elapsed();
        let deadline = self.deadline;
        self.deadline = now + deadline.saturating_sub(now) / 2;
        let found = self.capped(nodes.min((self.last_node - self.nodes) / 2), work);
        self.deadline = deadline;
        self.poll_timer();
        found
    }

    /// Lets `work` spend no more than `nodes`.
    pub(super) fn capped<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Budget) -> T) -> T {
        let last_node = self.last_node;
        self.last_node = last_node.min(self.nodes.saturating_add(nodes));
        let found = work(self);
        self.last_node = last_node;
        found
    }

    fn poll_timer(&mut self) {
        self.late = self.timer.stopped() || self.timer.elapsed() >= self.deadline;
    }
}
