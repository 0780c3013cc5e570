//! The engine's best lines, an outside engine's move, and the solver's proofs.

use std::time::Duration;

use narabe_engine::Timer;
use narabe_engine::solve::{ProofLimits, ProofMethod};
use narabe_players::{
    Computer, Opinion, Opponent, OutsideEngines, OutsideName, PrincipalVariation, ThinkLimits,
};
use narabe_rules::opening::{Action, OpeningRule};
use narabe_rules::{Game, Move, Point, Position};
use narabe_study::Solution;
use narabe_study::analysis::{self as found, Aim, Defences, Query};
use narabe_study::log::{Entry, Search};
use serde::{Deserialize, Serialize};

use super::named::{Named, names};
use super::phrase::PhraseView;
use super::place::Place;
use super::refusal::Refusal;
use crate::{Storage, read_analysis};

pub(super) const MOST_LINES: usize = 16;
/// A forgotten tab must not think for ever.
const ANALYSIS_TIME: Duration = Duration::from_secs(3600);
/// A search is stored at each depth from then on, so that stepping through a game writes little.
const STORED_AFTER: Duration = Duration::from_millis(300);
/// An outside engine tells only its final move, so it is asked again with each of these times.
const CONSULTATIONS: [Duration; 4] = [
    Duration::from_millis(500),
    Duration::from_secs(2),
    Duration::from_secs(8),
    Duration::from_secs(30),
];
const PROOF_TIME: Duration = Duration::from_secs(60);
const PROOF_MEMORY: usize = 64 << 20;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct AnalysisRequest {
    pub(super) place: Place,
    /// With `only`, defences or an opening, there is a line for each move that they are about.
    lines: usize,
    #[cfg_attr(test, ts(optional))]
    only: Option<Vec<Named<Point>>>,
    #[cfg_attr(test, ts(optional))]
    avoid: Option<Vec<Named<Point>>>,
    #[cfg_attr(test, ts(optional))]
    aim: Option<AimMessage>,
}

/// What the moves are weighed for, if not to win.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Aim"))]
#[serde(tag = "to", rename_all = "kebab-case")]
enum AimMessage {
    Balance,
    Defend,
    Open { rule: Named<OpeningRule>, fifths: Option<usize>, after: Vec<Named<Action>> },
}

/// An analysis to run, with any stored search that it has to beat before it is shown.
#[derive(Serialize, Deserialize)]
pub(super) struct AnalysisTask {
    query: Query,
    lines: usize,
    known: Option<Search>,
}

