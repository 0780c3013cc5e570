//! The rows and threats that a player would point at.

use narabe_engine::{Threat, survey};
use narabe_rules::{Direction, Move, Point, Position, Side, Symmetry};

use super::Row;

/// The position after a move on an empty point, or a pass.
pub(crate) fn after(position: &Position, turn: impl Into<Move>) -> Position {
    let mut next = position.clone();
    match turn.into() {
        Move::Place(point) => next.place(point),
        Move::Pass => next.set_to_move(position.to_move().opponent()),
    }
    next
}

/// A point on which `side` would win at once.
pub(crate) fn winning_point(position: &Position, side: Side) -> Option<Point> {
    position.empty_points().find(|&point| position.wins(point, side))
}

/// Whether the move is the only one that keeps the other side from winning at once.
pub(super) fn is_forced(position: &Position, played: Move) -> bool {
    let us = position.to_move();
    let them = position.to_move().opponent();
    let Some(threat) = winning_point(position, them) else { return false };
    let holds = |&point: &Point| {
        let next = after(position, point);
        (point == threat || !next.wins(threat, them)) && winning_point(&next, them).is_none()
    };
    winning_point(position, us).is_none()
        && position.legal_points().filter(holds).map(Move::Place).eq([played])
}

/// The most urgent row of `side`.
pub(crate) fn urgent_row(position: &Position, side: Side) -> Option<Row> {
    let without = |row: Vec<Point>, gap| row.into_iter().filter(|&it| it != gap).collect();
    if let Some(point) = winning_point(position, side) {
        return Some(Row::OneShort(without(position.winning_row(point, side)?, point)));
    }
    let mut prospects = survey(position).into_iter();
    prospects.find_map(|prospect| {
        let point = Some(prospect.point).filter(|_| prospect.threat[side] >= Threat::OpenFour)?;
        Some(Row::OpenThree(without(open_four(position, point, side)?, point)))
    })
}

/// The stones of the open four that `side` would make on `point`.
pub(crate) fn open_four(position: &Position, point: Point, side: Side) -> Option<Vec<Point>> {
    let mut with = position.clone();
    with.set(point, Some(side)).ok()?;
    let along = |direction: Direction, first: isize| {
        let step = |steps| position.size().step(point, direction, steps);
        let row = (first..first + 4).map(step).collect::<Option<Vec<Point>>>()?;
        let wins = |end: Point| with.is_empty(end) && with.wins_along(end, side, direction);
        let is_open = wins(step(first - 1)?) && wins(step(first + 4)?);
        (is_open && row.iter().all(|&stone| with.stone(stone) == Some(side))).then_some(row)
    };
    Direction::ALL.into_iter().find_map(|line| (-3..=0).find_map(|first| along(line, first)))
}

/// What the mover makes with this move, if that is an open three or more but no win.
pub(super) fn threat_of(position: &Position, turn: Move) -> Option<(Point, Threat)> {
    let prospect = survey(position).into_iter().find(|it| Move::Place(it.point) == turn)?;
    let threat = match prospect.threat[position.to_move()] {
        Threat::ThreeTwo => Threat::Three,
        Threat::FourTwo => Threat::Four,
        threat => threat,
    };
    (Threat::Three..Threat::Five).contains(&threat).then_some((prospect.point, threat))
}

/// Whether it is two threats at once, or an open four.
pub(super) fn is_fork(threat: Threat) -> bool {
    threat == Threat::DoubleThree || threat >= Threat::FourThree
}

/// The move's point, and those that a symmetry of the position makes the same move.
pub(super) fn twins(position: &Position, turn: Move) -> Vec<Point> {
    let Move::Place(point) = turn else { return Vec::new() };
    let keeps = |symmetry: &Symmetry| {
        position.stones().all(|(stone, side)| position.stone(symmetry.apply(stone)) == Some(side))
    };
    Symmetry::all(position.size()).filter(keeps).map(|symmetry| symmetry.apply(point)).collect()
}
