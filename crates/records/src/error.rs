//! Why a file, or one game of it, cannot be read.

use std::{fmt, io};

use narabe_rules::{Phrase, Phrased, phrase};

use crate::limits;

/// Where in a file something is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// A line of a text file, from 1.
    Line(usize),
    /// A byte of a binary file, from 0.
    Byte(usize),
}

/// Why a file, or one game of it, cannot be read: `line 3: h8 is occupied`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    place: Option<Place>,
    cause: Phrase,
}

impl ReadError {
    pub(crate) fn new(cause: impl Phrased) -> ReadError {
        ReadError { place: None, cause: cause.phrase() }
    }

    pub(crate) fn at(place: Place, cause: impl Phrased) -> ReadError {
        ReadError { place: Some(place), cause: cause.phrase() }
    }

    pub(crate) fn on_line(line: usize, cause: impl Phrased) -> ReadError {
        ReadError::at(Place::Line(line), cause)
    }

    /// A failed read, which may carry the error of the archive that is being read.
    pub(crate) fn of_io(error: io::Error) -> ReadError {
        error.downcast().unwrap_or_else(ReadError::new)
    }

    /// The same without its place, for text that has only one line.
    pub(crate) fn unplaced(self) -> ReadError {
        ReadError { place: None, ..self }
    }

    /// Where the fault is, unless it is with the file as a whole.
    pub fn place(&self) -> Option<Place> {
        self.place
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.phrase().fmt(f)
    }
}

impl Phrased for ReadError {
    fn phrase(&self) -> Phrase {
        let cause = &self.cause;
        match self.place {
            Some(Place::Line(line)) => phrase!("read.on-line", "line {line}: {cause}", line, cause),
            Some(Place::Byte(byte)) => phrase!("read.at-byte", "byte {byte}: {cause}", byte, cause),
            None => phrase!("read.whole", "{cause}", cause),
        }
    }
}

impl std::error::Error for ReadError {}

pub(crate) fn long_line() -> Phrase {
    phrase!("limit.line", "past the limit of {most} bytes in a line", most = limits::LINE)
}

pub(crate) fn long_game() -> Phrase {
    phrase!(
        "limit.words",
        "past the limit of {most} moves and words in a game",
        most = limits::LINE
    )
}
