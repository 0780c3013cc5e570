//! One entry of the file: a position's key, and its label, score and text.

use encoding_rs::Encoding;
use narabe_rules::{Phrase, Point, Side, Size, phrase};

use super::RULES;
use crate::text::unix_lines;
use crate::{Place, ReadError};

/// The cell of a pass, which evens out the two sides' lists.
pub(super) const PASS: [u8; 2] = [0xff; 2];
/// What starts a text that has board labels.
pub(super) const LABELS: &str = "@BTXT@";
/// What parts the labels from the comment.
pub(super) const END_OF_LABELS: u8 = 8;
/// The bytes of a value before its text: label, score, and depth with bound.
pub(super) const NUMBERS: usize = 5;
/// The numbers of a position that nobody has judged.
pub(super) const UNDECIDED: [u8; NUMBERS] = [0xff, 0, 0, 0, 0];

/// The score of a win on the spot. A later one scores less by its plies.
const MATE: i32 = 30_000;
/// The score of a win of unknown length.
const SOME_MATE: i32 = 29_500;
/// The score that multiplies the odds by e.
const SCALE: f64 = 200.0;
const EXACT_BOUND: u8 = 3;

#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub(super) at: usize,
    /// The rule, the width and the height.
    pub(super) header: [u8; 3],
    /// Black's stones, then White's.
    cells: &'a [[u8; 2]],
    value: &'a [u8],
}

/// The entries of a file. The first error is the last item.
pub(super) struct Entries<'a> {
    bytes: &'a [u8],
    at: usize,
    /// `None` after an error.
    left: Option<u32>,
}

/// The bytes that a 16-bit length at `at` announces.
fn field(bytes: &[u8], at: usize) -> Option<&[u8]> {
    let (length, rest) = bytes.get(at..)?.split_first_chunk()?;
    rest.get(..usize::from(u16::from_le_bytes(*length)))
}

impl<'a> Entries<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Entries<'a> {
        let count = bytes.first_chunk().map_or(1, |count| u32::from_le_bytes(*count));
        Entries { bytes, at: bytes.len().min(4), left: Some(count) }
    }

    fn fail(&mut self, cause: Phrase) -> Option<Result<Entry<'a>, ReadError>> {
        self.left = None;
        Some(Err(ReadError::at(Place::Byte(self.at), cause)))
    }
}

impl<'a> Iterator for Entries<'a> {
    type Item = Result<Entry<'a>, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.left? > 0 && field(self.bytes, self.at) == Some(&[]) {
            self.left = Some(self.left? - 1);
            self.at += 2;
        }
        if self.left? == 0 && self.at == self.bytes.len() {
            return None;
        } else if self.left? == 0 {
            return self.fail(phrase!("db.excess", "more follows the last position announced"));
        }
        let Some(entry) = Entry::parse(self.bytes, self.at).filter(Entry::is_sound) else {
            return self.fail(phrase!(
                "db.damaged",
                "no position of a Yixin or Rapfi database is here: the file is cut short, damaged, or of another kind"
            ));
        };
        self.left = Some(self.left? - 1);
        self.at += 2 + entry.header.len() + 2 * entry.cells.len() + 2 + entry.value.len();
        Some(Ok(entry))
    }
}

impl<'a> Entry<'a> {
    pub(super) fn parse(bytes: &'a [u8], at: usize) -> Option<Entry<'a>> {
        let key = field(bytes, at)?;
        let (&header, cells) = key.split_first_chunk()?;
        let (cells, []) = cells.as_chunks() else { return None };
        Some(Entry { at, header, cells, value: field(bytes, at + 2 + key.len())? })
    }

    /// Whether the key names a rule, and stones that lie on its board.
    fn is_sound(&self) -> bool {
        let [rule, width, height] = self.header;
        let is_on_board = |&[x, y]: &[u8; 2]| [x, y] == PASS || (x < width && y < height);
        usize::from(rule) < RULES.len() && self.cells.iter().all(is_on_board)
    }

    pub(super) fn stones(&self, size: Size) -> impl Iterator<Item = (Point, Side)> + use<'a> {
        let black = self.cells.len().div_ceil(2);
        self.cells.iter().enumerate().filter_map(move |(at, &[x, y])| {
            let side = if at < black { Side::Black } else { Side::White };
            Some((size.point(x.into(), y.into())?, side))
        })
    }

