//! Players, who are one person however their name is spaced or capitalised.

use narabe_records::{NameFit, NameQuery, searchable};
use narabe_rules::{Phrase, phrase, quoted};
use rusqlite::{Connection, OptionalExtension};

use crate::{Database, Error, Result};

/// The id of a player whom the record does not name.
pub(crate) const UNKNOWN: u32 = 0;
/// The characters of a name that count.
const LONGEST_NAME: usize = 200;
/// How many names a refusal lists.
const NAMED: usize = 5;

pub(crate) struct Player {
    pub(crate) id: u32,
    pub(crate) name: String,
}

fn tidied(name: &str) -> String {
    Vec::from_iter(name.split_whitespace()).join(" ").chars().take(LONGEST_NAME).collect()
}

fn folded(name: &str) -> String {
    tidied(name).to_lowercase()
}

fn exactly(connection: &Connection, folded: &str) -> Result<Option<Player>> {
    let mut find = connection.prepare_cached("SELECT id, name FROM players WHERE folded = ?")?;
    let player = |row: &rusqlite::Row<'_>| Ok(Player { id: row.get(0)?, name: row.get(1)? });
    Ok(find.query_one([folded], player).optional()?)
}

/// A player's id, which is added if need be.
pub(crate) fn id_of(connection: &Connection, name: Option<&str>) -> Result<u32> {
    let Some(name) = name.filter(|name| !matches!(name.trim(), "" | "?" | "-")) else {
        return Ok(UNKNOWN);
    };
    if let Some(player) = exactly(connection, &folded(name))? {
        return Ok(player.id);
    }
    let mut add = connection.prepare_cached("INSERT INTO players (folded, name) VALUES (?, ?)")?;
    Ok(add.insert([folded(name), tidied(name)])? as u32)
}

/// The players whose names may hold these [`searchable`] letters. SQLite cannot take the accents
/// off, so all names beyond ASCII are among them.
fn candidates(connection: &Connection, letters: &str) -> Result<Vec<Player>> {
    let mut scan = connection.prepare(
        "SELECT id, name FROM players
         WHERE instr(folded, ?) OR length(folded) < octet_length(folded)",
    )?;
    let players =
        scan.query_map([letters], |row| Ok(Player { id: row.get(0)?, name: row.get(1)? }))?;
    Ok(players.collect::<rusqlite::Result<_>>()?)
}

/// The player of this name, or else the one who fits best, by whole words at the least.
pub(crate) fn find(connection: &Connection, name: &str) -> Result<Option<Player>> {
    if let Some(player) = exactly(connection, &folded(name))? {
        return Ok(Some(player));
    }
    let query = NameQuery::new(&tidied(name));
    let fitting = candidates(connection, query.clue())?.into_iter();
    let fitting = Vec::from_iter(fitting.filter_map(|it| Some((query.fit(&it.name)?, it))));
    let best = fitting.iter().map(|it| it.0).fold(NameFit::Words, NameFit::max);
    let mut found = Vec::from_iter(fitting.into_iter().filter(|it| it.0 == best).map(|it| it.1));
    if found.len() <= 1 {
        return Ok(found.pop());
    }
    Err(Error(phrase!(
        "database.several-players",
        "{name} fits several players, such as {some}: give the whole name",
        name = quoted(name),
        some = Phrase::all_of(found.iter().take(NAMED).map(|player| quoted(&player.name)))
    )))
}

/// Removes the players who have no game left.
pub(crate) fn sweep(connection: &Connection) -> Result<()> {
    Ok(connection.execute_batch(
        "DELETE FROM players WHERE id NOT IN (SELECT black FROM games UNION SELECT white FROM games)",
    )?)
}

impl Database {
    /// Up to so many names that hold this text, those that begin with it first.
    pub fn players(&self, text: &str, most: u32) -> Result<Vec<String>> {
        let text = searchable(&tidied(text));
        let rank = |Player { name, .. }| {
            let plain = searchable(&name);
            Some((plain.find(&text)? > 0, plain, name))
        };
        let mut ranked =
            Vec::from_iter(candidates(&self.connection, &text)?.into_iter().filter_map(rank));
        ranked.sort_unstable();
        Ok(ranked.into_iter().take(most as usize).map(|it| it.2).collect())
    }
}
