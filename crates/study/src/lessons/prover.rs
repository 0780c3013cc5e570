//! The solver, on a budget that a lesson's answer can wait for.

use std::time::Duration;

use narabe_engine::Timer;
use narabe_engine::solve::{NotFive, Proof, ProofLimits, ProofMethod, ProofStatus, Solver};
use narabe_rules::{Point, Position};

/// For a question that decides whether an answer is right.
const LIMITS: ProofLimits = ProofLimits::nodes(40_000);
/// For one that only adds to the words.
const GLANCE: ProofLimits = ProofLimits::nodes(500);

struct Untimed;

impl Timer for Untimed {
    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }

    fn stopped(&self) -> bool {
        false
    }
}

/// Each question gives the line of a win, if one is proved.
pub(super) struct Prover {
    solver: Solver,
    /// Whether every question so far was settled within the budget.
    pub(super) is_certain: bool,
    limits: ProofLimits,
}

impl Prover {
    pub(super) fn new() -> Prover {
        Prover::within(LIMITS)
    }

    pub(super) fn within(limits: ProofLimits) -> Prover {
        Prover { solver: Solver::new(4 << 20), is_certain: true, limits }
    }

    /// A win for the side to move.
    pub(super) fn win(&mut self, position: &Position, by: ProofMethod) -> Option<Vec<Point>> {
        let proof = self.solver.prove(position, by, self.limits, &Untimed);
        self.line_of(proof)
    }

    /// Whether the side to move is proved to have none. Once the budget has run out, it is not tried.
    pub(super) fn has_no_win(&mut self, position: &Position, by: ProofMethod) -> bool {
        let is_unfound = self.is_certain && self.win(position, by).is_none();
        is_unfound && self.is_certain
    }

    /// A win by fours, which are easier to follow, or else by threats.
    pub(super) fn any_win(&mut self, position: &Position) -> Option<Vec<Point>> {
        self.win(position, ProofMethod::Fours).or_else(|| self.win(position, ProofMethod::Threats))
    }

    /// A win that begins with this move.
    pub(super) fn win_with(
        &mut self,
        position: &Position,
        first: Point,
        by: ProofMethod,
    ) -> Option<Vec<Point>> {
        let proof = self.solver.prove_move(position, first, by, self.limits, &Untimed);
        self.line_of(proof)
    }

    /// A win for the other side, which begins with the mover's longest defence.
    pub(super) fn loss(&mut self, position: &Position) -> Option<Vec<Point>> {
        let proof = self.solver.defend(position, ProofMethod::Threats, self.limits, &Untimed);
        self.line_of(proof)
    }

    /// Asks on a small budget. Running out of it leaves nothing in doubt.
    pub(super) fn glance<T>(&mut self, ask: impl FnOnce(&mut Prover) -> T) -> T {
        let was_certain = self.is_certain;
        let limits = std::mem::replace(&mut self.limits, GLANCE);
        let found = ask(self);
        self.limits = limits;
        self.is_certain = was_certain;
        found
    }

    fn line_of(&mut self, proof: Result<Proof, NotFive>) -> Option<Vec<Point>> {
        let proof = proof.ok()?;
        self.is_certain &= proof.verdict != ProofStatus::Unknown;
        (proof.verdict == ProofStatus::Win).then_some(proof.line)
    }
}
