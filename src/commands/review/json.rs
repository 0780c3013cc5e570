//! A review as JSON.

use std::collections::BTreeMap;

use narabe_rules::{Move, Point, Side};
use narabe_study::review::{ForcedWin, Judgement, Label, Remark};
use serde::Serialize;

use super::report::Reviewed;

#[derive(Serialize)]
pub(super) struct ReviewJson {
    game: &'static str,
    width: usize,
    height: usize,
    result: Option<&'static str>,
    black: SideJson,
    white: SideJson,
    turning_point: Option<usize>,
    moves: Vec<MoveJson>,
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
    before: f64,
    after: f64,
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
        accuracy: review.accuracy(side).map(|it| (it * 10.0).round() / 10.0),
        labels: Label::ALL.map(|label| (label.name(), review.count(side, label))).into(),
    };
    ReviewJson {
        game: variant.name(),
        width: variant.size().width(),
        height: variant.size().height(),
        result: game.result.map(|result| result.winner().map_or("draw", Side::name)),
        black: of_side(Side::Black),
        white: of_side(Side::White),
        turning_point: review.turning_point().map(|judged| judged.number),
        moves: review.moves.iter().map(of_move).collect(),
    }
}

fn of_move(judged: &Judgement) -> MoveJson {
    let rounded = |chance: f64| (chance * 1e4).round() / 1e4;
    MoveJson {
        number: judged.number,
        side: judged.side().name(),
        r#move: judged.played,
        label: judged.label.name(),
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