/// What an analysis has to tell on its way.
pub(super) enum News {
    Analysis(Analysis),
    Entry(Entry),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Analysis {
    depth: u32,
    nodes: u64,
    millis: u64,
    /// Whether it is an earlier search.
    stored: bool,
    /// The best first.
    candidates: Vec<Candidate>,
    /// What it has found out about its aim, in sentences.
    remarks: Vec<PhraseView>,
    /// The moves that are proved to hold against the threat.
    defences: Vec<Named<Point>>,
    /// The answers to an opening rule's question, the best first.
    actions: Vec<WeighedAction>,
}

/// A move and what should follow it, judged for the side to move.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Candidate {
    line: Vec<Named<Move>>,
    /// The other moves that it stands for, by symmetry.
    twins: Vec<Named<Point>>,
    /// From 0 to 1, with a draw as a half.
    chance: f64,
    /// For a forced end, the winner's moves to it: above 0 a win, below 0 a loss.
    forced: Option<i64>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct WeighedAction {
    action: Named<Action>,
    /// For the player who takes it.
    chance: f64,
}

/// An outside engine's move, and what it said of it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Opinion"))]
pub(super) struct OpinionView {
    line: Vec<Named<Move>>,
    /// On its own scale.
    score: Option<String>,
    depth: Option<u32>,
    nodes: Option<u64>,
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
    by: By,
    #[cfg_attr(test, ts(type = r#""win" | "none" | "draw" | "loss" | "unknown""#))]
    result: String,
    line: Vec<Named<Move>>,
    nodes: u64,
}

impl AnalysisRequest {
    pub(super) fn task(self, storage: &dyn Storage) -> Result<AnalysisTask, Refusal> {
        let position = self.place.unfinished()?;
        let [only, avoid] =
            [self.only, self.avoid].map(|points| values(points.unwrap_or_default()));
        let aim = self.aim.map_or(Aim::Best, |aim| match aim {
            AimMessage::Balance => Aim::Balance,
            AimMessage::Defend => Aim::Defend,
            AimMessage::Open { rule, fifths, after } => {
                Aim::Open { rule: rule.0, fifths, after: values(after) }
            }
        });
        let is_of_all = only.is_empty() && matches!(aim, Aim::Best | Aim::Balance);
        let lines = if is_of_all { self.lines.clamp(1, MOST_LINES) } else { 0 };
        let query = Query::new(&self.place.game()?, aim, &only, &avoid)?;
        let log = query.is_plain().then(|| read_analysis(storage).ok()).flatten();
        Ok(AnalysisTask { known: log.and_then(|log| log.search(&position, lines)), query, lines })
    }
}

fn values<T>(named: Vec<Named<T>>) -> Vec<T> {
    named.into_iter().map(|it| it.0).collect()
}

impl AnalysisTask {
    pub(super) fn run(
        &self,
        computer: &mut Computer,
        timer: &dyn Timer,
        tell: &mut dyn FnMut(News),
    ) -> Analysis {
        if let Some(known) = &self.known {
            tell(News::Analysis(Analysis::stored(self.query.position(), known)));
        }
        let last = self.query.deepen(computer, self.lines, ANALYSIS_TIME, timer, &mut |so_far| {
            let (analysis, entry) = self.outcome(&so_far);
            entry
                .filter(|_| timer.elapsed() >= STORED_AFTER)
                .map(News::Entry)
                .into_iter()
                .for_each(&mut *tell);
            if !analysis.stored {
                tell(News::Analysis(analysis));
            }
        });
        let (analysis, entry) = self.outcome(&last);
        let is_passing = timer.stopped() && timer.elapsed() < STORED_AFTER;
        entry.filter(|_| !is_passing).map(News::Entry).into_iter().for_each(tell);
        analysis
    }

    /// What to show of an analysis, and what to store.
    fn outcome(&self, analysis: &found::Analysis) -> (Analysis, Option<Entry>) {
        let position = self.query.position();
        match (self.query.search(analysis, self.lines), &self.known) {
            (Some(search), Some(known)) if known.covers(&search) => {
                (Analysis::stored(position, known), None)
            }
            (search, _) => {
                let remarks = PhraseView::all(&self.query.remarks(analysis));
                let entry = search.and_then(|search| Entry::of_search(position, &search));
                (Analysis { remarks, ..Analysis::of(analysis) }, entry)
            }
        }
    }
}

impl Candidate {
    pub(super) fn of(line: &PrincipalVariation) -> Candidate {
        let sign = if line.score.is_win() { 1 } else { -1 };
        Candidate {
            line: names(line.moves.iter().copied()),
            twins: Vec::new(),
            chance: line.score.chance(),
            forced: line.score.plies_to_end().map(|plies| sign * plies.div_ceil(2).max(1) as i64),
        }
    }
}

impl Analysis {
    fn of(analysis: &found::Analysis) -> Analysis {
        let search = Search::of(&analysis.thought, 0).expect("only the engine analyses");
        let candidate = |(line, twins): (_, &Vec<Point>)| Candidate {
            twins: names(twins.iter().copied()),
            ..Candidate::of(line)
        };
        let actions = analysis.advice.iter().flat_map(|advice| &advice.actions);
        Analysis {
            depth: search.depth,
            nodes: search.nodes,
            millis: search.elapsed.as_millis() as u64,
            stored: false,
            candidates: search.lines.iter().zip(&analysis.twins).map(candidate).collect(),
            remarks: Vec::new(),
            defences: match &analysis.defences {
                Some(Defences::Against(it)) => names([&it.stops[..], &it.delays].concat()),
                _ => Vec::new(),
            },
            actions: Vec::from_iter(
                actions.map(|it| WeighedAction {
                    action: Named(it.action),
                    chance: it.score.chance(),
                }),
            ),
        }
    }

