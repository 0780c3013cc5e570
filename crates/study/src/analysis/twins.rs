//! Mirror twins: moves that a symmetry of the position takes to each other.

use std::collections::HashSet;

use narabe_players::RootMoves;
use narabe_rules::{Point, Position, PositionHashes};

/// How far from the stones the engine looks for moves by itself.
pub(super) const ENGINE_REACH: usize = 3;
/// With no more stones than this nothing is forced, and those moves may be too few to fill the lines.
const FEW_STONES: usize = 4;

/// A point's twins, in reading order.
pub(super) fn of(position: &Position, point: Point) -> Vec<Point> {
    let hashes = PositionHashes::of(position);
    let canonical = hashes.canonical_point(point);
    let is_twin = |&other: &Point| other != point && hashes.canonical_point(other) == canonical;
    position.empty_points().filter(is_twin).collect()
}

/// The first of any of these points that are twins.
pub(super) fn distinct(position: &Position, mut points: Vec<Point>) -> Vec<Point> {
    let hashes = PositionHashes::of(position);
    let mut seen = HashSet::new();
    points.retain(|&point| seen.insert(hashes.canonical_point(point)));
    points
}

/// The points in the order of their distance from the stones, and then from the centre.
pub(super) fn nearest_first(position: &Position, mut points: Vec<Point>) -> Vec<Point> {
    let centre = position.size().centre();
    points.sort_by_cached_key(|&point| (reach(position, point), centre.distance(point)));
    points
}

/// How far a point is from the nearest stone, or on the empty board from the centre.
pub(super) fn reach(position: &Position, point: Point) -> usize {
    let nearest = position.stones().map(|(stone, _)| stone.distance(point)).min();
    nearest.unwrap_or_else(|| position.size().centre().distance(point))
}

/// Leaves a search of all moves only one of any twins, and enough of them for so many lines.
pub(super) fn search_once(position: &Position, lines: usize, root: &mut RootMoves) {
    let open = position.legal_points().filter(|point| !root.barred.contains(point));
    let mut kept = distinct(position, nearest_first(position, open.collect()));
    root.barred = position.legal_points().filter(|point| !kept.contains(point)).collect();
    let near = kept.iter().filter(|&&point| reach(position, point) <= ENGINE_REACH).count();
    if near < lines
        && position.stone_count() <= FEW_STONES
        && !root.balance
        && position.variant().connect() == 5
    {
        kept.truncate(2 * lines);
        root.only = kept;
    }
}
