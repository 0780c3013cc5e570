//! Players, who are one person however their name is spaced or capitalised.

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

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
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

/// The player of this name, or else the only one whose name has all these words.
pub(crate) fn find(connection: &Connection, name: &str) -> Result<Option<Player>> {
    let wanted = folded(name);
    let exact = exactly(connection, &wanted)?;
    let Some(longest) = words(&wanted).max_by_key(|word| word.len()).filter(|_| exact.is_none())
    else {
        return Ok(exact);
    };
    let mut scan =
        connection.prepare("SELECT id, name, folded FROM players WHERE instr(folded, ?)")?;
    let mut rows = scan.query([longest])?;
    let mut found = Vec::new();
    while found.len() <= NAMED
        && let Some(row) = rows.next()?
    {
        let known: String = row.get(2)?;
        if words(&wanted).all(|word| words(&known).any(|it| it == word)) {
            found.push(Player { id: row.get(0)?, name: row.get(1)? });
        }
    }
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
        let mut scan = self.connection.prepare(
            "SELECT name FROM players WHERE instr(folded, ?1)
             ORDER BY instr(folded, ?1) > 1, folded LIMIT ?2",
        )?;
        let names = scan.query_map((folded(text), most), |row| row.get(0))?;
        Ok(names.collect::<rusqlite::Result<_>>()?)
    }
}
