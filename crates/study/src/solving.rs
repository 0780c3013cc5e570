//! Any solver behind one question, for a game that may be over already.

use std::fmt;

use narabe_engine::Timer;
use narabe_engine::solve::{self, NotFive, ProofLimits, ProofMethod, Solver, Value, exact};
use narabe_rules::{Game, Move};

/// A kind of proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum By {
    /// A win by continuous fours (VCF), at five in a row.
    Fours,
    /// A win by continuous threats (VCT), at five in a row.
    Threats,
    /// A win, a draw or a loss under perfect play. This suits small boards.
    Exact,
}

impl By {
    /// Every kind, the narrowest first.
    pub(crate) const ALL: [By; 3] = [By::Fours, By::Threats, By::Exact];
}

/// `fours`, `threats` or `exact`.
impl fmt::Display for By {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            By::Fours => ProofMethod::Fours.fmt(f),
            By::Threats => ProofMethod::Threats.fmt(f),
            By::Exact => f.pad("exact"),
        }
    }
}

/// What was proved, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// It wins against every defence.
    Win,
    /// By an exact proof, perfect play draws.
    Draw,
    /// By an exact proof, every move loses.
    Loss,
    /// There is no win by fours, or none by threats. There may be one of another kind.
    NoWin,
    /// Nothing: the limit came first.
    Unknown,
}

/// `win`, `draw`, `loss`, `none` or `unknown`.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Verdict::Win => "win",
            Verdict::Draw => "draw",
            Verdict::Loss => "loss",
            Verdict::NoWin => "none",
            Verdict::Unknown => "unknown",
        })
    }
}

/// A solver's answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// What was proved.
    pub verdict: Verdict,
    /// Both sides' moves. A win's line ends the game: with a winning row, or a forced foul.
    pub line: Vec<Move>,
    /// The positions that were visited.
    pub nodes: u64,
}

/// Proves what the game holds for the side to move. Fours and threats take about `memory` bytes at most.
pub fn solve(
    game: &Game,
    by: By,
    memory: usize,
    limits: ProofLimits,
    timer: &dyn Timer,
) -> Result<Solution, NotFive> {
    // A game that has ended, perhaps by a foul, needs no search.
    let limits = if game.outcome().is_some() { ProofLimits::nodes(0) } else { limits };
    let found = match by {
        By::Fours => forced_win(game, ProofMethod::Fours, memory, limits, timer)?,
        By::Threats => forced_win(game, ProofMethod::Threats, memory, limits, timer)?,
        By::Exact => exact_value(game, limits, timer),
    };
    let Some(outcome) = game.outcome() else { return Ok(found) };
    let verdict = match outcome.winner() {
        Some(winner) if winner == game.to_move() => Verdict::Win,
        _ if by != By::Exact => Verdict::NoWin,
        Some(_) => Verdict::Loss,
        None => Verdict::Draw,
    };
    Ok(Solution { verdict, line: Vec::new(), nodes: 0 })
}

fn forced_win(
    game: &Game,
    method: ProofMethod,
    memory: usize,
    limits: ProofLimits,
    timer: &dyn Timer,
) -> Result<Solution, NotFive> {
    let proof = Solver::new(memory).prove(game.position(), method, limits, timer)?;
    let verdict = match proof.verdict {
        solve::ProofStatus::Win => Verdict::Win,
        solve::ProofStatus::None => Verdict::NoWin,
        solve::ProofStatus::Unknown => Verdict::Unknown,
    };
    let line = proof.line.into_iter().map(Move::from).collect();
    Ok(Solution { verdict, line, nodes: proof.nodes })
}

fn exact_value(game: &Game, limits: ProofLimits, timer: &dyn Timer) -> Solution {
    let found = exact(game.position(), limits, timer);
    let verdict = found.value.map_or(Verdict::Unknown, |value| match value {
        Value::Win => Verdict::Win,
        Value::Draw => Verdict::Draw,
        Value::Loss => Verdict::Loss,
    });
    Solution { verdict, line: found.line, nodes: found.nodes }
}
