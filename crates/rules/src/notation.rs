//! Reading points and moves as people type them.

use std::str::FromStr;

use crate::{Move, Phrase, Phrased, Point, Size, phrase};

/// Why text is not a point or a list of moves.
///
/// The text in an error is ready for a message: in quotes, and cut short if it is long.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
#[error("{}", self.phrase())]
pub enum NotationError {
    /// `at` counts characters from 1.
    Unreadable {
        text: String,
        at: usize,
    },
    NoSuchRow {
        text: String,
        at: usize,
    },
    NotOneMove(String),
    /// This and the next come only from a move prompt.
    #[doc(hidden)]
    NotAnAnswer(String),
    #[doc(hidden)]
    NoSuchCell {
        text: String,
        size: Size,
    },
}

impl Phrased for NotationError {
    fn phrase(&self) -> Phrase {
        match self {
            NotationError::Unreadable { text, at } => phrase!(
                "notation.unreadable",
                "cannot read {text} at character {at}: a point is a letter and a number, such as h8",
                text,
                at
            ),
            NotationError::NoSuchRow { text, at } => phrase!(
                "notation.no-such-row",
                "{text} at character {at} is off the board: rows count from 1, up to 26 at most",
                text,
                at
            ),
            NotationError::NotOneMove(text) => phrase!(
                "notation.not-one-move",
                "cannot read {text}: write one point, such as h8",
                text
            ),
            NotationError::NotAnAnswer(text) => phrase!(
                "notation.not-an-answer",
                "cannot read {text}: type one point, such as b2, or a row and a column, such as 0 2",
                text
            ),
            NotationError::NoSuchCell { text, size } => phrase!(
                "notation.no-such-cell",
                "row and column {text} are off the board: rows run from 0 to {rows}, columns from 0 to {columns}",
                text,
                rows = size.height() - 1,
                columns = size.width() - 1
            ),
        }
    }
}

/// A user's text made fit for a one-line message: in quotes, cut short, its controls escaped.
pub fn quoted(text: &str) -> String {
    quoted_up_to(text, 40)
}

/// As [`quoted`], but cut after so many characters.
pub fn quoted_up_to(text: &str, longest: usize) -> String {
    let shown: String = text.chars().take(longest).flat_map(char::escape_debug).collect();
    let more = if text.chars().nth(longest).is_some() { "..." } else { "" };
    format!("\"{shown}{more}\"")
}

/// Points or moves with spaces between them, as [`parse_moves`] reads them.
pub fn spaced<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    // A record's line may have millions of items, so their words are not all kept at once.
    let mut words = items.into_iter().map(|item| item.to_string());
    let first = words.next().unwrap_or_default();
    words.fold(first, |text, word| text + " " + &word)
}

/// Reads moves in any letter case, with any or no separators, and with or without move numbers:
/// `h8i9`, `H8, I9`, `1. h8 i9 2. pass`.
pub fn parse_moves(text: &str) -> Result<Vec<Move>, NotationError> {
    Scanner::new(text).map(|found| found.map(|(turn, _)| turn)).collect()
}

/// Reads a list of points, written as for [`parse_moves`] but without passes.
pub fn parse_points(text: &str) -> Result<Vec<Point>, NotationError> {
    let point = |(turn, at): (Move, usize)| {
        turn.point().ok_or_else(|| NotationError::Unreadable { text: quoted("pass"), at: at + 1 })
    };
    Scanner::new(text).map(|found| point(found?)).collect()
}

