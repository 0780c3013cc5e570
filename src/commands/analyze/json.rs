//! A player's thought as JSON.

use narabe_classic::wintable;
use narabe_players::{Opinion, OutsideName, Reasoning, Score};
use narabe_rules::opening::{Action, Ask, Choice, NamedOpening};
use narabe_rules::{Game, Move, Phrase, Point};
use narabe_study::analysis::{Advice, Analysis, Defences};
use serde::Serialize;

use crate::json::OpeningJson;

#[derive(Serialize)]
pub(super) struct ThoughtJson<'a> {
    player: &'static str,
    level: u8,
    to_move: &'static str,
    opening: Option<OpeningJson>,
    best: Move,
    score: i32,
    line: &'a [Move],
    why: String,
    #[serde(flatten)]
    details: Details<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    threat: Option<ThreatJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    advice: Option<AdviceJson<'a>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Details<'a> {
    Engine {
        depth: u32,
        nodes: u64,
        time_ms: u64,
        chance: f64,
        lines: Vec<LineJson<'a>>,
        stored: bool,
    },
    Minimax {
        depth: u32,
        nodes: Option<u64>,
        moves: Vec<BranchJson>,
    },
    Experience {
        cells: Vec<CellJson>,
    },
    Wintable {
        cells: Vec<CellJson>,
        winning_lines: usize,
        plan: String,
    },
}

#[derive(Serialize)]
struct LineJson<'a> {
    score: i32,
    chance: f64,
    line: &'a [Move],
    twins: &'a [Point],
}

#[derive(Default, Serialize)]
struct ThreatJson<'a> {
    by: String,
    line: &'a [Point],
    defences: &'a [Point],
    delays: &'a [Point],
    unclear: &'a [Point],
}

#[derive(Serialize)]
struct AdviceJson<'a> {
    rule: &'static str,
    ask: &'static str,
    side: &'static str,
    best: Action,
    swap: Option<bool>,
    actions: Vec<ActionJson>,
    fifths: &'a [Point],
    black_score: i32,
    black_chance: f64,
}

#[derive(Serialize)]
struct ActionJson {
    action: Action,
    score: i32,
    chance: f64,
}

#[derive(Serialize)]
pub(super) struct OpinionJson<'a> {
    player: OutsideName,
    to_move: &'static str,
    best: Move,
    score: Option<i32>,
    reported_score: Option<&'a str>,
    line: &'a [Move],
    depth: Option<u32>,
    nodes: Option<u64>,
}

#[derive(Serialize)]
struct BranchJson {
    point: Point,
    value: i32,
}

#[derive(Serialize)]
struct CellJson {
    point: Point,
    attack: i64,
    defence: i64,
}

pub(super) fn of_analysis<'a>(
    game: &Game,
    analysis: &'a Analysis,
    remarks: &[Phrase],
    stored: bool,
) -> ThoughtJson<'a> {
    let thought = &analysis.thought;
    let cells = || {
        let map = thought.scoring().heat_map();
        map.cells()
            .iter()
            .map(|it| CellJson { point: it.point, attack: it.attack, defence: it.defence })
            .collect()
    };
    let details = match &thought.reasoning {
        Reasoning::Engine { variations, depth, nodes, elapsed } => Details::Engine {
            depth: *depth,
            nodes: *nodes,
            time_ms: elapsed.as_millis() as u64,
            chance: chance(variations[0].score),
            lines: variations
                .iter()
                .zip(&analysis.twins)
                .map(|(it, twins)| LineJson {
                    score: it.score.points(),
                    chance: chance(it.score),
                    line: &it.moves,
                    twins,
                })
                .collect(),
            stored,
        },
        Reasoning::Minimax { branches, depth, nodes, .. } => Details::Minimax {
            nodes: *nodes,
            depth: *depth,
            moves: branches
                .iter()
                .map(|it| BranchJson { point: it.point, value: it.value })
                .collect(),
        },
        Reasoning::Experience { .. } => Details::Experience { cells: cells() },
        Reasoning::Wintable { plan } => Details::Wintable {
            cells: cells(),
            winning_lines: wintable::think(&thought.position).winning_lines,
            plan: plan.to_string(),
        },
    };
    ThoughtJson {
        player: thought.player.method().name(),
        level: thought.player.level(),
        to_move: thought.position.to_move().name(),
        opening: NamedOpening::of(game).map(Into::into),
        best: thought.best(),
        score: thought.score,
        line: &thought.line,
        why: super::text::why(analysis, remarks),
        details,
        threat: analysis.defences.as_ref().map(threat),
        advice: analysis.advice.as_ref().map(advice),
    }
}

pub(super) fn of_opinion<'a>(
    player: OutsideName,
    game: &Game,
    opinion: &'a Opinion,
) -> OpinionJson<'a> {
    OpinionJson {
        player,
        to_move: game.to_move().name(),
        best: opinion.line[0],
        score: opinion.score.as_ref().and_then(|score| score.parse().ok()),
        reported_score: opinion.score.as_deref(),
        line: &opinion.line,
        depth: opinion.depth,
        nodes: opinion.nodes,
    }
}

fn chance(score: Score) -> f64 {
    (score.chance() * 1000.0).round() / 1000.0
}

fn threat(defences: &Defences) -> ThreatJson<'_> {
    match defences {
        Defences::NoThreat => ThreatJson { by: "none".to_owned(), ..ThreatJson::default() },
        Defences::Unknown => ThreatJson { by: "unknown".to_owned(), ..ThreatJson::default() },
        Defences::Against(threat) => ThreatJson {
            by: threat.by.to_string(),
            line: &threat.line,
            defences: &threat.stops,
            delays: &threat.delays,
            unclear: &threat.unclear,
        },
    }
}

fn advice(advice: &Advice) -> AdviceJson<'_> {
    let best = advice.actions[0].action;
    let actions = advice.actions.iter();
    AdviceJson {
        rule: advice.opening.rule().name(),
        ask: match advice.opening.ask() {
            Some(Ask::Choice(_)) => "choice",
            Some(Ask::Number { .. }) => "number",
            Some(Ask::Offer { .. }) => "offer",
            Some(Ask::Keep) => "keep",
            _ => "stone",
        },
        side: advice.side().name(),
        best,
        swap: matches!(best, Action::Choose(_)).then_some(best == Action::Choose(Choice::Swap)),
        actions: Vec::from_iter(actions.map(|it| ActionJson {
            action: it.action,
            score: it.score.points(),
            chance: chance(it.score),
        })),
        fifths: &advice.fifths,
        black_score: advice.for_black.points(),
        black_chance: chance(advice.for_black),
    }
}
