//! Why a file, or one game of it, cannot be read.

use std::fmt;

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
    cause: String,
}

impl ReadError {
    pub(crate) fn new(cause: impl fmt::Display) -> ReadError {
        ReadError { place: None, cause: cause.to_string() }
    }

    pub(crate) fn at(place: Place, cause: impl fmt::Display) -> ReadError {
        ReadError { place: Some(place), cause: cause.to_string() }
    }

    pub(crate) fn on_line(line: usize, cause: impl fmt::Display) -> ReadError {
        ReadError::at(Place::Line(line), cause)
    }

    /// Where the fault is, unless it is with the file as a whole.
    pub fn place(&self) -> Option<Place> {
        self.place
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place {
            Some(Place::Line(line)) => write!(f, "line {line}: {}", self.cause),
            Some(Place::Byte(byte)) => write!(f, "byte {byte}: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

impl std::error::Error for ReadError {}

/// The cause for input past one of the [`limits`](crate::limits).
pub(crate) fn past_limit(limit: usize, what: &str) -> String {
    format!("past the limit of {limit} {what}")
}
