//! The tables, and the way from each format to the next.

use std::time::Duration;

use narabe_rules::phrase;
use rusqlite::{Connection, Transaction, TransactionBehavior};

use crate::{Error, Result};

/// `nrab`, in the file's header.
const APPLICATION: i32 = 0x6e72_6162;
/// How long a writer waits for another.
pub(crate) const PATIENCE: Duration = Duration::from_secs(120);

/// Each step makes the next format from the one before it. A released step never changes.
pub(crate) const MIGRATIONS: &[&str] = &[include_str!("format-1.sql")];

/// Sets up a connection, and brings its file to the present format.
pub(crate) fn prepare(connection: &mut Connection) -> Result<()> {
    connection.busy_timeout(PATIENCE)?;
    connection.set_prepared_statement_cache_capacity(32);
    migrate(connection, MIGRATIONS)?;
    // With a write-ahead log, a power cut can lose the last transaction but breaks nothing.
    let journal: String = connection.pragma_query_value(None, "journal_mode", |row| row.get(0))?;
    connection.pragma_update(
        None,
        "synchronous",
        if journal == "wal" { "NORMAL" } else { "FULL" },
    )?;
    Ok(connection
        .execute_batch("PRAGMA cache_size = -48000; PRAGMA journal_size_limit = 4000000;")?)
}

pub(crate) fn migrate(connection: &mut Connection, steps: &[&str]) -> Result<()> {
    let found = format(connection, steps.len())?;
    if found == steps.len() {
        return Ok(());
    } else if found == 0 {
        connection.execute_batch("PRAGMA page_size = 4096; PRAGMA auto_vacuum = INCREMENTAL;")?;
        // This fails at once if another copy is making the same file. That copy then sets it.
        let _ = connection.execute_batch("PRAGMA journal_mode = WAL");
    }
    let transaction = write(connection)?;
    for step in &steps[format(&transaction, steps.len())?..] {
        transaction.execute_batch(step)?;
    }
    transaction.pragma_update(None, "application_id", APPLICATION)?;
    transaction.pragma_update(None, "user_version", steps.len() as i64)?;
    Ok(transaction.commit()?)
}

/// The file's format, which is 0 for an empty one.
fn format(connection: &Connection, latest: usize) -> Result<usize> {
    let (application, found, tables): (i32, u32, u32) = connection.query_one(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
         FROM pragma_application_id, pragma_user_version",
        [],
        |row| row.try_into(),
    )?;
    let found = found as usize;
    if application != APPLICATION && (application, found, tables) != (0, 0, 0) {
        Err(Error::foreign())
    } else if found > latest {
        Err(Error(phrase!(
            "database.newer",
            "the database has format {found}, and this narabe reads {latest}: use a newer one",
            found,
            latest
        )))
    } else {
        Ok(found)
    }
}

/// Begins a transaction that writes.
pub(crate) fn write(connection: &Connection) -> Result<Transaction<'_>> {
    Ok(Transaction::new_unchecked(connection, TransactionBehavior::Immediate)?)
}
