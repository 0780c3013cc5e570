//! Why the database cannot do what it was asked.

use narabe_records::{ReadError, ReplayError, WriteError};
use narabe_rules::{Phrase, Phrased, phrase};
use narabe_session::StorageError;
use rusqlite::ErrorCode;

/// Why the database cannot do what it was asked. It does not name the file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub(crate) Phrase);

impl Error {
    pub(crate) fn foreign() -> Error {
        Error(phrase!("database.foreign", "this is not a database of narabe's"))
    }

    pub(crate) fn damaged(cause: impl ToString) -> Error {
        let words = cause.to_string();
        Error(phrase!("database.damaged", "the database is damaged: {words}", words))
    }

    pub(crate) fn busy() -> Error {
        Error(phrase!(
            "database.busy",
            "another import is writing to the database: try again later"
        ))
    }
}

impl Phrased for Error {
    fn phrase(&self) -> Phrase {
        self.0.clone()
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Error {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => Error::foreign(),
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => Error::busy(),
            Some(ErrorCode::DiskFull) => {
                Error(phrase!("database.full", "there is no room for the database to grow"))
            }
            Some(ErrorCode::DatabaseCorrupt) | None => Error::damaged(error),
            Some(_) => Error(phrase!(
                "database.failed",
                "the database cannot be used: {words}",
                words = error.to_string()
            )),
        }
    }
}

/// The database reads and replays only records that it has taken in whole.
macro_rules! damage {
    ($($error:ty),*) => {$(
        impl From<$error> for Error {
            fn from(error: $error) -> Error {
                Error::damaged(error)
            }
        }
    )*};
}

damage!(postcard::Error, ReadError, ReplayError);

impl From<WriteError> for Error {
    fn from(error: WriteError) -> Error {
        Error(error.phrase())
    }
}

impl From<StorageError> for Error {
    fn from(error: StorageError) -> Error {
        Error(error.0)
    }
}

impl From<Error> for StorageError {
    fn from(error: Error) -> StorageError {
        StorageError(error.0)
    }
}
