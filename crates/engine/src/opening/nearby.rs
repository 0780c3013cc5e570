//! Candidate points for the stones of an opening.

use fastrand::Rng;
use narabe_rules::{Point, Position, Symmetry};

/// Those of `points` within `reach` of a stone. The reach grows until it takes in `at_least`.
pub(super) fn nearby(
    position: &Position,
    points: impl IntoIterator<Item = Point>,
    reach: usize,
    at_least: usize,
) -> Vec<Point> {
    let stones = Vec::from_iter(position.stones().map(|(point, _)| point));
    let gap = |point: Point| stones.iter().map(|stone| stone.distance(point)).min().unwrap_or(0);
    let mut points = Vec::from_iter(points);
    points.sort_by_cached_key(|&point| gap(point));
    let needed = points.get(at_least.saturating_sub(1)).map_or(usize::MAX, |&point| gap(point));
    points.retain(|&point| gap(point) <= reach.max(needed));
    points
}

/// Keeps the first of any points that lead to the same position on a turned or mirrored board.
fn distinct(position: &Position, points: Vec<Point>) -> Vec<Point> {
    let symmetries = Vec::from_iter(Symmetry::all(position.size()).filter(|symmetry| {
        position.stones().all(|(point, side)| position.stone(symmetry.apply(point)) == Some(side))
    }));
    let mut kept = Vec::new();
    for point in points {
        if !symmetries.iter().any(|symmetry| kept.contains(&symmetry.apply(point))) {
            kept.push(point);
        }
    }
    kept
}

/// Up to `count` of the points, drawn at random, no two alike.
pub(super) fn sample(
    position: &Position,
    mut points: Vec<Point>,
    count: usize,
    rng: &mut Rng,
) -> Vec<Point> {
    rng.shuffle(&mut points);
    distinct(position, points).into_iter().take(count).collect()
}
