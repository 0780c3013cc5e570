//! What the formats that hold one line of moves share.

use narabe_rules::{Move, Position, Rule, Side, Size, Variant};

use crate::replay::place;
use crate::{NodeId, Place, ReadError, ReadOptions, Record, ReplayError};

/// Alternating moves, Black's first. `place_of` tells where each is in the file, counting from 0.
pub(super) fn record(
    moves: &[Move],
    (size, rule): (Size, Option<Rule>),
    options: &ReadOptions,
    place_of: impl Fn(usize) -> Place,
) -> Result<Record, ReadError> {
    let mut record = options.start(size, rule, None).map_err(ReadError::new)?;
    let mut position = Position::new(record.variant());
    for (at, &play) in moves.iter().enumerate() {
        place(&mut position, play).map_err(|cause| {
            ReadError::at(place_of(at), ReplayError::Move { number: at + 1, cause })
        })?;
    }
    record.reserve(moves.len());
    record.add_line(NodeId::ROOT, Side::Black, moves);
    Ok(record)
}

/// The board for moves that come without one: the caller's, or the first usual one that they fit.
pub(crate) fn size_for(moves: &[Move], options: &ReadOptions) -> Size {
    let points = moves.iter().filter_map(|play| play.point());
    let reach = points.map(|point| point.column().max(point.row())).max().unwrap_or(0);
    let side = [15, 19, 20].into_iter().find(|&side| reach < side).unwrap_or(Size::LONGEST);
    options.size.or(Size::new(side, side).ok()).unwrap_or(Variant::GOMOKU.size())
}

/// The lines that are not blank, trimmed, each with its number from 1.
pub(super) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// The move in column `x` and row `y`, from 0 at the top left.
pub(super) fn move_at(size: Size, x: i64, y: i64) -> Option<Move> {
    size.point(x.try_into().ok()?, y.try_into().ok()?).map(Move::Place)
}
