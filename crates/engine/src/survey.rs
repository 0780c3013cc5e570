//! The tables' rating of every point, with no search, for heat maps and explanations.

use narabe_rules::{PerSide, Point, Position};

use crate::board::Board;
use crate::pattern::Threat;

/// What a stone of either side would do on one empty point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Prospect {
    /// The point.
    pub point: Point,
    /// The policy's rating of the lines that the stone would build, from 0 up. A hundred more makes
    /// a move about 2.7 times as likely to be the engine's choice.
    pub worth: PerSide<i32>,
    /// What the stone would make. A forbidden one makes nothing.
    pub threat: PerSide<Threat>,
}

/// Every empty point in reading order, or nothing unless the game is five in a row.
pub fn survey(position: &Position) -> Vec<Prospect> {
    if position.variant().connect() != 5 {
        return Vec::new();
    }
    let board = Board::new(position);
    let prospect = |point: Point| {
        let legal = PerSide::from_fn(|side| !board.is_foul(point.into(), side));
        let worth = |side| if legal[side] { board.attack_rating(point.into(), side) } else { 0 };
        let threat =
            |side| if legal[side] { board.threat(point.into(), side) } else { Threat::None };
        Prospect { point, worth: PerSide::from_fn(worth), threat: PerSide::from_fn(threat) }
    };
    position.empty_points().map(prospect).collect()
}
