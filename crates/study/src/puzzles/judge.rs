//! Whether a move that is not the known solution also wins by force, or also holds.

use narabe_engine::solve::{ProofLimits, ProofMethod, ProofStatus, Solver};
use narabe_engine::{Engine, Report, Request, Timer};
use narabe_rules::{Point, Position};
use serde::{Deserialize, Serialize};

use super::defence::{Defender, Effect};
use super::puzzle::ends_in_a_win;
use crate::review::shapes::after;

const FOURS_NODES: u64 = 100_000;
const THREATS_NODES: u64 = 400_000;
/// For each proof against a defence.
const DEFENCE_NODES: u64 = 150_000;
/// The engine's first search, and each search as it plays a win out.
const FIRST_NODES: u64 = 150_000;
const PLAY_OUT_NODES: u64 = 30_000;
/// The second search, if the first leaves the matter open. Wins by a quiet move can take this many.
const DEEP_NODES: u64 = 3_000_000;
/// With this chance the defender needs no second search.
const DEFENDER_IS_SAFE: f64 = 0.75;
/// With less than this after the second search, the move may well win.
const DEFENDER_IS_IN_DANGER: f64 = 0.2;

/// What the solver and the engine make of a move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MoveVerdict {
    /// It wins by force, along this line, which starts with it.
    Wins(Vec<Point>),
    /// No forced win was found, and the other side is not badly off after this answer.
    Fails(Option<Point>),
    /// No forced win was found, though the other side looks lost.
    Unclear,
    /// The timer was stopped.
    Stopped,
    /// In a defence: no forced win is found after this move.
    Holds(Point),
    /// The other side is proved to win, along this line.
    Loses(Vec<Point>),
    /// In a defence: it is a four, and after this block the threat stands.
    Delays(Point),
}

/// A legal move in a puzzle that only a search can judge. It can be sent to another thread.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trial {
    /// The position that it is played in.
    pub position: Position,
    /// The move.
    pub point: Point,
    /// In a defence, the kind of win that it must stop.
    pub(super) against: Option<ProofMethod>,
}

impl Trial {
    /// The verdict, which can take several seconds.
    pub fn judge(&self, timer: &dyn Timer) -> MoveVerdict {
        match self.against {
            Some(against) => judge_defence(&self.position, self.point, against, timer),
            None => match self.loss_by_fours(timer) {
                Some(line) => MoveVerdict::Loses(line),
                None => judge(&self.position, self.point, timer),
            },
        }
    }

    /// The other side's win, if the move does worse than to miss one's own.
    fn loss_by_fours(&self, timer: &dyn Timer) -> Option<Vec<Point>> {
        let next = after(&self.position, self.point);
        let limits = ProofLimits::nodes(FOURS_NODES);
        let proof = Solver::new(1 << 20).prove(&next, ProofMethod::Fours, limits, timer).ok()?;
        let is_lost = proof.verdict == ProofStatus::Win && ends_in_a_win(&next, &proof.line);
        is_lost.then_some(proof.line)
    }
}

/// Judges a legal move as a defence against wins of a kind.
pub(super) fn judge_defence(
    position: &Position,
    point: Point,
    against: ProofMethod,
    timer: &dyn Timer,
) -> MoveVerdict {
    let solver = &mut Solver::new(16 << 20);
    match (Defender { solver, against, nodes: DEFENCE_NODES, timer }).effect(position, point) {
        Effect::Loses(line) => MoveVerdict::Loses(line),
        _ if timer.stopped() => MoveVerdict::Stopped,
        Effect::Delays(block) => MoveVerdict::Delays(block),
        Effect::Holds { .. } => MoveVerdict::Holds(point),
    }
}

/// Judges a legal move, which can take several seconds. The solver proves wins by forcing moves,
/// and the engine's search those that need a quiet one.
pub fn judge(position: &Position, point: Point, timer: &dyn Timer) -> MoveVerdict {
    judge_within(position, point, DEEP_NODES, timer)
}

/// The same, with so many nodes for a second search.
pub(super) fn judge_within(
    position: &Position,
    point: Point,
    deep_nodes: u64,
    timer: &dyn Timer,
) -> MoveVerdict {
    if let Some(line) = proved_line(position, point, timer) {
        return MoveVerdict::Wins(line);
    }
    let mut searcher = Searcher { engine: Engine::default(), deep_nodes, timer };
    let next = after(position, point);
    let report = searcher.search(&next, FIRST_NODES, |it| it.score().chance() >= DEFENDER_IS_SAFE);
    let won = report.score().is_loss().then(|| searcher.play_out(position, point, &report));
    match won.flatten() {
        Some(line) => MoveVerdict::Wins(line),
        None if timer.stopped() => MoveVerdict::Stopped,
        None if report.score().chance() < DEFENDER_IS_IN_DANGER => MoveVerdict::Unclear,
        None => MoveVerdict::Fails(report.best().point()),
    }
}

fn proved_line(position: &Position, point: Point, timer: &dyn Timer) -> Option<Vec<Point>> {
    let mut solver = Solver::new(16 << 20);
    let methods = [(ProofMethod::Fours, FOURS_NODES), (ProofMethod::Threats, THREATS_NODES)];
    methods.into_iter().find_map(|(method, nodes)| {
        let proof =
            solver.prove_move(position, point, method, ProofLimits::nodes(nodes), timer).ok()?;
        let is_won = proof.verdict == ProofStatus::Win && ends_in_a_win(position, &proof.line);
        is_won.then_some(proof.line)
    })
}

struct Searcher<'a> {
    engine: Engine,
    deep_nodes: u64,
    timer: &'a dyn Timer,
}

impl Searcher<'_> {
    /// Searches so many nodes, and then deeply unless the end is in sight or `is_enough` says so.
    fn search(
        &mut self,
        position: &Position,
        nodes: u64,
        is_enough: fn(&Report) -> bool,
    ) -> Report {
        let mut think = |nodes| {
            let mut request = Request::default();
            request.nodes = Some(nodes);
            self.engine.think(position, &request, self.timer, &mut |_| {})
        };
        let first = think(nodes);
        let is_settled = first.score().plies_to_end().is_some() || is_enough(&first);
        if is_settled || self.deep_nodes == 0 { first } else { think(self.deep_nodes) }
    }

    /// A search's line may stop short of the end, so the engine plays the win out.
    fn play_out(
        &mut self,
        position: &Position,
        point: Point,
        defence: &Report,
    ) -> Option<Vec<Point>> {
        let mut line = vec![point];
        let mut now = after(position, point);
        let mut next = defence.best().point()?;
        while !now.wins(next, now.to_move()) {
            line.push(next);
            now.place(next);
            let is_attacker = now.to_move() == position.to_move();
            let report = self.search(&now, PLAY_OUT_NODES, |_| false);
            let is_won =
                if is_attacker { report.score().is_win() } else { report.score().is_loss() };
            next = report.best().point().filter(|_| is_won && !self.timer.stopped())?;
        }
        line.push(next);
        ends_in_a_win(position, &line).then_some(line)
    }
}
