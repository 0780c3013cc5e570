//! Games and libraries by position, in SQLite.
//!
//! This is an inner crate of `narabe`, and may change with any release. Programs should use `narabe`.
//!
//! Games and libraries are kept whole, and all else is derived from them: `index` finds the games
//! that pass through a position, and `book` holds what the libraries say of it. The crate touches
//! no file but its own, so it also runs in a browser.

mod book;
mod codes;
mod error;
mod explore;
mod export;
mod games;
mod import;
mod imports;
mod index;
mod libraries;
mod players;
mod saved;
mod schema;
mod tasks;
#[cfg(test)]
mod tests;

use std::path::Path;

use rusqlite::Connection;

pub use error::Error;
pub use export::{Exported, Selection};
pub use import::Importer;
pub use index::MOST_LISTED;

/// A result with this crate's error.
pub type Result<T> = std::result::Result<T, Error>;

/// An open database. Any number of running copies can read it while one writes.
#[derive(Debug)]
pub struct Database {
    connection: Connection,
}

impl Database {
    /// Opens the file, and makes it if there is none. A file of another kind is left as it is.
    pub fn open(path: &Path) -> Result<Database> {
        Database::over(Connection::open(path)?)
    }

    /// An empty database that lasts as long as it is held.
    pub fn in_memory() -> Result<Database> {
        Database::over(Connection::open_in_memory()?)
    }

    fn over(mut connection: Connection) -> Result<Database> {
        schema::prepare(&mut connection)?;
        Ok(Database { connection })
    }
}
