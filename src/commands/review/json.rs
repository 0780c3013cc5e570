//! A review as JSON.

use narabe_rules::Side;
use narabe_study::review::{Judgement, Label, Remark};
use serde_json::{Value, json};

use super::report::Reviewed;
use crate::text::names;

pub(super) fn of_review(game: &Reviewed) -> Value {
    let (review, variant) = (game.review, game.record.variant());
    let of_side = |side: Side| {
        let accuracy = review.accuracy(side).map(|it| (it * 10.0).round() / 10.0);
        let mut object = json!({ "name": game.record.player(side), "accuracy": accuracy });
        for label in Label::ALL {
            object[label.name()] = review.count(side, label).into();
        }
        object
    };
    json!({
        "game": variant.name(),
        "width": variant.size().width(),
        "height": variant.size().height(),
        "result": game.result.map(|result| result.winner().map_or("draw", Side::name)),
        "black": of_side(Side::Black),
        "white": of_side(Side::White),
        "turning_point": review.turning_point().map(|judged| judged.number),
        "moves": Vec::from_iter(review.moves.iter().map(of_move)),
    })
}

fn of_move(judged: &Judgement) -> Value {
    let rounded = |chance: f64| (chance * 1e4).round() / 1e4;
    json!({
        "number": judged.number,
        "side": judged.side().name(),
        "move": judged.played.to_string(),
        "label": judged.label.name(),
        "before": rounded(judged.before),
        "after": rounded(judged.after),
        "better": judged.better.first().map(ToString::to_string),
        "line": names(&judged.better),
        "remarks": Vec::from_iter(judged.remarks.iter().map(of_remark)),
    })
}

fn of_remark(remark: &Remark) -> Value {
    let (kind, text, points) = (remark.kind(), remark.to_string(), names(remark.points()));
    let mut object = json!({ "kind": kind, "text": text, "points": points });
    if let Some(win) = remark.win() {
        object["win"] = json!({
            "side": win.winner.name(),
            "by": win.method.map_or("search".to_owned(), |method| method.to_string()),
            "moves": win.moves,
            "line": names(&win.line),
        });
    }
    object
}
