//! `.pos`, with RenLib's axes: a count, and then a byte for each move.

use narabe_rules::{Move, Size, Variant};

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
    let is_text = bytes.is_ascii() && super::moves::is_sound_game(&String::from_utf8_lossy(bytes));
    usize::from(*count) == moves.len() && moves.iter().enumerate().all(is_new) && !is_text
}

pub(crate) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Record, ReadError> {
    let (count, rest) = (bytes.first().map_or(0, |&count| count.into()), bytes.len().max(1) - 1);
    if count != rest {
        let cause = format!("the first byte announces {count} moves, but {rest} bytes follow it");
        return Err(ReadError::at(Place::Byte(count.min(rest) + 1), cause));
    }
    let play = |(at, &byte): (usize, &u8)| {
        play(byte).ok_or_else(|| ReadError::at(Place::Byte(at), format!("{byte} is not a point")))
    };
    let moves: Vec<Move> = bytes.iter().enumerate().skip(1).map(play).collect::<Result<_, _>>()?;
    linear::record(&moves, (SIZE, None), options, |at| Place::Byte(at + 1))
}

/// The bytes for up to 255 moves on 15×15.
pub(crate) fn write(moves: &[Move]) -> Vec<u8> {
    let bytes = moves.iter().map(|play| play.point().map_or(PASS, |at| SIZE.index(at) as u8));
    std::iter::once(moves.len() as u8).chain(bytes).collect()
}
