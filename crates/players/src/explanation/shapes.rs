//! What a stone would make, down to the stones that it makes it with.

use std::cmp::Reverse;

use narabe_engine::{Threat, survey};
use narabe_rules::{Direction, Point, Position, Side};

/// What a stone makes along one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineShape {
    /// The shape, as if the line were alone on the board.
    pub threat: Threat,
    /// The stones that are there already, from end to end.
    pub stones: Vec<Point>,
}

/// What `side` would make on an empty point, all lines taken together. Shapes are those of five in
/// a row: at other lengths only a win has a name. A forbidden stone makes nothing.
pub fn threat_at(position: &Position, point: Point, side: Side) -> Threat {
    if position.wins(point, side) {
        return Threat::Five;
    }
    let prospect = survey(position).into_iter().find(|prospect| prospect.point == point);
    prospect
        .filter(|_| position.foul(point, side).is_none())
        .map_or(Threat::None, |it| it.threat[side])
}

/// The two best lines that `side` would build on an empty point, the better first.
pub fn line_shapes(position: &Position, point: Point, side: Side) -> Vec<LineShape> {
    let along = |direction| line_shape(position, point, side, direction);
    let mut shapes = Vec::from_iter(Direction::ALL.into_iter().filter_map(along));
    shapes.sort_by_key(|shape| Reverse(shape.threat));
    shapes.truncate(2);
    shapes
}

fn line_shape(
    position: &Position,
    point: Point,
    side: Side,
    direction: Direction,
) -> Option<LineShape> {
    // One cell past a row's end can still make it an overline, or close it.
    let line = Vec::from_iter((-5..=5).filter_map(|it| position.size().step(point, direction, it)));
    let own = |cells: &[Point]| {
        Vec::from_iter(cells.iter().copied().filter(|&it| position.stone(it) == Some(side)))
    };
    let threat_with = |stones: &[Point]| {
        let mut alone = Position::new(position.variant());
        for &cell in &line {
            let stone =
                position.stone(cell).filter(|&stone| stone != side || stones.contains(&cell));
            alone.set(cell, stone).expect("the cell is on the board");
        }
        threat_at(&alone, point, side)
    };
    let all = own(&line);
    let threat = if all.is_empty() { Threat::None } else { threat_with(&all) };
    let mut groups =
        Vec::from_iter(live_windows(position, point, side, direction).map(|it| own(&it)));
    groups.sort_by_key(|stones| {
        (Reverse(stones.len()), stones.iter().map(|it| it.distance(point)).sum::<usize>())
    });
    // Two fours on one line take the stones of more than one window.
    let stones = || groups.into_iter().find(|stones| threat_with(stones) == threat).unwrap_or(all);
    (threat > Threat::None).then(|| LineShape { threat, stones: stones() })
}

/// The runs of a winning length through `point` that hold no stone of the other side.
fn live_windows(
    position: &Position,
    point: Point,
    side: Side,
    direction: Direction,
) -> impl Iterator<Item = Vec<Point>> {
    let length = position.variant().connect() as isize;
    let window = move |first: isize| {
        let cell = |steps| {
            position
                .size()
                .step(point, direction, steps)
                .filter(|&it| position.stone(it) != Some(side.opponent()))
        };
        (first..first + length).map(cell).collect()
    };
    (1 - length..=0).filter_map(window)
}

/// The points on which `side` could win next, thanks to a stone on `point`, at any length of row.
pub fn new_wins(position: &Position, point: Point, side: Side) -> Vec<Point> {
    let mut with = position.clone();
    if with.set(point, Some(side)).is_err() {
        return Vec::new();
    }
    let reach = position.variant().connect() as isize;
    let along =
        |line| (1 - reach..reach).filter_map(move |it| position.size().step(point, line, it));
    let is_new_win =
        |&it: &Point| with.is_empty(it) && with.wins(it, side) && !position.wins(it, side);
    Direction::ALL.into_iter().flat_map(along).filter(is_new_win).collect()
}
