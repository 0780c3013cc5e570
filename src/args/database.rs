//! The flags that name a database, and choose among its games.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, ensure};
use narabe_database::Database;
use narabe_rules::{Phrased, Side};
use narabe_session::StorageError;
use narabe_session::database::GameFilter;
use narabe_store::Store;

use super::side;
use crate::refusal::warn;

/// `--db`.
#[derive(clap::Args, Clone, Debug, Default)]
#[command(about = None, long_about = None)]
pub(crate) struct DatabaseArgs {
    /// Another database, which does not hold your saved games [default: the home folder's]
    #[arg(long, value_name = "FILE", global = true)]
    db: Option<PathBuf>,
}

impl DatabaseArgs {
    pub(crate) fn path(&self) -> anyhow::Result<PathBuf> {
        Ok(self.db.clone().map_or_else(|| Store::of_user().database_file(), Ok)?)
    }

    /// The database's name in a message.
    pub(crate) fn name(&self) -> String {
        self.path().unwrap_or_default().display().to_string()
    }

    /// The database, which is made if there is none.
    pub(crate) fn create(&self) -> anyhow::Result<Database> {
        self.database(true)
    }

    /// The database, to be read.
    pub(crate) fn open(&self) -> anyhow::Result<Database> {
        self.database(false)
    }

    fn database(&self, must_last: bool) -> anyhow::Result<Database> {
        let Some(path) = &self.db else {
            let store = Store::of_user();
            let mut database = home_database(&store, must_last).with_context(|| self.name())?;
            if let Err(cause) = database.follow(&store) {
                warn(format_args!("your latest games are not in the database: {cause}"));
            }
            return Ok(database);
        };
        ensure!(!path.is_dir(), "{}: this is a folder, not a database", self.name());
        if must_last || path.exists() {
            return database_at(path).with_context(|| self.name());
        }
        warn(format_args!("{}: there is no such database yet", self.name()));
        Ok(Database::in_memory()?)
    }
}

fn database_at(path: &Path) -> Result<Database, StorageError> {
    let failed = |cause: io::Error| StorageError(cause.phrase());
    // SQLite takes a name such as `:memory:` or `file:x` for no file.
    let path = std::path::absolute(path).map_err(failed)?;
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(failed)?;
    Ok(Database::open(&path)?)
}

/// The home folder's database. Unless it must last, no file is made that would stay empty, and
/// one that cannot be made is done without.
pub(crate) fn home_database(store: &Store, must_last: bool) -> Result<Database, StorageError> {
    let path = store.database_file();
    if must_last || path.as_ref().is_ok_and(|path| path.exists()) {
        return database_at(&path?);
    }
    let has_games = store.games_folder().is_ok_and(|folder| folder.exists());
    let made = path.ok().filter(|_| has_games).and_then(|path| database_at(&path).ok());
    Ok(made.map_or_else(Database::in_memory, Ok)?)
}

/// `--player`, `--color` and `--since`.
#[derive(clap::Args, Clone, Debug, Default)]
#[command(about = None, long_about = None)]
pub(crate) struct FilterArgs {
    /// Only this player's games: the name in any case and without accents, or words of it that fit nobody else
    #[arg(long, value_name = "NAME", help_heading = "Filter", value_parser = name)]
    player: Option<String>,

    /// Only those in which the player had this colour
    #[arg(long, value_name = "black|white", requires = "player", help_heading = "Filter")]
    #[arg(value_parser = side, alias = "colour")]
    color: Option<Side>,

    /// Only games dated this year or later
    #[arg(long, value_name = "YEAR", help_heading = "Filter", allow_negative_numbers = true)]
    #[arg(value_parser = year)]
    since: Option<u16>,
}

fn name(text: &str) -> Result<String, &'static str> {
    Some(text.trim().to_owned()).filter(|name| !name.is_empty()).ok_or("give a player's name")
}

fn year(text: &str) -> Result<u16, &'static str> {
    let year = text.trim().parse().ok().filter(|year| (1000..=9999).contains(year));
    year.ok_or("give a year of four digits, such as 2019")
}

impl FilterArgs {
    pub(crate) fn filter(&self) -> GameFilter {
        GameFilter { player: self.player.clone(), color: self.color, since: self.since }
    }
}
