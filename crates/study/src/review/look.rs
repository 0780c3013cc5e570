//! What the engine and the solver make of a position, within a share of the effort.

use std::time::Duration;

use narabe_engine::solve::{Proof, ProofLimits, ProofMethod, ProofStatus, Solver};
use narabe_engine::{Engine, Request, Score, Time, Timer};
use narabe_rules::{Move, Point, Position, Rule};

use super::ForcedWin;
use super::shapes::{after, winning_point};

/// However little effort is asked for, a search gets enough nodes to see a fork.
const FEWEST_NODES: u64 = 1_000;
/// Wins by fours are cheap to find and a shame to miss, so their search has a limit of its own.
const FOURS_NODES: u64 = 20_000;
/// More of a line than this is guesswork, unless it is a forced win.
const LONGEST_LINE: usize = 7;
const SHORTEST_LINE: usize = 5;
/// No estimate is surer than this, so that 0% and 100% always mean a forced end.
const SUREST_ESTIMATE: f64 = 0.99;

/// About how much work a move gets on average. A suspect one gets more, and a forced one none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// So much time.
    Time(Duration),
    /// So many nodes. On one thread, the review is then the same on every machine.
    Nodes(u64),
}

/// About ten seconds for sixty moves.
impl Default for Effort {
    fn default() -> Effort {
        Effort::Time(Duration::from_millis(160))
    }
}

impl Effort {
    /// So many hundredths of it.
    pub(super) fn share(self, percent: u32) -> Effort {
        match self {
            Effort::Time(time) => Effort::Time(time.saturating_mul(percent) / 100),
            Effort::Nodes(nodes) => Effort::Nodes(nodes.saturating_mul(percent.into()) / 100),
        }
    }

    fn limits(self) -> ProofLimits {
        match self {
            Effort::Time(time) => ProofLimits::time(time),
            Effort::Nodes(nodes) => ProofLimits::nodes(nodes),
        }
    }
}

/// The worth of a position to the side to move, and the play that it rests on.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(super) struct Value {
    pub(super) score: Score,
    /// Empty only if the game is over.
    pub(super) line: Vec<Move>,
    /// How the solver proved a forced end, if it did.
    pub(super) method: Option<ProofMethod>,
}

impl Value {
    pub(super) fn ended(score: Score) -> Value {
        Value { score, line: Vec::new(), method: None }
    }

    pub(super) fn chance(&self) -> f64 {
        match self.score.plies_to_end() {
            Some(_) => self.score.chance(),
            None => self.score.chance().clamp(1.0 - SUREST_ESTIMATE, SUREST_ESTIMATE),
        }
    }

    /// The same for the other side, one move earlier.
    pub(super) fn before(&self, turn: Move) -> Value {
        let score = match self.score.plies_to_end() {
            Some(plies) if self.score.is_win() => Score::loss_after(plies + 1),
            Some(plies) => Score::win_after(plies + 1),
            None => -self.score,
        };
        let line = [turn].into_iter().chain(self.line.iter().copied()).collect();
        Value { score, line, method: None }
    }

    /// The part of the line that is worth showing.
    pub(super) fn shown_line(&self) -> Vec<Move> {
        let most = if self.score.is_win() { usize::MAX } else { LONGEST_LINE };
        self.line.iter().copied().take(most).collect()
    }

    /// The win that this is for the side to move in `position`, if it is one and has moves left.
    pub(super) fn win(&self, position: &Position) -> Option<ForcedWin> {
        let plies = self.score.plies_to_end().filter(|_| self.score.is_win())?;
        let winner = position.to_move();
        let method = self.method;
        let line = self.line.clone();
        (!line.is_empty()).then(|| ForcedWin { winner, method, moves: plies.div_ceil(2), line })
    }

    fn proved(proof: Proof, method: ProofMethod, score: fn(usize) -> Score) -> Option<Value> {
        (proof.verdict == ProofStatus::Win && !proof.line.is_empty()).then(|| Value {
            score: score(proof.line.len()),
            line: proof.line.into_iter().map(Move::Place).collect(),
            method: Some(method),
        })
    }
}

/// Which moves a search chooses among.
pub(super) enum Among<'a> {
    All,
    Only(Point),
    AllBut(&'a [Point]),
}

