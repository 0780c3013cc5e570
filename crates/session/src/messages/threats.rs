//! The rows and forks that each side has on the board.

use narabe_rules::{Point, Position, Side};
use narabe_study::threats::{self, ThreatKind};
use serde::Serialize;

use super::named::{Named, names};

/// Something that a side threatens.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BoardThreat"))]
pub(super) struct ThreatView {
    side: Named<Side>,
    kind: Named<ThreatKind>,
    /// The row's stones, from end to end. A fork has none.
    stones: Vec<Named<Point>>,
    /// Where the side would carry it out.
    points: Vec<Named<Point>>,
}

/// The most urgent first.
pub(super) fn threats(position: &Position) -> Vec<ThreatView> {
    let view = |it: threats::BoardThreat| ThreatView {
        side: Named(it.side),
        kind: Named(it.kind),
        stones: names(it.stones),
        points: names(it.points),
    };
    threats::threats(position).into_iter().map(view).collect()
}