    fn stored(position: &Position, search: &Search) -> Analysis {
        let analysis = found::Analysis::of(search.clone().thought(position));
        Analysis { stored: true, ..Analysis::of(&analysis) }
    }
}

impl From<ProofMethod> for By {
    fn from(method: ProofMethod) -> By {
        if method == ProofMethod::Fours { By::Fours } else { By::Threats }
    }
}

impl From<By> for narabe_study::By {
    fn from(by: By) -> narabe_study::By {
        match by {
            By::Fours => narabe_study::By::Fours,
            By::Threats => narabe_study::By::Threats,
            By::Exact => narabe_study::By::Exact,
        }
    }
}

impl Proof {
    fn of(by: By, found: Solution) -> Proof {
        Proof { by, result: found.verdict.to_string(), line: names(found.line), nodes: found.nodes }
    }
}

/// The stored search with so many lines, and the stored proofs.
pub(super) fn stored(
    storage: &dyn Storage,
    position: &Position,
    lines: usize,
) -> Result<(Option<Analysis>, Vec<Proof>), Refusal> {
    let log = read_analysis(storage)?;
    let search = log.search(position, lines.clamp(1, MOST_LINES));
    let proof = |by: By| Some(Proof::of(by, log.proof(position, by.into())?));
    let proofs = [By::Fours, By::Threats, By::Exact].into_iter().filter_map(proof).collect();
    Ok((search.map(|search| Analysis::stored(position, &search)), proofs))
}

pub(super) fn stored_proof(storage: &dyn Storage, position: &Position, by: By) -> Option<Proof> {
    Some(Proof::of(by, read_analysis(storage).ok()?.proof(position, by.into())?))
}

/// A proof, and what to store of it.
pub(super) fn solve(
    game: &Game,
    by: By,
    timer: &dyn Timer,
) -> Result<(Proof, Option<Entry>), Refusal> {
    let limits = ProofLimits::time(PROOF_TIME);
    let found = narabe_study::solve(game, by.into(), PROOF_MEMORY, limits, timer)?;
    let entry = Entry::of_proof(game, by.into(), &found);
    Ok((Proof::of(by, found), entry))
}

/// The name of an engine that the host was given, and that can be told of this position.
pub(super) fn outside_engine(
    engine: Opponent,
    position: &Position,
    engines: &OutsideEngines,
) -> Result<OutsideName, Refusal> {
    let name = engine
        .outside()
        .ok_or_else(|| Refusal::bad_message(format!("{engine} is no outside engine")))?;
    engines.check(name, position.variant())?;
    Ok(name)
}

/// An outside engine's move after ever longer thought.
pub(super) fn consult(
    engines: &OutsideEngines,
    name: OutsideName,
    position: &Position,
    timer: &dyn Timer,
    progress: &mut dyn FnMut(OpinionView),
) -> Result<OpinionView, Refusal> {
    let ask = |time| {
        let limits = ThinkLimits { time: Some(time), ..ThinkLimits::default() };
        let Opinion { line, score, depth, nodes } =
            engines.think(name, position, &limits, timer)?;
        Ok::<_, Refusal>(OpinionView { line: names(line), score, depth, nodes })
    };
    let [shorter @ .., longest] = CONSULTATIONS;
    for time in shorter {
        progress(ask(time)?);
    }
    ask(longest)
}
