//! Many short searches within the limits of one request.

use std::time::Duration;

use narabe_rules::{Point, Position};

use crate::{Engine, Report, Request, Score, Time, Timer};

/// The nodes for a request that sets no limit: an opening is never searched to its end.
const USUAL_NODES: u64 = 400_000;

/// What scores moves for a [`Judge`]: the engine, or in tests a script.
pub(super) trait Scorer {
    fn search(&mut self, position: &Position, request: &Request, timer: &dyn Timer) -> Report;
}

impl Scorer for Engine {
    fn search(&mut self, position: &Position, request: &Request, timer: &dyn Timer) -> Report {
        self.think(position, request, timer, &mut |_| {})
    }
}

/// A scorer, and what is left of the time and nodes for one decision.
pub(super) struct Judge<'a> {
    scorer: &'a mut dyn Scorer,
    timer: &'a dyn Timer,
    /// The level, seed and depth of every search.
    request: &'a Request,
    /// On `timer`.
    deadline: Option<Duration>,
    nodes: Option<u64>,
}

impl<'a> Judge<'a> {
    pub(super) fn new(
        scorer: &'a mut dyn Scorer,
        request: &'a Request,
        timer: &'a dyn Timer,
    ) -> Judge<'a> {
        let unlimited = request.time.is_none() && request.depth.is_none();
        let nodes = request.nodes.or(unlimited.then_some(USUAL_NODES));
        Judge { scorer, timer, request, deadline: request.time.map(|time| time.target), nodes }
    }

    /// Sets apart one of so many equal parts of what is left.
    pub(super) fn part(&mut self, parts: usize) -> Judge<'_> {
        let now = self.timer.elapsed();
        let deadline = self.deadline.map(|end| now + end.saturating_sub(now) / parts as u32);
        let nodes = self.nodes.map(|nodes| nodes / parts as u64);
        self.nodes = self.nodes.zip(nodes).map(|(all, part)| all - part);
        Judge { scorer: self.scorer, timer: self.timer, request: self.request, deadline, nodes }
    }

    /// The point for which `cost` is least, and that cost. Each point gets an equal part.
    pub(super) fn least<C: Ord>(
        mut self,
        points: &[Point],
        mut cost: impl FnMut(Judge<'_>, Point) -> C,
    ) -> Option<(C, Point)> {
        let parts = (1..=points.len()).rev();
        points.iter().zip(parts).map(|(&point, parts)| (cost(self.part(parts), point), point)).min()
    }

    /// The position's score for the side to move.
    pub(super) fn score(self, position: &Position) -> Score {
        self.think(position, Request::default()).score()
    }

    /// The best moves among `only`, or among all if it is empty, and their scores, the best first.
    pub(super) fn best(
        self,
        position: &Position,
        only: Vec<Point>,
        lines: usize,
    ) -> Vec<(Point, Score)> {
        let report = self.think(position, Request { only, lines, ..Request::default() });
        let firsts = report.lines.iter().map(|line| Some((line.moves[0].point()?, line.score)));
        firsts.flatten().collect()
    }

    fn think(self, position: &Position, question: Request) -> Report {
        let timer = OffsetTimer { timer: self.timer, from: self.timer.elapsed() };
        let request = Request {
            level: self.request.level,
            seed: self.request.seed,
            depth: self.request.depth,
            time: self.deadline.map(|end| Time::fixed(end.saturating_sub(timer.from))),
            nodes: self.nodes.map(|nodes| nodes.max(1)),
            ..question
        };
        self.scorer.search(position, &request, &timer)
    }
}

/// A timer that counts from a moment on another.
struct OffsetTimer<'a> {
    timer: &'a dyn Timer,
    from: Duration,
}

impl Timer for OffsetTimer<'_> {
    fn elapsed(&self) -> Duration {
        self.timer.elapsed().saturating_sub(self.from)
    }

    fn stopped(&self) -> bool {
        self.timer.stopped()
    }
}

/// The position after the mover's stone on `point`.
pub(super) fn after(position: &Position, point: Point) -> Position {
    let mut next = position.clone();
    next.place(point);
    next
}
