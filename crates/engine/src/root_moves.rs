//! Move generation at the root.

use narabe_rules::{Point, Position};

use crate::Request;
use crate::board::{Board, Cell, CellSet, Danger, ThreatStatus};
use crate::pattern::Threat;

/// How far from a stone a root move may lie. Below the root, moves keep closer.
const REACH: usize = 3;

/// The legal cells that the request allows, narrowed to those that the threats leave sensible.
/// `seen` is the position as the engine sees it, which at a low level may lack some stones.
pub(crate) fn root_candidates(position: &Position, seen: &Position, request: &Request) -> CellSet {
    let legal: Vec<Point> = position.legal_points().collect();
    let allowed = narrowed(legal, |point| !request.barred.contains(&point));
    if request.only.iter().any(|point| allowed.contains(point)) {
        return cells(narrowed(allowed, |point| request.only.contains(&point)));
    }

    let board = Board::new(seen);
    let us = board.to_move();
    let them = board.to_move().opponent();
    let makes_five = |point: Point, side| board.threat(point.into(), side) == Threat::Five;
    let best_only = request.lines <= 1 && request.balance.is_none();
    let urgent = match (board.threat_status(), board.danger()) {
        (ThreatStatus::Wins(1), _) if best_only => narrowed(allowed, |point| makes_five(point, us)),
        (ThreatStatus::Loses, _) => narrowed(allowed, |point| makes_five(point, them)),
        (ThreatStatus::MustBlock(block, other), _) => {
            narrowed(allowed, |point| [Some(block), other].contains(&Some(point.into())))
        }
        (ThreatStatus::Open, danger) if danger != Danger::None && best_only => {
            let answers = board.candidate_moves(danger);
            // Where nothing parries everything, a parry of something is still the natural move.
            narrowed(allowed, |it| {
                answers.contains(it.into()) || board.fours(them).contains(it.into())
            })
        }
        _ => allowed,
    };

    let stones: Vec<Point> = position.stones().map(|(point, _)| point).collect();
    let centre = position.size().centre();
    cells(narrowed(urgent, |point| match stones[..] {
        _ if request.balance.is_some() => true,
        [] if best_only => point == centre,
        [] => point.distance(centre) <= REACH,
        _ => stones.iter().any(|stone| stone.distance(point) <= REACH),
    }))
}

/// The points that pass the test, or all of them if none does.
fn narrowed(mut points: Vec<Point>, keeps: impl Fn(Point) -> bool) -> Vec<Point> {
    if points.iter().any(|&point| keeps(point)) {
        points.retain(|&point| keeps(point));
    }
    points
}

fn cells(points: Vec<Point>) -> CellSet {
    points.into_iter().map(Cell::from).collect()
}
