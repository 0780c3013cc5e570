//! Why a file, or one game of it, cannot be read.

use std::fmt;

use narabe_rules::{Argument, Phrase, Phrased, ToArgument, phrase};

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
    cause: Argument,
}

impl ReadError {
    pub(crate) fn new(cause: impl ToArgument) -> ReadError {
        ReadError { place: None, cause: cause.to_argument() }
    }

    pub(crate) fn at(place: Place, cause: impl ToArgument) -> ReadError {
        ReadError { place: Some(place), cause: cause.to_argument() }
    }

    pub(crate) fn on_line(line: usize, cause: impl ToArgument) -> ReadError {
        ReadError::at(Place::Line(line), cause)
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

/// The cause for input past one of the [`limits`](crate::limits).
pub(crate) fn past_limit(limit: usize, what: &str) -> String {
    format!("past the limit of {limit} {what}")
}
