//! The questions that the solver answers.

use std::fmt;

use narabe_rules::{Phrase, Phrased, Point, Position, Side, phrase};

use super::line::ProofQuery;
use super::vct::VctSearch;
use crate::Timer;
use crate::board::{Board, Cell};
use crate::solve::budget::{Budget, OutOfBudget, ProofLimits};

/// The moves by which a win is forced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum ProofMethod {
    /// Every move makes a four (VCF).
    Fours,
    /// Every move makes a four or prepares a win by fours, as an open three does (VCT).
    Threats,
}

/// `fours` or `threats`.
impl Phrased for ProofMethod {
    fn phrase(&self) -> Phrase {
        match self {
            ProofMethod::Fours => phrase!("proof-method.fours", "fours"),
            ProofMethod::Threats => phrase!("proof-method.threats", "threats"),
        }
    }
}

impl fmt::Display for ProofMethod {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.phrase().fmt(f)
    }
}

/// Whether there is a win by some [`ProofMethod`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ProofStatus {
    /// Proved: it wins against every defence.
    Win,
    /// Proved: there is no win of that kind. There may be one of another.
    None,
    /// The limits came first.
    Unknown,
}

/// A [`Solver`]'s answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proof {
    /// Whether there is a win.
    pub verdict: ProofStatus,
    /// For a win, both sides' moves from the position that was given, up to a five or, in renju, a
    /// foul that Black is forced into. The win is as short, and the defence as long, as a modest
    /// search can make them. It is empty if the game is won already.
    pub line: Vec<Point>,
    /// The positions visited.
    pub nodes: u64,
}

/// Fours and threats were asked of a game that is not five in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.phrase())]
pub struct NotFive(usize);

impl Phrased for NotFive {
    fn phrase(&self) -> Phrase {
        phrase!(
            "solve.not-five",
            "wins by fours and threats belong to five in a row, not {connect} in a row",
            connect = self.0
        )
    }
}

/// Proves forced wins at five in a row, under any rule and on any board.
///
/// It remembers its work, so related questions get cheaper. Under a limit of nodes, the same
/// questions in the same order get the same answers on every machine.
///
/// ```
/// use narabe_engine::Stopwatch;
/// use narabe_engine::solve::{ProofLimits, ProofMethod, Solver, ProofStatus};
/// use narabe_rules::{Position, Variant};
///
/// let (position, stars) = Position::drawn_on(
///     Variant::GOMOKU,
///     "O X X X *
///      . . . . X
///      . . . . X",
/// )?;
/// let limits = ProofLimits::nodes(100_000);
/// let proof = Solver::default().prove(&position, ProofMethod::Fours, limits, &Stopwatch::start())?;
/// assert_eq!((proof.verdict, proof.line[0]), (ProofStatus::Win, stars[0]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    vct: VctSearch,
}

/// A solver that may grow to 64 MB.
impl Default for Solver {
    fn default() -> Solver {
        Solver::new(64 << 20)
    }
}

impl Solver {
    /// A solver whose memory starts small, and grows to about `bytes` or 1 MB, whichever is more.
    pub fn new(bytes: usize) -> Solver {
        Solver { vct: VctSearch::new(bytes.max(1 << 20)) }
    }

    /// Whether the side to move has a win.
    pub fn prove(
        &mut self,
        position: &Position,
        method: ProofMethod,
        limits: ProofLimits,
        timer: &dyn Timer,
    ) -> Result<Proof, NotFive> {
        self.ask(position, position.to_move(), method, limits, timer)
    }

    /// Whether the side to move wins by playing `first`: that is, whether it has a win by `method`
    /// after every reply, and after a pass. The line starts with `first`. An illegal move, or one
    /// after the end of the game, wins nothing.
    pub fn prove_move(
        &mut self,
        position: &Position,
        first: Point,
        method: ProofMethod,
        limits: ProofLimits,
        timer: &dyn Timer,
    ) -> Result<Proof, NotFive> {
        let mover = position.to_move();
        let is_legal = position.is_empty(first) && position.foul(first, mover).is_none();
        if winner(position)?.is_some() || !is_legal {
            return Ok(Proof { verdict: ProofStatus::None, line: Vec::new(), nodes: 0 });
        }
        let mut next = position.clone();
        next.place(first);
        let mut proof = self.defend(&next, method, limits, timer)?;
        if proof.verdict == ProofStatus::Win {
            proof.line.insert(0, first);
        }
        Ok(proof)
    }

    /// Whether the side to move is lost: [`ProofStatus::Win`] says that the *other* side has a win
    /// by `method` after every move, and after a pass. The line starts with the longest defence.
    pub fn defend(
        &mut self,
        position: &Position,
        method: ProofMethod,
        limits: ProofLimits,
        timer: &dyn Timer,
    ) -> Result<Proof, NotFive> {
        self.ask(position, position.to_move().opponent(), method, limits, timer)
    }

    fn ask(
        &mut self,
        position: &Position,
        attacker: Side,
        method: ProofMethod,
        limits: ProofLimits,
        timer: &dyn Timer,
    ) -> Result<Proof, NotFive> {
        let mut budget = Budget::new(limits, timer);
        let mut query = ProofQuery::new(&mut self.vct, method, &mut budget);
        let found = match winner(position)? {
            Some(winner) => Ok((winner == attacker).then(Vec::new)),
            None if attacker == position.to_move() => query.win(&mut Board::new(position)),
            None => query.loss(&mut Board::new(position)),
        };
        let (verdict, line) = match found {
            Ok(Some(line)) => (ProofStatus::Win, line.into_iter().map(Cell::point).collect()),
            Ok(None) => (ProofStatus::None, Vec::new()),
            Err(OutOfBudget) => (ProofStatus::Unknown, Vec::new()),
        };
        Ok(Proof { verdict, line, nodes: budget.nodes() })
    }
}

/// Who has five in a row already.
fn winner(position: &Position) -> Result<Option<Side>, NotFive> {
    match position.variant().connect() {
        5 => Ok(position.winner()),
        connect => Err(NotFive(connect)),
    }
}
