//! The person's own saved games, which are in the database without being imported.

use std::collections::HashMap;
use std::time::Duration;

use narabe_session::{GameQuery, ListedGame, Storage};
use rusqlite::Connection;

use crate::games::{self, NewGame, SAVED};
use crate::{Database, Error, Result, index, schema};

impl Database {
    /// Brings the saved games into line with a storage's: those that are new, longer or gone.
    ///
    /// While another copy imports, this waits for the next call, so that no query is held up.
    pub fn follow(&mut self, storage: &dyn Storage) -> Result<()> {
        let read = |name: &str| Some(storage.read_game(name).ok()??.sgf().to_owned());
        self.follow_list(&storage.list_games(GameQuery::ALL)?.games, read)
    }

    /// The same for a list of all saved games, whose SGF `read` gives by name.
    pub fn follow_list(
        &mut self,
        listed: &[ListedGame],
        read: impl Fn(&str) -> Option<String>,
    ) -> Result<()> {
        let (gone, new) = differences(&self.connection, listed)?;
        if gone.is_empty() && new.is_empty() {
            return Ok(());
        }
        self.connection.busy_timeout(Duration::from_millis(500))?;
        let transaction = schema::write(&self.connection);
        self.connection.busy_timeout(schema::PATIENCE)?;
        let transaction = match transaction {
            Err(error) if error == Error::busy() => return Ok(()),
            transaction => transaction?,
        };
        // Another copy may have done some of it meanwhile.
        let (gone, new) = differences(&transaction, listed)?;
        for name in gone {
            let release = "DELETE FROM holdings WHERE import = ? AND game = (SELECT game FROM saved WHERE name = ?)";
            transaction.execute(release, (SAVED, &name))?;
            transaction.execute("DELETE FROM saved WHERE name = ?", [name])?;
        }
        index::renew_stale_runs(&transaction)?;
        let mut positions = 0;
        for listed in new {
            let record = read(&listed.name).and_then(|sgf| games::parse(sgf.as_bytes()).ok());
            let mut id = None;
            if let Some(game) = record.and_then(|record| NewGame::of(record).ok()) {
                id = Some(games::keep(&transaction, SAVED, &game, &game.record.to_sgf())?.id);
                positions += game.positions;
            }
            let row = (&listed.name, stamp(listed), id);
            transaction.prepare_cached("INSERT INTO saved VALUES (?, ?, ?)")?.execute(row)?;
            if positions >= index::RUN {
                index::add_new_games(&transaction)?;
                positions = 0;
            }
        }
        index::add_new_games(&transaction)?;
        index::renew_stale_runs(&transaction)?;
        Ok(transaction.commit()?)
    }
}

fn stamp(game: &ListedGame) -> i64 {
    game.modified.as_nanos().try_into().unwrap_or(i64::MAX)
}

/// The games to take out, and those to put in. One that has changed is in both lists.
fn differences<'a>(
    connection: &Connection,
    listed: &'a [ListedGame],
) -> Result<(Vec<String>, Vec<&'a ListedGame>)> {
    // Of two files whose names differ only in the case of `.sgf`, a storage reads one.
    let mut unknown: HashMap<&str, &ListedGame> = listed.iter().map(|it| (&*it.name, it)).collect();
    let mut gone = Vec::new();
    let mut select = connection.prepare_cached("SELECT name, modified FROM saved")?;
    for row in select.query_map([], |row| <(String, i64)>::try_from(row))? {
        let (name, modified) = row?;
        if unknown.get(&*name).is_some_and(|game| stamp(game) == modified) {
            unknown.remove(&*name);
        } else {
            gone.push(name);
        }
    }
    let mut new = Vec::from_iter(unknown.into_values());
    new.sort_by_key(|game| (game.modified, &game.name));
    Ok((gone, new))
}