/// Reads an answer to a move prompt: a move, or a row and a column from 0 at the top left.
pub fn parse_typed_move(text: &str, size: Size) -> Result<Move, NotationError> {
    let plain: String = text.chars().map(fold).collect();
    let words: Vec<&str> =
        plain.split(|c| c != '-' && is_separator(c)).filter(|w| !w.is_empty()).collect();
    let is_number = |word: &str| {
        let digits = word.strip_prefix('-').unwrap_or(word);
        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    let answer = match words[..] {
        [row, column] if is_number(row) && is_number(column) => {
            let point =
                row.parse().ok().zip(column.parse().ok()).and_then(|(y, x)| size.point(x, y));
            let off = || NotationError::NoSuchCell { text: quoted(text.trim()), size };
            point.map(Move::Place).ok_or_else(off)
        }
        // A letter and a number with a space between them, as in `h 8`.
        [letter, number] if letter.len() == 1 && is_number(number) && !number.starts_with('-') => {
            words.concat().parse()
        }
        _ => text.parse(),
    };
    answer.map_err(|error| match error {
        NotationError::NotOneMove(text) => NotationError::NotAnAnswer(text),
        other => other,
    })
}

/// Reads one point or `pass`, in any letter case.
impl FromStr for Move {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Move, NotationError> {
        match parse_moves(text).as_deref() {
            Ok(&[turn]) => Ok(turn),
            Err(error @ NotationError::NoSuchRow { .. }) => Err(error.clone()),
            _ => Err(NotationError::NotOneMove(quoted(text.trim()))),
        }
    }
}

/// Reads a name such as `h8`, in any letter case.
impl FromStr for Point {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Point, NotationError> {
        let turn: Move = text.parse()?;
        turn.point().ok_or_else(|| NotationError::Unreadable { text: quoted(text), at: 1 })
    }
}

/// Lowers the case, and narrows the full-width forms that Chinese and Japanese keyboards type.
fn fold(c: char) -> char {
    let narrow = match c {
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - 0xfee0) as u8),
        _ => c,
    };
    narrow.to_ascii_lowercase()
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || c.is_ascii_punctuation() || "、。→–—“”‘’\u{feff}\u{200b}".contains(c)
}

/// Yields each move of a text with the index of its first character.
struct Scanner {
    chars: Vec<char>,
    next: usize,
}

impl Scanner {
    fn new(text: &str) -> Scanner {
        Scanner { chars: text.chars().collect(), next: 0 }
    }

    fn peek(&self, at: usize) -> Option<char> {
        self.chars.get(at).copied().map(fold)
    }

    /// The first index, from `at` on, of a character that is not `wanted`.
    fn past(&self, mut at: usize, wanted: impl Fn(char) -> bool) -> usize {
        while self.peek(at).is_some_and(&wanted) {
            at += 1;
        }
        at
    }

    /// Passes over separators and move numbers, such as `12.` and `3)`.
    fn skip_to_move(&mut self) {
        loop {
            self.next = self.past(self.next, is_separator);
            let after_digits = self.past(self.next, |c| c.is_ascii_digit());
            if !matches!(self.peek(after_digits), Some('.' | ')' | ':' | '、')) {
                return;
            }
            self.next = after_digits;
        }
    }

    fn read_move(&mut self, start: usize, first: char) -> Result<Move, NotationError> {
        if "pass".chars().zip(start..).all(|(letter, at)| self.peek(at) == Some(letter)) {
            self.next = start + "pass".len();
            return Ok(Move::Pass);
        }
        let quote = |end: usize| quoted(&String::from_iter(&self.chars[start..end]));
        let end = self.past(start + 1, |c| c.is_ascii_digit());
        if !first.is_ascii_lowercase() || end == start + 1 {
            self.next = self.past(start, |c| !is_separator(c));
            return Err(NotationError::Unreadable { text: quote(self.next), at: start + 1 });
        }
        self.next = end;
        let number: String = (start + 1..end).filter_map(|at| self.peek(at)).collect();
        let row = number.parse::<usize>().ok().and_then(|row| row.checked_sub(1));
        row.and_then(|row| Point::new(first as usize - 'a' as usize, row))
            .map(Move::Place)
            .ok_or_else(|| NotationError::NoSuchRow { text: quote(end), at: start + 1 })
    }
}

impl Iterator for Scanner {
    type Item = Result<(Move, usize), NotationError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.skip_to_move();
        let start = self.next;
        let first = self.peek(start)?;
        Some(self.read_move(start, first).map(|turn| (turn, start)))
    }
}
