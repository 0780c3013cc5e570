//! The rows and forks that each side has on the board.

use narabe_engine::{Threat, survey};
use narabe_rules::{Direction, Point, Position, Side};
use serde::Serialize;

use super::named::{Named, names};
use narabe_study::review::shapes::open_four;

/// Something that a side threatens.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Menace {
    side: Named<Side>,
    kind: MenaceKind,
    /// The row's stones, from end to end. A fork has none.
    stones: Vec<Named<Point>>,
    /// Where the side would carry it out.
    points: Vec<Named<Point>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
enum MenaceKind {
    OneShort,
    OpenThree,
    DoubleFour,
    FourThree,
    DoubleThree,
    Fork,
}

/// The most urgent first.
pub(super) fn threats(position: &Position) -> Vec<Menace> {
    let (prospects, mut found) = (survey(position), Vec::<Menace>::new());
    for side in Side::BOTH {
        let mut add = |kind, row: Vec<Point>, point| {
            let stones = names(row.into_iter().filter(|&stone| stone != point));
            let is_same = |it: &&mut Menace| it.kind == kind && it.stones == stones;
            match found.iter_mut().find(is_same).filter(|_| !stones.is_empty()) {
                Some(known) => known.points.push(Named(point)),
                None => {
                    found.push(Menace { side: Named(side), kind, stones, points: names([point]) });
                }
            }
        };
        for point in position.empty_points() {
            if let Some(row) = position.winning_row(point, side) {
                add(MenaceKind::OneShort, row, point);
            } else if prospects.is_empty() && is_fork(position, point, side) {
                add(MenaceKind::Fork, Vec::new(), point);
            }
        }
        for prospect in prospects.iter().filter(|it| position.foul(it.point, side).is_none()) {
            let (point, threat) = (prospect.point, prospect.threat[side]);
            let is_strong = matches!(threat, Threat::OpenFour | Threat::DoubleFour);
            match (threat, open_four(position, point, side).filter(|_| is_strong)) {
                (_, Some(row)) => add(MenaceKind::OpenThree, row, point),
                (Threat::DoubleFour, _) => add(MenaceKind::DoubleFour, Vec::new(), point),
                (Threat::FourThree, _) => add(MenaceKind::FourThree, Vec::new(), point),
                (Threat::DoubleThree, _) => add(MenaceKind::DoubleThree, Vec::new(), point),
                (Threat::OpenFour, _) => add(MenaceKind::Fork, Vec::new(), point),
                _ => {}
            }
        }
    }
    found.sort_by_key(|menace| menace.kind);
    found
}

/// Whether a stone on `point` gives `side` two new ways to win, whatever the length of a row.
fn is_fork(position: &Position, point: Point, side: Side) -> bool {
    let (mut with, reach) = (position.clone(), position.variant().connect() as isize);
    let along =
        |line| (1 - reach..reach).filter_map(move |it| position.size().step(point, line, it));
    let near = Direction::ALL.into_iter().flat_map(along).filter(|&it| it != point);
    let mut near = near.filter(|&it| position.is_empty(it) && !position.wins(it, side));
    with.set(point, Some(side)).is_ok()
        && near.by_ref().filter(|&it| with.wins(it, side)).count() > 1
}
