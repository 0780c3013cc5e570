//! The methods as JSON.

use std::ops::Range;

use narabe_classic::experience::{self, Term, Weights};
use narabe_classic::minimax::{Bound, Ending, Frame, Progress, Pruning, Trace};
use narabe_classic::wintable;
use narabe_rules::{Game, Move, Point, Side};
use narabe_session::methods::{Defect, Scene, SearchSpec};
use serde::Serialize;

use crate::method_text;

#[derive(Serialize)]
pub(super) struct SearchJson {
    level: u32,
    depth: u32,
    pruning: Pruning,
    best: Option<Point>,
    score: i32,
    nodes: u64,
    plain_nodes: Option<u32>,
    cuts: usize,
    last_step: u32,
    steps: Vec<StepJson>,
}

#[derive(Serialize)]
struct StepJson {
    step: u32,
    path: Vec<Move>,
    alpha: Option<i32>,
    beta: Option<i32>,
    ending: Option<&'static str>,
    value: Option<i32>,
    bound: Option<&'static str>,
    cut: Vec<Move>,
    visited: u32,
    saved: Option<u32>,
    why: String,
}

pub(super) fn of_search(search: &SearchSpec, trace: &Trace, steps: Range<u32>) -> SearchJson {
    let report = trace.report();
    SearchJson {
        level: search.iq().get(),
        depth: report.depth,
        pruning: search.pruning,
        best: report.best,
        score: report.score,
        nodes: report.nodes,
        plain_nodes: trace.plain_nodes(),
        cuts: trace.cuts(),
        last_step: trace.last_step(),
        steps: steps.map(|step| of_step(&trace.frame(step))).collect(),
    }
}

fn of_step(frame: &Frame) -> StepJson {
    let here = frame.current();
    let cut = here.children.iter().filter(|child| child.progress == Progress::Cut);
    StepJson {
        step: frame.step,
        path: frame.path().collect(),
        alpha: here.alpha,
        beta: here.beta,
        ending: frame.ending.map(|ending| match ending {
            Ending::Won => "won",
            Ending::Drawn => "drawn",
            Ending::Horizon => "horizon",
            Ending::NoMove => "no-move",
            Ending::Searched => "searched",
            Ending::Cut => "cut",
            Ending::WinsNext => "wins-next",
            Ending::OutOfReach => "out-of-reach",
            Ending::Unbeatable => "unbeatable",
        }),
        value: here.value.map(|it| it.value),
        bound: here.value.map(|it| match it.bound {
            Bound::Exact => "exact",
            Bound::AtLeast => "lower",
            Bound::AtMost => "upper",
        }),
        cut: cut.map(|child| child.turn).collect(),
        visited: frame.visited,
        saved: frame.saved,
        why: method_text::step_words(frame),
    }
}

#[derive(Serialize)]
pub(super) struct DefectsJson {
    defects: Vec<DefectJson>,
}

#[derive(Serialize)]
struct DefectJson {
    number: usize,
    title: String,
    why: String,
    point: Point,
    #[serde(flatten)]
    scene: SceneJson,
    before: Option<SceneJson>,
}

#[derive(Serialize)]
struct SceneJson {
    size: String,
    black: Vec<Point>,
    white: Vec<Point>,
    levels: Vec<LevelJson>,
}

#[derive(Serialize)]
struct LevelJson {
    level: u32,
    best: Point,
    attack: Vec<TermJson>,
    defence: Vec<TermJson>,
}

#[derive(Serialize)]
struct TermJson {
    rule: &'static str,
    points: i32,
}

pub(super) fn of_defects(defects: &[(usize, Defect)]) -> DefectsJson {
    let defect = |(number, defect): &(usize, Defect)| DefectJson {
        number: *number,
        title: defect.title.to_string(),
        why: defect.story.to_string(),
        point: defect.point,
        scene: of_scene(&defect.scene, defect.point),
        before: defect.before.as_ref().map(|before| of_scene(before, defect.point)),
    };
    DefectsJson { defects: defects.iter().map(defect).collect() }
}

fn of_scene(scene: &Scene, point: Point) -> SceneJson {
    let position = scene.game.position();
    let [black, white] =
        Side::BOTH.map(|side| position.stones().filter(|it| it.1 == side).map(|it| it.0).collect());
    let terms = |terms: Vec<Term>| {
        terms.iter().map(|it| TermJson { rule: it.rule.key(), points: it.points }).collect()
    };
    let levels = Scene::levels().into_iter().zip(scene.moves).filter_map(|(level, best)| {
        let why = experience::explain(position, point, level, &Weights::default())?;
        let (attack, defence) = (terms(why.attack), terms(why.defence));
        Some(LevelJson { level: level.get(), best, attack, defence })
    });
    SceneJson { size: position.size().to_string(), black, white, levels: levels.collect() }
}

#[derive(Serialize)]
pub(super) struct TableJson {
    best: Option<Move>,
    lines: Vec<LineJson>,
}

#[derive(Serialize)]
struct LineJson {
    number: usize,
    points: Vec<Point>,
    black: CountJson,
    white: CountJson,
}

#[derive(Serialize)]
struct CountJson {
    count: usize,
    live: bool,
    weight: i32,
}

pub(super) fn of_table(game: &Game) -> TableJson {
    let line = |(number, row): (usize, wintable::Row)| {
        let [black, white] = Side::BOTH.map(|side| CountJson {
            count: row.count[side],
            live: row.is_live[side],
            weight: row.weight[side],
        });
        LineJson { number, points: row.points, black, white }
    };
    TableJson {
        best: method_text::wintable_thought(game).map(|thought| thought.best()),
        lines: (1..).zip(wintable::rows(game.position())).map(line).collect(),
    }
}
