//! `.pos`, with RenLib's axes: a count, and then a byte for each move.

use narabe_rules::{Move, Size, Variant, parse_moves, phrase};

use super::linear;
use crate::{Place, ReadError, ReadOptions, Record};

const SIZE: Size = Variant::GOMOKU.size();
const PASS: u8 = 240;

fn play(byte: u8) -> Option<Move> {
    let at = usize::from(byte);
    if byte == PASS { Some(Move::Pass) } else { SIZE.point(at % 15, at / 15).map(Move::Place) }
}

/// There is no signature, but text never has its own length first and then no byte twice.
pub(super) fn is_one(bytes: &[u8]) -> bool {
    let [count, moves @ ..] = bytes else { return false };
    let is_new = |(at, &byte): (usize, &u8)| {
        play(byte).is_some() && (byte == PASS || !moves[..at].contains(&byte))
    };
    let is_text =
        str::from_utf8(bytes).is_ok_and(|text| parse_moves(text).is_ok_and(|it| !it.is_empty()));
    usize::from(*count) == moves.len() && moves.iter().enumerate().all(is_new) && !is_text
}

pub(crate) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Record, ReadError> {
    let count = bytes.first().map_or(0, |&count| usize::from(count));
    let rest = bytes.len().saturating_sub(1);
    if count != rest {
        let cause = phrase!(
            "pos.count",
            "the first byte announces {count} moves, but {rest} bytes follow it",
            count,
            rest
        );
        return Err(ReadError::at(Place::Byte(count.min(rest) + 1), cause));
    }
    let play = |(at, &byte): (usize, &u8)| {
        let cause = || phrase!("pos.no-point", "{byte} is not a point", byte);
        play(byte).ok_or_else(|| ReadError::at(Place::Byte(at), cause()))
    };
    let moves: Vec<Move> = bytes.iter().enumerate().skip(1).map(play).collect::<Result<_, _>>()?;
    linear::record(&moves, (SIZE, None), options, |at| Place::Byte(at + 1))
}

/// The bytes for up to 255 moves on 15×15.
pub(crate) fn write(moves: &[Move]) -> Vec<u8> {
    let bytes = moves.iter().map(|play| play.point().map_or(PASS, |at| SIZE.index(at) as u8));
    std::iter::once(moves.len() as u8).chain(bytes).collect()
}
