//! The engine's best lines, and the solver's proofs.

use std::time::Duration;

use narabe_engine::solve;
use narabe_engine::{Line, Report};
use narabe_rules::{Game, Move, Position};
use serde::{Deserialize, Serialize};

use super::event::Event;
use super::job::{Job, Lane};
use super::named::{Named, names};
use super::refusal::{Cause, Refusal};
use narabe_players::{Method, Reasoning, ThinkLimits};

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
    pub(super) fn of(line: &Line) -> Candidate {
        let sign = if line.score.is_win() { 1 } else { -1 };
        Candidate {
            line: names(line.moves.iter().copied()),
            chance: line.score.chance(),
            forced: line.score.plies_to_end().map(|plies| sign * plies.div_ceil(2).max(1) as i64),
        }
    }
}

fn progress(report: &Report) -> Event {
    let analysis = Analysis {
        depth: report.depth,
        nodes: report.nodes,
        millis: report.elapsed.as_millis() as u64,
        candidates: report.lines.iter().map(Candidate::of).collect(),
    };
    Event::Analysis { analysis }
}

pub(super) fn analyse(position: Position, lines: usize) -> Job {
    Job::new(Lane::Analyse, move |desk| {
        let lines = lines.clamp(1, MOST_LINES);
        let limits = ThinkLimits { time: Some(ANALYSIS_TIME), lines, ..ThinkLimits::default() };
        let (player, mut tell) =
            (Method::Engine.strongest(), |it: &Report| (desk.tell)(progress(it)));
        Ok(match desk.computer.think(player, &position, &limits, desk.timer, &mut tell).reasoning {
            Reasoning::Engine(report) => progress(&report),
            _ => Event::Done,
        })
    })
}

pub(super) fn solve(game: Game, by: By) -> Job {
    let by = match by {
        By::Fours => narabe_study::By::Fours,
        By::Threats => narabe_study::By::Threats,
        By::Exact => narabe_study::By::Exact,
    };
    Job::new(Lane::Solve, move |desk| {
        let limits = solve::ProofLimits::time(PROOF_TIME);
        let found = narabe_study::solve(&game, by, PROOF_MEMORY, limits, desk.timer)
            .map_err(|error| Refusal::new(Cause::NotAllowed, error))?;
        let (result, line) = (found.verdict.to_string(), names(found.line));
        Ok(Event::Proof { proof: Proof { result, line, nodes: found.nodes } })
    })
}
