//! A saved game: a table's record, with its date, its series and the time used since its last step.

use std::time::{Duration, SystemTime};

use narabe_players::Tally;
use narabe_records::{ReadOptions, Record, read};
use narabe_rules::phrase;

use super::{Storage, StorageError};
use crate::table::{Table, read_times, write_times};

const DATE: &str = "DT";
/// The host's wins, losses and draws in the games that this one is a rematch of.
const EARLIER: &str = "NE";
/// The host's and the guest's time left when the game was left, in milliseconds.
const LEFT: &str = "NL";

/// A game that was read back.
#[derive(Debug)]
pub struct SavedGame {
    /// The game, as it was left.
    pub table: Table,
    /// The name that its storage knows it by. A game from anywhere else has none.
    pub name: Option<String>,
    pub(crate) earlier: Option<Tally>,
    date: Option<String>,
    /// All of its file, in UTF-8.
    pub(crate) sgf: String,
    /// Its bytes, unless they hold something that saving the game again would lose.
    replaceable: Option<Vec<u8>>,
}

impl SavedGame {
    /// Reads a game that narabe saved. `location` is for the error.
    pub fn read(bytes: Vec<u8>, location: &str) -> Result<SavedGame, StorageError> {
        let (mut game, record) =
            SavedGame::parse(&bytes).map_err(|it| SavedGame::damage(location, &it))?;
        game.sgf = str::from_utf8(&bytes).map_or_else(|_| record.to_sgf(), str::to_owned);
        game.replaceable = game.holds_all_of(record).then_some(bytes);
        Ok(game)
    }

    /// Reads only the table, which is quicker. An error is the cause of the [damage](SavedGame::damage).
    pub fn read_table(bytes: &[u8]) -> Result<Table, String> {
        Ok(SavedGame::parse(bytes)?.0.table)
    }

    /// All of its file.
    pub fn sgf(&self) -> &str {
        &self.sgf
    }

    /// The error for a game that cannot be used, with the cause in English.
    pub fn damage(location: &str, words: &str) -> StorageError {
        StorageError(phrase!("storage.damaged", "cannot use {location}: {words}", location, words))
    }

    fn parse(bytes: &[u8]) -> Result<(SavedGame, Record), String> {
        let record = read(bytes, &ReadOptions::default()).and_then(|all| all.into_first());
        let record = record.map_err(|error| error.to_string())?;
        let mut table = Table::from_record(&record)?;
        if let Some(times) = record.info(LEFT) {
            table.wind_clocks_down(read_times(LEFT, times)?);
        }
        let earlier = record.info(EARLIER).and_then(read_tally);
        let date = record.info(DATE).map(str::to_owned);
        Ok((
            SavedGame { table, name: None, earlier, date, sgf: String::new(), replaceable: None },
            record,
        ))
    }

    /// Whether the record has nothing of a person's own in it, such as a comment or a variation.
    fn holds_all_of(&self, mut record: Record) -> bool {
        for name in [DATE, EARLIER, LEFT] {
            record.set_info(name, "");
        }
        record.to_sgf() == self.table.to_record().to_sgf()
    }
}

fn read_tally(text: &str) -> Option<Tally> {
    let mut counts = text.split_whitespace().map(|word| word.parse::<u32>().ok().map(u64::from));
    Some(Tally { wins: counts.next()??, losses: counts.next()??, draws: counts.next()?? })
}

/// One game's place in a storage.
///
/// It is replaced only if it still holds what was last written here. If another running copy has
/// played on in it, or a person has annotated it or made it read-only, the game goes on under a
/// new name.
#[derive(Clone, Debug)]
pub(crate) struct GameFile {
    name: String,
    /// The day the game began, as SGF writes it.
    date: String,
    /// Whether the game is in the storage under this name, at some stage.
    exists: bool,
    /// What is there, if it may be replaced.
    written: Option<Vec<u8>>,
}

impl GameFile {
    /// A place that is not taken yet.
    pub(crate) fn new(now: Duration) -> GameFile {
        GameFile {
            name: fresh_name(now),
            date: timestamp(now)[..10].to_owned(),
            exists: false,
            written: None,
        }
    }

    /// The place of a saved game. One from outside the storage gets a new one.
    pub(crate) fn of_saved(saved: &SavedGame, now: Duration) -> GameFile {
        let new = GameFile::new(now);
        let date = saved.date.clone().unwrap_or(new.date.clone());
        match saved.name.clone() {
            Some(name) => GameFile { name, date, exists: true, written: saved.replaceable.clone() },
            None => GameFile { date, ..new },
        }
    }

    /// Takes a name that [`new`](GameFile::new) gave before, if this is one.
    pub(crate) fn rename(&mut self, name: &str) {
        let is_plain =
            |byte: u8| byte.is_ascii_digit() || byte.is_ascii_lowercase() || byte == b'-';
        if !self.exists && name.len() == self.name.len() && name.bytes().all(is_plain) {
            name.clone_into(&mut self.name);
        }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn exists(&self) -> bool {
        self.exists
    }

    pub(crate) fn sgf(&self, table: &Table, earlier: Tally) -> String {
        let mut record = table.to_record();
        record.set_info(DATE, self.date.as_str());
        if earlier.games() > 0 {
            record.set_info(
                EARLIER,
                format!("{} {} {}", earlier.wins, earlier.losses, earlier.draws),
            );
        }
        if table.setup().clock.is_some() && table.result().is_none() {
            record.set_info(LEFT, write_times(table.clocks()));
        }
        record.to_sgf()
    }

    pub(crate) fn save(&mut self, storage: &dyn Storage, sgf: &str) -> Result<(), StorageError> {
        let mut name = self.name.clone();
        let mut previous = self.written.as_deref();
        while !storage.write_game(&name, sgf, previous)? {
            name = fresh_name(storage.now());
            previous = None;
        }
        self.name = name;
        self.exists = true;
        self.written = Some(sgf.into());
        Ok(())
    }
}

/// `2026-03-01-184502-k3x9ab`: the time in UTC, and letters that no other copy will draw.
fn fresh_name(now: Duration) -> String {
    let stamp = timestamp(now).replace('T', "-").replace([':', 'Z'], "");
    format!("{stamp}-{}", String::from_iter((0..6).map(|_| fastrand::digit(36))))
}

/// `2026-03-01T18:45:02Z`.
pub(crate) fn timestamp(now: Duration) -> String {
    humantime::format_rfc3339_seconds(SystemTime::UNIX_EPOCH + now).to_string()
}