    pub(super) fn side_to_move(&self) -> Side {
        Side::BOTH[self.cells.len() % 2]
    }

    /// The value's first bytes, with those that it leaves out as zeros.
    pub(super) fn numbers(&self) -> [u8; NUMBERS] {
        std::array::from_fn(|at| self.value.get(at).copied().unwrap_or(0))
    }

    /// The score for the side that has just moved.
    fn score(&self) -> i32 {
        let [_, low, high, ..] = self.numbers();
        -i32::from(i16::from_le_bytes([low, high]))
    }

    /// How good the position is for the side that has just moved, to sort moves by.
    pub(super) fn merit(&self) -> (i8, i32) {
        let decided = match self.numbers()[0].to_ascii_lowercase() {
            b'w' => 1,
            b'l' | b'x' => -1,
            _ => 0,
        };
        (decided, self.score())
    }

    /// What the entry says of the move that leads to it: `W7`, `L`, `D` or `55%`.
    pub(super) fn verdict(&self) -> Option<String> {
        self.letter().or_else(|| Some(format!("{:.0}%", 100.0 * self.chance()?)))
    }

    /// The chance of the side that has just moved, unless the score is only a bound.
    pub(super) fn chance(&self) -> Option<f64> {
        let [label, _, _, bound, _] = self.numbers();
        match label.to_ascii_lowercase() {
            b'w' => Some(1.0),
            b'l' => Some(0.0),
            b'd' => Some(0.5),
            _ => (bound & 3 == EXACT_BOUND)
                .then(|| 1.0 / (1.0 + (-f64::from(self.score()) / SCALE).exp())),
        }
    }

    /// The label, with the plies to the end where the score tells them.
    pub(super) fn letter(&self) -> Option<String> {
        let plies = MATE - self.score().abs();
        match self.numbers()[0].to_ascii_uppercase() {
            letter @ (b'W' | b'L') if (0..MATE - SOME_MATE).contains(&plies) => {
                Some(format!("{}{}", char::from(letter), plies + 1))
            }
            letter if letter.is_ascii_graphic() => Some(char::from(letter).to_string()),
            _ => None,
        }
    }

    pub(super) fn text(&self) -> &'a [u8] {
        self.value.get(NUMBERS..).unwrap_or_default()
    }

    /// The board labels, and the comment.
    fn parts(&self) -> (&'a [u8], &'a [u8]) {
        let Some(rest) = self.text().strip_prefix(LABELS.as_bytes()) else {
            return (&[], self.text());
        };
        let end = rest.iter().position(|&byte| byte == END_OF_LABELS).unwrap_or(rest.len());
        (&rest[..end], rest.get(end + 1..).unwrap_or_default())
    }

    pub(super) fn comment(&self, encoding: &'static Encoding) -> String {
        unix_lines(&decoded(self.parts().1, encoding)).replace(char::from(END_OF_LABELS), "\n")
    }

    /// The board labels, in the orientation of the key.
    pub(super) fn labels(&self, size: Size, encoding: &'static Encoding) -> Vec<(Point, String)> {
        let coordinate = |byte: u8| Some(char::from(byte).to_digit(36)? as usize);
        let label = |item: &[u8]| {
            let (&[x, y], text) = item.split_first_chunk()?;
            let text = Some(decoded(text, encoding)).filter(|text| !text.is_empty())?;
            Some((size.point(coordinate(x)?, coordinate(y)?)?, text))
        };
        self.parts().0.split(|&byte| byte == b'\n').filter_map(label).collect()
    }
}

fn decoded(bytes: &[u8], encoding: &'static Encoding) -> String {
    encoding.decode_without_bom_handling(bytes).0.trim_end_matches('\0').to_owned()
}

/// A text's runs between its control bytes, to tell their encoding by.
pub(super) fn pieces(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_control)
}
