//! What the formats that hold one line of moves or one position share.

use narabe_rules::{
    Move, MoveError, Phrase, Point, Position, Rule, Side, Size, Variant, phrase, quoted,
};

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

/// Moves of two hex digits each, which `play` is given as numbers.
pub(super) fn hex_moves(
    text: &str,
    play: impl Fn(usize, usize) -> Option<Move>,
) -> Result<Vec<Move>, Phrase> {
    let one = |(number, pair): (usize, &[u8])| {
        let digit = |at: usize| Some(char::from(*pair.get(at)?).to_digit(16)? as usize);
        digit(0).zip(digit(1)).and_then(|(x, y)| play(x, y)).ok_or_else(|| {
            phrase!(
                "read.hex-move",
                "move {number}: {text} is no point: a move is two hex digits",
                number,
                text = quoted(&String::from_utf8_lossy(pair))
            )
        })
    };
    (1..).zip(text.as_bytes().chunks(2)).map(one).collect()
}

/// Black's points and White's as one list of stones.
pub(super) fn by_side(black: &[Point], white: &[Point]) -> Vec<(Point, Side)> {
    let black = black.iter().map(|&point| (point, Side::Black));
    black.chain(white.iter().map(|&point| (point, Side::White))).collect()
}

/// Refuses set-up stones that are off the board or share a point.
pub(super) fn check_stones(stones: &[(Point, Side)], size: Size) -> Result<(), MoveError> {
    for (at, &(point, _)) in stones.iter().enumerate() {
        if !size.contains(point) {
            return Err(MoveError::OffBoard { point, size });
        } else if stones[..at].iter().any(|stone| stone.0 == point) {
            return Err(MoveError::Occupied(point));
        }
    }
    Ok(())
}

/// Gives a node these set-up stones.
pub(super) fn set_up(
    record: &mut Record,
    node: NodeId,
    stones: &[(Point, Side)],
    to_move: Option<Side>,
) {
    let notes = record.notes_mut(node);
    notes.setup = stones.iter().map(|&(point, side)| (point, Some(side))).collect();
    notes.setup.sort_by_key(|&(point, stone)| (stone, point));
    notes.to_move = to_move;
}
