//! Phrases that the explanations share.

use narabe_rules::Point;

pub(crate) const NO_MOVE: &str = "There is no move to make.";

/// `1 ply`, `2 plies`.
pub(crate) fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// `h8 i9 j10`.
pub(crate) fn listed(points: &[Point]) -> String {
    points.iter().map(Point::to_string).collect::<Vec<_>>().join(" ")
}
