//! What SGF's names and values mean.

use std::borrow::Cow;

use encoding_rs::Encoding;
use narabe_rules::{Move, Phrase, Point, Size, phrase};

use crate::text::unix_lines;

/// Why a value names no point of the board.
pub(super) enum Misfit {
    NoPoint,
    OffBoard(Size),
}

impl Misfit {
    /// `property` is quoted as the file has it.
    pub(super) fn phrase(&self, property: String) -> Phrase {
        match self {
            Misfit::NoPoint => phrase!(
                "sgf.no-point",
                "{property} is not a point: that takes two letters, such as hh",
                property
            ),
            Misfit::OffBoard(size) => {
                phrase!("sgf.off-board", "{property} is off the {size} board", property, size)
            }
        }
    }
}

/// A property's name in capitals. Old files spell names out, as in `AddBlack`.
pub(super) fn name_in(raw: &[u8]) -> Cow<'_, str> {
    let name = String::from_utf8_lossy(raw);
    if !raw.iter().any(u8::is_ascii_lowercase) {
        name
    } else if raw.len() > 2 && raw.iter().any(u8::is_ascii_uppercase) {
        name.replace(|c: char| c.is_ascii_lowercase(), "").into()
    } else {
        name.to_ascii_uppercase().into()
    }
}

/// A value's text, without its escapes.
pub(super) fn text_of<'a>(raw: &'a [u8], encoding: &'static Encoding) -> Cow<'a, str> {
    let text = match str::from_utf8(raw) {
        Ok(text) if raw.is_ascii() => text.into(),
        _ => encoding.decode_without_bom_handling(raw).0,
    };
    if !text.contains(['\\', '\r']) {
        return text;
    }
    let lines = unix_lines(&text);
    let mut plain = String::with_capacity(lines.len());
    let mut chars = lines.chars();
    while let Some(c) = chars.next() {
        plain.extend(if c == '\\' { chars.next().filter(|&c| c != '\n') } else { Some(c) });
    }
    plain.into()
}

pub(super) fn play(text: &str, size: Size) -> Result<Move, Misfit> {
    let text = text.trim();
    let is_tt = text.eq_ignore_ascii_case("tt") && size.point(19, 19).is_none();
    if text.is_empty() || is_tt || text.eq_ignore_ascii_case("pass") {
        return Ok(Move::Pass);
    }
    point(text, size).map(Move::Place)
}

pub(super) fn point(text: &str, size: Size) -> Result<Point, Misfit> {
    let coordinate = |letter: u8| usize::from(letter.to_ascii_lowercase() - b'a');
    let point = match *text.trim().as_bytes() {
        [x, y] if x.is_ascii_alphabetic() && y.is_ascii_alphabetic() => {
            size.point(coordinate(x), coordinate(y))
        }
        // Little Golem and hand-typed files name points as players do.
        _ => match text.parse::<Point>() {
            Ok(point) => Some(point).filter(|&point| size.contains(point)),
            Err(_) => return Err(Misfit::NoPoint),
        },
    };
    point.ok_or(Misfit::OffBoard(size))
}

/// One point, none, or the rectangle between two.
pub(super) fn points(text: &str, size: Size) -> Result<Vec<Point>, Misfit> {
    if text.trim().is_empty() {
        return Ok(Vec::new());
    }
    let (one, other) = text.split_once(':').unwrap_or((text, text));
    let one = point(one, size)?;
    let other = point(other, size)?;
    let span = |a: usize, b: usize| a.min(b)..=a.max(b);
    let column = |x: usize| span(one.row(), other.row()).filter_map(move |y| Point::new(x, y));
    Ok(span(one.column(), other.column()).flat_map(column).collect())
}

/// Little Golem writes a resignation in place of a move.
pub(super) fn is_resignation(text: &str) -> bool {
    ["resign", "resigns", "resigned"].iter().any(|word| text.trim().eq_ignore_ascii_case(word))
}
