//! A review as JSON.

use std::collections::BTreeMap;

use narabe_rules::{Move, Point, Side};
use narabe_study::review::{ForcedWin, Judgement, Label, Remark};
use serde::Serialize;

use super::report::Reviewed;
use crate::json::OpeningJson;

#[derive(Serialize)]
pub(super) struct ReviewJson {
    game: &'static str,
    width: usize,
    height: usize,
    result: Option<&'static str>,
    opening: Option<OpeningJson>,
    opening_stones: usize,
    choice: Option<ChoiceJson>,
    black: SideJson,
    white: SideJson,
    turning_point: Option<usize>,
    moves: Vec<MoveJson>,
}

#[derive(Serialize)]
struct ChoiceJson {
    after_move: usize,
    side: &'static str,
    player: Option<String>,
    label: &'static str,
    before: f64,
    after: f64,
}

#[derive(Serialize)]
struct SideJson {
    name: Option<String>,
    accuracy: Option<f64>,
    /// How many moves have each label.
    #[serde(flatten)]
    labels: BTreeMap<&'static str, usize>,
}

#[derive(Serialize)]
struct MoveJson {
    number: usize,
    side: &'static str,
    r#move: Move,
    label: &'static str,
    verdict: &'static str,
    already_lost: bool,
    before: f64,
    after: f64,
    reply: Option<Point>,
    better: Option<Move>,
    line: Vec<Move>,
    remarks: Vec<RemarkJson>,
}

#[derive(Serialize)]
struct RemarkJson {
    kind: &'static str,
    text: String,
    points: Vec<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    win: Option<WinJson>,
}

#[derive(Serialize)]
struct WinJson {
    side: &'static str,
    by: String,
    moves: usize,
    line: Vec<Move>,
}

pub(super) fn of_review(game: &Reviewed) -> ReviewJson {
    let review = game.review;
    let variant = game.record.variant();
    let of_side = |side: Side| SideJson {
        name: game.record.player(side).map(str::to_owned),
        accuracy: review.accuracy(side).map(to_a_tenth),
        labels: Label::ALL.map(|label| (label.name(), review.count(side, label))).into(),
    };
    ReviewJson {
        game: variant.name(),
        width: variant.size().width(),
        height: variant.size().height(),
        result: game.result.map(|result| result.winner().map_or("draw", Side::name)),
        opening: game.opening.map(Into::into),
        opening_stones: game.opening_stones,
        choice: review.choice.map(|choice| ChoiceJson {
            after_move: choice.after_move,
            side: choice.side.name(),
            player: game.record.player(choice.side).map(str::to_owned),
            label: choice.label().name(),
            before: rounded(choice.best_chance()),
            after: rounded(choice.chance),
        }),
        black: of_side(Side::Black),
        white: of_side(Side::White),
        turning_point: review.turning_point().map(|judged| judged.number),
        moves: review.moves.iter().map(of_move).collect(),
    }
}

pub(super) fn to_a_tenth(accuracy: f64) -> f64 {
    (accuracy * 10.0).round() / 10.0
}

pub(super) fn rounded(chance: f64) -> f64 {
    (chance * 1e4).round() / 1e4
}

fn of_move(judged: &Judgement) -> MoveJson {
    MoveJson {
        number: judged.number,
        side: judged.side().name(),
        r#move: judged.played,
        label: judged.label.name(),
        verdict: judged.verdict(),
        already_lost: judged.is_already_lost(),
        reply: judged.reply(),
        before: rounded(judged.before),
        after: rounded(judged.after),
        better: judged.better.first().copied(),
        line: judged.better.clone(),
        remarks: judged.remarks.iter().map(of_remark).collect(),
    }
}

fn of_remark(remark: &Remark) -> RemarkJson {
    let of_win = |win: &ForcedWin| WinJson {
        side: win.winner.name(),
        by: win.method.map_or("search".to_owned(), |method| method.to_string()),
        moves: win.moves,
        line: win.line.clone(),
    };
    RemarkJson {
        kind: remark.kind(),
        text: remark.to_string(),
        points: remark.points().to_vec(),
        win: remark.win().map(of_win),
    }
}
