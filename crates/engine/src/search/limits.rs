//! When a search must end. Every thread reports to one set of limits.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crate::level::Skill;
use crate::{Request, Time, Timer};

/// The nodes between two polls of the timer: about a fifth of a millisecond.
const NODES_PER_POLL: u64 = 256;
const MAX_DEPTH: u32 = 100;

pub(crate) struct SearchLimits<'a> {
    timer: &'a dyn Timer,
    pub(super) time: Option<Time>,
    max_nodes: u64,
    pub(super) depth: u32,
    /// The most fours in a row that the quiescence search follows.
    pub(super) vcf_depth: u32,
    nodes: AtomicU64,
    ended: AtomicBool,
}

impl<'a> SearchLimits<'a> {
    pub(crate) fn new(request: &Request, skill: &Skill, timer: &'a dyn Timer) -> SearchLimits<'a> {
        SearchLimits {
            timer,
            time: request.time,
            max_nodes: request.nodes.unwrap_or(u64::MAX).min(skill.nodes),
            depth: request.depth.unwrap_or(u32::MAX).min(skill.depth).clamp(1, MAX_DEPTH),
            vcf_depth: skill.vcf_depth,
            nodes: AtomicU64::new(0),
            ended: AtomicBool::new(false),
        }
    }

    /// About the most nodes that so many threads can visit within these limits.
    pub(crate) fn expected_nodes(&self, threads: usize) -> u64 {
        let micros = self.time.map_or(u128::MAX, |time| time.limit.as_micros());
        micros.saturating_mul(2 * threads as u128).min(self.max_nodes.into()) as u64
    }

    /// Counts nodes, and says how many more a thread may visit before it asks again.
    pub(super) fn spend(&self, nodes: u64) -> u64 {
        let total = self.nodes.fetch_add(nodes, Relaxed) + nodes;
        let late = self.time.is_some_and(|time| self.elapsed() >= time.limit);
        if late || self.ended.load(Relaxed) || self.timer.stopped() {
            return 0;
        }
        self.max_nodes.saturating_sub(total).min(NODES_PER_POLL)
    }

    /// Stops every thread.
    pub(crate) fn end(&self) {
        self.ended.store(true, Relaxed);
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.timer.elapsed()
    }
}
