//! Saving the games of a flow, and keeping those that the storage refuses until it takes them.

use std::collections::VecDeque;
use std::mem;
use std::sync::Arc;
use std::time::Duration;

use crate::storage::{GameFile, Storage, StorageError};

/// How long after a refusal saving is tried again, if no move comes first.
const RETRY: Duration = Duration::from_secs(5);

pub(super) struct Saver {
    storage: Arc<dyn Storage>,
    pub(super) file: GameFile,
    /// The present game, if its last change is not saved.
    pending: Option<String>,
    /// Earlier games that are not saved, the oldest first.
    backlog: VecDeque<(GameFile, String)>,
    /// Why the last try failed, and when it was.
    refusal: Option<(StorageError, Duration)>,
}

impl Saver {
    pub(super) fn new(storage: Arc<dyn Storage>, file: GameFile) -> Saver {
        Saver { storage, file, pending: None, backlog: VecDeque::new(), refusal: None }
    }

    /// Saves the present game as this SGF.
    pub(super) fn save(&mut self, sgf: String, now: Duration) {
        self.pending = Some(sgf);
        self.retry(now);
    }

    /// Tries to save whatever is unsaved.
    pub(super) fn retry(&mut self, now: Duration) {
        self.refusal = self.write_all().err().map(|error| (error, now));
    }

    fn write_all(&mut self) -> Result<(), StorageError> {
        while let Some((file, sgf)) = self.backlog.front_mut() {
            file.save(&*self.storage, sgf)?;
            self.backlog.pop_front();
        }
        if let Some(sgf) = &self.pending {
            self.file.save(&*self.storage, sgf)?;
            self.pending = None;
        }
        Ok(())
    }

    /// Gives the next game a place of its own.
    pub(super) fn begin_next(&mut self) {
        let file = mem::replace(&mut self.file, GameFile::new(self.storage.now()));
        self.backlog.extend(self.pending.take().map(|sgf| (file, sgf)));
    }

    /// Forgets any unsaved change to the present game.
    pub(super) fn discard(&mut self) {
        self.pending = None;
        self.refusal.take_if(|_| self.backlog.is_empty());
    }

    pub(super) fn is_pending(&self) -> bool {
        self.pending.is_some()
    }

    pub(super) fn retry_at(&self) -> Option<Duration> {
        self.refusal.as_ref().map(|(_, when)| *when + RETRY)
    }

    pub(super) fn trouble(&self) -> Option<&StorageError> {
        self.refusal.as_ref().map(|(error, _)| error)
    }

    pub(super) fn unsaved(&self) -> impl Iterator<Item = &str> {
        self.backlog.iter().map(|(_, sgf)| sgf.as_str()).chain(self.pending.as_deref())
    }
}