/// The engine and the solver, at work under one timer.
pub(super) struct Analyser<'a> {
    pub(super) engine: &'a mut Engine,
    pub(super) solver: &'a mut Solver,
    pub(super) timer: &'a dyn Timer,
}

impl Analyser<'_> {
    /// The worth of an open position: by a proof if there is one, or else by search.
    pub(super) fn look(&mut self, position: &Position, effort: Effort) -> Value {
        self.prove(position, effort.share(25))
            .unwrap_or_else(|| self.search(position, Among::All, effort.share(75)))
    }

    /// The worth to the other side of the position after a move, which may have ended the game.
    pub(super) fn look_after(&mut self, position: &Position, turn: Move, effort: Effort) -> Value {
        ending(position, turn).unwrap_or_else(|| self.look(&after(position, turn), effort))
    }

    /// A win for the side to move: at once, by fours or by threats.
    fn prove(&mut self, position: &Position, effort: Effort) -> Option<Value> {
        if let Some(point) = winning_point(position, position.to_move()) {
            let line = vec![point.into()];
            return Some(Value { score: Score::win_after(1), line, method: None });
        }
        let mut by = |method, limits| {
            let proof = self.solver.prove(position, method, limits, self.timer).ok()?;
            Value::proved(proof, method, Score::win_after)
        };
        by(ProofMethod::Fours, ProofLimits::nodes(FOURS_NODES))
            .or_else(|| by(ProofMethod::Threats, effort.limits()))
    }

    /// The longest defence, if the side to move loses by threats whatever it does.
    pub(super) fn prove_lost(&mut self, position: &Position, effort: Effort) -> Option<Value> {
        let proof = self.solver.defend(position, ProofMethod::Threats, effort.limits(), self.timer);
        Value::proved(proof.ok()?, ProofMethod::Threats, Score::loss_after)
    }

    /// Plays a line on until it is worth showing: the hash table often cuts a search's line short.
    pub(super) fn lengthen(&mut self, position: &Position, value: &mut Value) {
        let mut position = position.clone();
        let mut at = 0;
        while at < SHORTEST_LINE && !value.score.is_win() {
            if at == value.line.len() {
                value.line.extend(self.search(&position, Among::All, Effort::Nodes(0)).line);
            }
            if ending(&position, value.line[at]).is_some() {
                return;
            }
            position = after(&position, value.line[at]);
            at += 1;
        }
    }

    pub(super) fn search(&mut self, position: &Position, among: Among, effort: Effort) -> Value {
        let mut request = Request::default();
        match among {
            Among::All => {}
            Among::Only(point) => request.only = vec![point],
            Among::AllBut(points) => request.barred = points.to_vec(),
        }
        match effort {
            Effort::Time(time) => request.time = Some(Time::fixed(time)),
            Effort::Nodes(nodes) => request.nodes = Some(nodes.max(FEWEST_NODES)),
        }
        let lap = Lap { timer: self.timer, since: self.timer.elapsed() };
        let mut report = self.engine.think(position, &request, &lap, &mut |_| {});
        let is_late = matches!(effort, Effort::Time(time) if lap.elapsed() >= time);
        if is_late && report.nodes < FEWEST_NODES {
            // A busy machine may have given the search none of its time.
            request.time = None;
            request.nodes = Some(FEWEST_NODES);
            report = self.engine.think(position, &request, &lap, &mut |_| {});
        }
        let best = report.lines.swap_remove(0);
        Value { score: best.score, line: best.moves, method: None }
    }
}

/// The worth to the other side of a move that ends the game.
pub(super) fn ending(position: &Position, turn: Move) -> Option<Value> {
    let point = turn.point()?;
    let side = position.to_move();
    if position.wins(point, side) {
        Some(Value::ended(Score::loss_after(0)))
    } else if position.rule() == Rule::Renju && position.foul(point, side).is_some() {
        Some(Value::ended(Score::win_after(0)))
    } else {
        (position.stone_count() + 1 == position.size().area()).then(|| Value::ended(Score::EVEN))
    }
}

/// A timer that counts from the start of one search.
struct Lap<'a> {
    timer: &'a dyn Timer,
    since: Duration,
}

impl Timer for Lap<'_> {
    fn elapsed(&self) -> Duration {
        self.timer.elapsed().saturating_sub(self.since)
    }

    fn stopped(&self) -> bool {
        self.timer.stopped()
    }
}
