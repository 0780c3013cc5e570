//! The engine's best lines, and the solver's proofs.

use std::time::Duration;

use narabe_engine::solve::{ProofLimits, ProofMethod};
use narabe_engine::{Report, Timer};
use narabe_players::{Computer, Method, PrincipalVariation, Reasoning, ThinkLimits, Thought};
use narabe_rules::{Game, Move, Position};
use serde::{Deserialize, Serialize};

use super::named::{Named, names};
use super::refusal::Refusal;

pub(super) const MOST_LINES: usize = 8;
/// A forgotten tab must not think for ever.
const ANALYSIS_TIME: Duration = Duration::from_secs(3600);
const PROOF_TIME: Duration = Duration::from_secs(60);
const PROOF_MEMORY: usize = 64 << 20;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Analysis {
    depth: u32,
    nodes: u64,
    millis: u64,
    /// The best first.
    candidates: Vec<Candidate>,
}

/// A move and what should follow it, judged for the side to move.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Candidate {
    line: Vec<Named<Move>>,
    /// From 0 to 1, with a draw as a half.
    chance: f64,
    /// For a forced end, the winner's moves to it: above 0 a win, below 0 a loss.
    forced: Option<i64>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub(super) enum By {
    Fours,
    Threats,
    Exact,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Proof {
    #[cfg_attr(test, ts(type = r#""win" | "none" | "draw" | "loss" | "unknown""#))]
    result: String,
    line: Vec<Named<Move>>,
    nodes: u64,
}

impl Candidate {
    pub(super) fn of(line: &PrincipalVariation) -> Candidate {
        let sign = if line.score.is_win() { 1 } else { -1 };
        Candidate {
            line: names(line.moves.iter().copied()),
            chance: line.score.chance(),
            forced: line.score.plies_to_end().map(|plies| sign * plies.div_ceil(2).max(1) as i64),
        }
    }
}

impl Analysis {
    fn of(thought: &Thought) -> Analysis {
        let Reasoning::Engine { variations, depth, nodes, elapsed } = &thought.reasoning else {
            unreachable!("only the engine analyses")
        };
        let candidates = variations.iter().map(Candidate::of).collect();
        Analysis { depth: *depth, nodes: *nodes, millis: elapsed.as_millis() as u64, candidates }
    }
}

impl From<ProofMethod> for By {
    fn from(method: ProofMethod) -> By {
        if method == ProofMethod::Fours { By::Fours } else { By::Threats }
    }
}

pub(super) fn analyse(
    position: &Position,
    lines: usize,
    computer: &mut Computer,
    timer: &dyn Timer,
    progress: &mut dyn FnMut(Analysis),
) -> Analysis {
    let lines = lines.clamp(1, MOST_LINES);
    let limits = ThinkLimits { time: Some(ANALYSIS_TIME), lines, ..ThinkLimits::default() };
    let player = Method::Engine.strongest();
    let mut tell = |it: &Report| progress(Analysis::of(&Thought::of_engine(player, position, it)));
    Analysis::of(&computer.think(player, position, &limits, timer, &mut tell))
}

pub(super) fn solve(game: &Game, by: By, timer: &dyn Timer) -> Result<Proof, Refusal> {
    let by = match by {
        By::Fours => narabe_study::By::Fours,
        By::Threats => narabe_study::By::Threats,
        By::Exact => narabe_study::By::Exact,
    };
    let found = narabe_study::solve(game, by, PROOF_MEMORY, ProofLimits::time(PROOF_TIME), timer)?;
    Ok(Proof { result: found.verdict.to_string(), line: names(found.line), nodes: found.nodes })
}
