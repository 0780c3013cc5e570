//! The rows and forks that each side has on the board.

use narabe_engine::{Threat, survey};
use narabe_players::new_wins;
use narabe_rules::{Point, Position, Side};

use crate::review::shapes::open_four;

/// Something that a side threatens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardThreat {
    /// Who threatens it.
    pub side: Side,
    /// What it is.
    pub kind: ThreatKind,
    /// The row's stones, from end to end. A fork has none.
    pub stones: Vec<Point>,
    /// Where the side would carry it out.
    pub points: Vec<Point>,
}

/// The most urgent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs, reason = "the players' own names")]
pub enum ThreatKind {
    /// A row that lacks one stone: a four, or in tic-tac-toe a two.
    OneShort,
    OpenThree,
    DoubleFour,
    FourThree,
    DoubleThree,
    /// Any other point that would give two ways to win.
    Fork,
}

/// Both sides' threats, the most urgent first.
pub fn threats(position: &Position) -> Vec<BoardThreat> {
    let prospects = survey(position);
    let mut found = Vec::<BoardThreat>::new();
    for side in Side::BOTH {
        let mut add = |kind, mut stones: Vec<Point>, point| {
            stones.retain(|&stone| stone != point);
            let is_same = |it: &&mut BoardThreat| it.kind == kind && it.stones == stones;
            match found.iter_mut().find(is_same).filter(|_| !stones.is_empty()) {
                Some(known) => known.points.push(point),
                None => found.push(BoardThreat { side, kind, stones, points: vec![point] }),
            }
        };
        for point in position.empty_points() {
            if let Some(row) = position.winning_row(point, side) {
                add(ThreatKind::OneShort, row, point);
            } else if prospects.is_empty() && new_wins(position, point, side).len() > 1 {
                add(ThreatKind::Fork, Vec::new(), point);
            }
        }
        for prospect in prospects.iter().filter(|it| position.foul(it.point, side).is_none()) {
            let point = prospect.point;
            let threat = prospect.threat[side];
            let is_strong = matches!(threat, Threat::OpenFour | Threat::DoubleFour);
            match (threat, open_four(position, point, side).filter(|_| is_strong)) {
                (_, Some(row)) => add(ThreatKind::OpenThree, row, point),
                (Threat::DoubleFour, _) => add(ThreatKind::DoubleFour, Vec::new(), point),
                (Threat::FourThree, _) => add(ThreatKind::FourThree, Vec::new(), point),
                (Threat::DoubleThree, _) => add(ThreatKind::DoubleThree, Vec::new(), point),
                (Threat::OpenFour, _) => add(ThreatKind::Fork, Vec::new(), point),
                _ => {}
            }
        }
    }
    found.sort_by_key(|threat| threat.kind);
    found
}
