//! A write-behind cache of the browser's database: a session cannot wait for IndexedDB.

use std::mem;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use narabe_session::{
    GameList, GameQuery, Journal, MemoryStorage, SavedGame, Storage, StorageError, StudyStorage,
};
use narabe_study::puzzles::lines::Kind;
use serde::Serialize;

use crate::studies::BrowserStudies;
use crate::timer;

#[derive(Default)]
pub(crate) struct BrowserStorage {
    pub(crate) memory: MemoryStorage,
    pub(crate) studies: BrowserStudies,
    changes: Mutex<Vec<Change>>,
}

/// What the database has yet to be told. Times are in milliseconds since 1970.
#[derive(Serialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub(crate) enum Change {
    Write { name: String, sgf: String, modified: u64, previous: Option<String> },
    Delete { name: String },
    Append { kind: &'static str, text: String },
    Replace { kind: &'static str, text: String },
}

impl BrowserStorage {
    pub(crate) fn take_changes(&self) -> Vec<Change> {
        mem::take(&mut self.changes())
    }

    fn changes(&self) -> MutexGuard<'_, Vec<Change>> {
        self.changes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Storage for BrowserStorage {
    fn now(&self) -> Duration {
        timer::since_1970()
    }

    fn read_game(&self, name: &str) -> Result<Option<SavedGame>, StorageError> {
        self.memory.read_game(name)
    }

    fn write_game(
        &self,
        name: &str,
        sgf: &str,
        previous: Option<&[u8]>,
    ) -> Result<bool, StorageError> {
        let now = self.now();
        self.memory.set_time(now);
        let is_written = self.memory.write_game(name, sgf, previous)?;
        if is_written {
            self.changes().push(Change::Write {
                name: name.to_owned(),
                sgf: sgf.to_owned(),
                modified: now.as_millis() as u64,
                previous: previous.map(|bytes| String::from_utf8_lossy(bytes).into_owned()),
            });
        }
        Ok(is_written)
    }

    /// A game is backdated straight after it is written.
    fn backdate_game(&self, name: &str, time: Duration) {
        self.memory.backdate_game(name, time);
        if let Some(Change::Write { name: written, modified, .. }) = self.changes().last_mut()
            && written == name
        {
            *modified = time.as_millis() as u64;
        }
    }

    fn delete_game(&self, name: &str) -> Result<(), StorageError> {
        self.changes().push(Change::Delete { name: name.to_owned() });
        self.memory.delete_game(name)
    }

    fn list_games(&self, query: GameQuery) -> Result<GameList, StorageError> {
        self.memory.list_games(query)
    }

    fn studies(&self) -> &dyn StudyStorage {
        &self.studies
    }

    fn read_journal(&self, kind: Kind) -> Result<Journal, StorageError> {
        self.memory.read_journal(kind)
    }

    fn append_journal(&self, kind: Kind, text: &str) -> Result<(), StorageError> {
        self.changes().push(Change::Append { kind: kind.0, text: text.to_owned() });
        self.memory.append_journal(kind, text)
    }

    fn replace_journal(&self, kind: Kind, text: &str) -> Result<(), StorageError> {
        self.changes().push(Change::Replace { kind: kind.0, text: text.to_owned() });
        self.memory.replace_journal(kind, text)
    }
}
