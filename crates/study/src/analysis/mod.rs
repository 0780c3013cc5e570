//! The engine's lines for a position, among chosen moves and with a chosen aim.
//!
//! Mirror twins, which lead to the same position, are searched as one move and share a line.

mod advice;
mod defences;
mod opening;
mod query;
mod twins;

use std::time::Duration;

use narabe_engine::solve::ProofLimits;
use narabe_engine::{Report, Timer};
use narabe_players::{Computer, Method, Player, Reasoning, RootMoves, ThinkLimits, Thought};
use narabe_rules::{Phrase, Point, phrase};

pub use advice::{Advice, WeighedAction};
pub use defences::{Defences, Threatened};
pub use query::{Aim, Query, QueryError};

use crate::log::Search;

/// The solver's nodes for the defences to a threat, where only a depth limits the engine.
const DEFENCE_NODES: u64 = 2_000_000;
/// The first round of an analysis that is done in rounds, and how much longer each next one is.
const FIRST_ROUND: Duration = Duration::from_millis(400);
const ROUND_GROWTH: u32 = 4;

/// What a [`Query`] has found.
#[derive(Clone, Debug)]
pub struct Analysis {
    /// The engine's lines.
    pub thought: Thought,
    /// For each line, the other moves that it stands for.
    pub twins: Vec<Vec<Point>>,
    /// What was asked for by [`Aim::Defend`].
    pub defences: Option<Defences>,
    /// What was asked for by [`Aim::Open`], unless the opening is over.
    pub advice: Option<Advice>,
}

impl Analysis {
    /// A thought, with the mirror twins of its lines.
    pub fn of(thought: Thought) -> Analysis {
        let firsts = first_points(&thought);
        let twins = firsts.map(|point| point.map(|it| twins::of(&thought.position, it)));
        let twins = twins.map(Option::unwrap_or_default).collect();
        Analysis { thought, twins, defences: None, advice: None }
    }
}

impl Query {
    /// The engine's answer. With `limits.lines` at 0, it has a line for each move that the query
    /// is about. `progress` gets each iteration, unless the aim takes several searches.
    pub fn run(
        &self,
        computer: &mut Computer,
        player: Player,
        limits: &ThinkLimits,
        timer: &dyn Timer,
        progress: &mut dyn FnMut(Analysis),
    ) -> Analysis {
        let position = &self.position;
        if let Some(opening) = &self.opening {
            return advice::advise(computer, player, opening, limits, timer);
        }
        let defences = self.aims_to_defend().then(|| {
            let mut share = ProofLimits::default();
            share.time = limits.time.map(|end| end.saturating_sub(timer.elapsed()) * 2 / 3);
            share.nodes = limits.nodes.or(limits.time.is_none().then_some(DEFENCE_NODES));
            defences::defences(position, share, timer)
        });
        let named = defences.as_ref().map_or_else(|| self.only.clone(), Defences::candidates);
        let only = twins::distinct(position, named);
        let most = defences.as_ref().map_or(usize::MAX, Defences::most_lines);
        let lines = if limits.lines == 0 { only.len().min(most).max(1) } else { limits.lines };
        let mut root =
            RootMoves { only, barred: self.avoid.clone(), balance: self.aims_to_balance() };
        if root.only.is_empty() && lines > 1 {
            twins::search_once(position, lines, &mut root);
        }
        let limits = ThinkLimits { lines, ..limits.clone() };
        let mut tell = |report: &Report| {
            if defences.is_none() {
                progress(Analysis::of(Thought::of_engine(player, position, report)));
            }
        };
        let thought = computer.search(player, position, root, &limits, timer, &mut tell);
        Analysis { defences, ..Analysis::of(thought) }
    }

    /// The same at full strength and ever more deeply, until the timer is stopped or reaches `end`.
    pub fn deepen(
        &self,
        computer: &mut Computer,
        lines: usize,
        end: Duration,
        timer: &dyn Timer,
        progress: &mut dyn FnMut(Analysis),
    ) -> Analysis {
        let player = Method::Engine.strongest();
        let until = |time| ThinkLimits { time: Some(time), lines, ..ThinkLimits::default() };
        if self.opening.is_none() && !self.aims_to_defend() {
            return self.run(computer, player, &until(end), timer, progress);
        }
        let mut last = None;
        let mut span = FIRST_ROUND;
        loop {
            let began = timer.elapsed();
            let round = self.run(computer, player, &until(end.min(began + span)), timer, &mut drop);
            if timer.stopped() {
                return last.unwrap_or(round);
            }
            // A round that leaves most of its time has settled the matter.
            let is_settled = timer.elapsed() < began + span / 2;
            span *= ROUND_GROWTH;
            if is_settled || timer.elapsed() + span > end {
                return round;
            }
            progress(last.insert(round).clone());
        }
    }

    /// The search behind an answer, if it is of the kind that is stored by position: of every
    /// move, for the best one. The caller sees to it that the engine was at full strength.
    pub fn search(&self, analysis: &Analysis, lines: usize) -> Option<Search> {
        Search::of(&analysis.thought, lines.max(1)).filter(|_| self.is_plain())
    }

    /// What an answer says besides its lines, in sentences.
    pub fn remarks(&self, analysis: &Analysis) -> Vec<Phrase> {
        match (&analysis.advice, &analysis.defences, &self.aim) {
            (Some(advice), ..) => advice.remarks(),
            (_, Some(defences), _) => defences.remarks(self.position.to_move()),
            (.., Aim::Open { rule, .. }) => vec![phrase!(
                "analysis.opening-over",
                "The {rule} rule has nothing more to ask here.",
                rule = rule.title()
            )],
            (.., Aim::Balance) => vec![phrase!(
                "analysis.balance",
                "{point} leaves the game nearest to even.",
                point = analysis.thought.best()
            )],
            _ => Vec::new(),
        }
    }
}

/// Where each of the engine's lines begins.
fn first_points(thought: &Thought) -> impl Iterator<Item = Option<Point>> {
    let lines = match &thought.reasoning {
        Reasoning::Engine { variations, .. } => &variations[..],
        _ => &[],
    };
    lines.iter().map(|line| line.moves[0].point())
}
