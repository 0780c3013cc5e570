//! The flags that name a database, and choose among its games.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use narabe_database::Database;
use narabe_rules::Side;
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
        // SQLite takes a name such as `:memory:` or `file:x` for no file.
        let path = std::path::absolute(self.path()?).context("--db")?;
        ensure!(!path.is_dir(), "{}: this is a folder, not a database", self.name());
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
        }
        let database = Database::open(&path).with_context(|| self.name())?;
        Ok(self.with_saved_games(database))
    }

    /// The database, to be read. Where there is none, no file is made that would stay empty.
    pub(crate) fn open(&self) -> anyhow::Result<Database> {
        if self.path().is_ok_and(|path| path.exists()) {
            return self.create();
        } else if self.db.is_some() {
            warn(format_args!("{}: there is no such database yet", self.name()));
        } else if Store::of_user().games_folder().is_ok_and(|folder| folder.exists())
            && let Ok(database) = self.create()
        {
            return Ok(database);
        }
        Ok(self.with_saved_games(Database::in_memory()?))
    }

    fn with_saved_games(&self, mut database: Database) -> Database {
        let store = Store::of_user();
        if self.db.is_none()
            && store.games_folder().is_ok()
            && let Err(cause) = database.follow(&store)
        {
            warn(format_args!("{}: your latest games are not in it: {cause}", self.name()));
        }
        database
    }
}

/// `--player`, `--color` and `--since`.
#[derive(clap::Args, Clone, Debug, Default)]
#[command(about = None, long_about = None)]
pub(crate) struct FilterArgs {
    /// Only this player's games: the name in any case, or words of it that fit nobody else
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
