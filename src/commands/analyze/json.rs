//! A player's thought as JSON.

use narabe_classic::wintable;
use narabe_players::{Reasoning, Thought};
use narabe_rules::opening::NamedOpening;
use narabe_rules::{Game, Move, Point};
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
}

#[derive(Serialize)]
#[serde(untagged)]
enum Details<'a> {
    Engine { depth: u32, nodes: u64, time_ms: u64, chance: f64, lines: Vec<LineJson<'a>> },
    Minimax { depth: u32, moves: Vec<BranchJson> },
    Experience { cells: Vec<CellJson> },
    Wintable { cells: Vec<CellJson>, winning_lines: usize, plan: String },
}

#[derive(Serialize)]
struct LineJson<'a> {
    score: i32,
    line: &'a [Move],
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

pub(super) fn of_thought<'a>(game: &Game, thought: &'a Thought) -> ThoughtJson<'a> {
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
            chance: (variations[0].score.chance() * 1000.0).round() / 1000.0,
            lines: variations
                .iter()
                .map(|it| LineJson { score: it.score.points(), line: &it.moves })
                .collect(),
        },
        Reasoning::Minimax { branches, depth, .. } => Details::Minimax {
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
        why: thought.why(),
        details,
    }
}
