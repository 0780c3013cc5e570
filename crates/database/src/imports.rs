//! The list of imports, and taking one out again.

use narabe_rules::{Variant, phrase};
use narabe_session::database::{Holdings, ImportEntry};

use crate::codes::read_variant;
use crate::games::SAVED;
use crate::{Database, Error, Result, book, index, players, schema};

impl Database {
    /// What the database holds.
    pub fn holdings(&self) -> Result<Holdings> {
        let reading = self.connection.unchecked_transaction()?;
        let mut select = reading.prepare(
            "SELECT id, name, is_finished, (SELECT count(*) FROM holdings WHERE import = imports.id),
                    (SELECT count(*) FROM libraries WHERE import = imports.id AND NOT is_game)
             FROM imports ORDER BY id",
        )?;
        let imports = select.query_map([], |row| {
            let (id, name, finished, games, libraries): (_, _, _, u32, u32) = row.try_into()?;
            Ok(ImportEntry { id, name, games: games.into(), libraries: libraries.into(), finished })
        })?;
        let saved = "SELECT count(*) FROM holdings WHERE import = ?";
        Ok(Holdings {
            games: self.variants()?.iter().map(|variant| variant.1).sum(),
            saved: reading.query_one(saved, [SAVED], |row| row.get::<_, u32>(0))?.into(),
            imports: imports.collect::<rusqlite::Result<_>>()?,
        })
    }

    /// The variants that have a game or a library, each with its number of games, the most first.
    pub fn variants(&self) -> Result<Vec<(Variant, u64)>> {
        let mut select = self.connection.prepare(
            "SELECT name, games FROM variants WHERE games > 0 OR id IN (SELECT variant FROM libraries)
             ORDER BY games DESC, id",
        )?;
        let rows = select.query_map([], |row| <(String, u32)>::try_from(row))?;
        rows.map(|row| {
            row.map_err(Error::from).and_then(|it| Ok((read_variant(&it.0)?, it.1.into())))
        })
        .collect()
    }

    /// Removes imports, all or none, and tells how many games have gone with them. A game that
    /// another import has too stays.
    pub fn remove(&mut self, imports: &[u32]) -> Result<u64> {
        let transaction = schema::write(&self.connection)?;
        let count = || Ok::<u64, Error>(self.variants()?.iter().map(|variant| variant.1).sum());
        let before = count()?;
        for &id in imports {
            if transaction.execute("DELETE FROM imports WHERE id = ?", [id])? == 0 {
                return Err(Error(phrase!("database.no-import", "there is no import {id}", id)));
            }
            transaction.execute("DELETE FROM holdings WHERE import = ?", [id])?;
            transaction.execute("DELETE FROM libraries WHERE import = ?", [id])?;
            book::remove(&transaction, id)?;
        }
        players::sweep(&transaction)?;
        index::renew_stale_runs(&transaction)?;
        let removed = before - count()?;
        // Each step gives one free page back to the disk.
        transaction
            .prepare("PRAGMA incremental_vacuum")?
            .query_map([], |_| Ok(()))?
            .try_for_each(|it| it)?;
        transaction.commit()?;
        Ok(removed)
    }
}
