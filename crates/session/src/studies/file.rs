//! One study's place in a storage, and what has yet to be written there.
//!
//! A small study is written whole at each change. A large one adds a line to its log, and is written
//! whole only at a checkpoint: once it has been left alone for a while.

use std::time::Duration;

use super::format::{self, Loaded};
use super::names::Taken;
use crate::storage::{Stamp, Storage, StorageError, StoredStudy, StudyWrite};

/// In bytes of SGF.
const LARGEST_SMALL: usize = 64 << 10;
/// How long a checkpoint waits, for each megabyte that it writes and one more.
const QUIET: Duration = Duration::from_secs(4);
const RETRY: Duration = Duration::from_secs(5);

#[derive(Debug, Default)]
pub(super) struct StudyFile {
    /// That of the stored study, if it may be replaced. Otherwise a free name is looked for.
    pub(super) stamp: Option<Stamp>,
    /// The length of the SGF.
    bytes: usize,
    /// The length of the log.
    logged: usize,
    /// What is to be added to the log. Without it, the next write is of the whole.
    backlog: Option<String>,
    /// Whether the storage lacks a change, and whether its SGF does.
    is_unsaved: bool,
    is_behind: bool,
    pub(super) trouble: Option<StorageError>,
    /// When to write next. It is set anew after each change.
    due: Option<Duration>,
}

impl StudyFile {
    pub(super) fn unwritten() -> StudyFile {
        StudyFile { is_unsaved: true, is_behind: true, ..StudyFile::default() }
    }

    pub(super) fn of(stored: &StoredStudy, loaded: &Loaded) -> StudyFile {
        let heading =
            || if stored.log.is_empty() { format::log_heading(&stored.sgf) } else { String::new() };
        StudyFile {
            stamp: loaded.is_alone.then_some(stored.stamp),
            bytes: stored.sgf.len(),
            logged: stored.log.len(),
            backlog: loaded.takes_log.then(heading),
            is_behind: loaded.takes_log && !stored.log.is_empty(),
            ..StudyFile::default()
        }
    }

    pub(super) fn is_small(&self) -> bool {
        self.bytes <= LARGEST_SMALL
    }

    pub(super) fn is_unsaved(&self) -> bool {
        self.is_unsaved
    }

    pub(super) fn is_behind(&self) -> bool {
        self.is_behind
    }

    /// Notes a change, with its line for the log if it has one.
    pub(super) fn note(&mut self, line: Option<String>) {
        let has_room = !self.is_small() && self.logged < self.bytes;
        let backlog = self.backlog.take().filter(|_| has_room);
        self.backlog = backlog.zip(line).map(|(backlog, line)| backlog + &line);
        (self.is_unsaved, self.is_behind) = (true, true);
        self.due = self.due.filter(|_| self.trouble.is_some());
    }

    /// Whether to write at once. A large study that was refused whole waits for its retry.
    pub(super) fn is_urgent(&self) -> bool {
        self.is_unsaved && (self.trouble.is_none() || self.is_small() || self.backlog.is_some())
    }

    /// When to write next, unless nothing is left to write.
    pub(super) fn due(&mut self, now: Duration) -> Option<Duration> {
        let quiet = QUIET * (1 + (self.bytes >> 20) as u32);
        let wait = if self.is_unsaved && self.is_small() { RETRY } else { quiet };
        self.is_behind.then(|| *self.due.get_or_insert(now + wait))
    }

    /// Writes what the storage lacks, and at a checkpoint the whole. If the stored study is no longer
    /// as it was left, as after an edit by hand, this one goes on under a name that is not `taken`.
    pub(super) fn save(
        &mut self,
        storage: &dyn Storage,
        name: &mut String,
        sgf: impl FnOnce() -> String,
        taken: impl FnOnce() -> Taken,
        is_checkpoint: bool,
    ) {
        self.due = None;
        let mut result = self.append(storage, name);
        if result.is_ok() && (self.is_unsaved || (is_checkpoint && self.is_behind)) {
            result = self.write_whole(storage, name, &sgf(), taken);
        }
        // A checkpoint that fails loses nothing.
        self.trouble = result.err().filter(|_| self.is_unsaved);
    }

    fn append(&mut self, storage: &dyn Storage, name: &str) -> Result<(), StorageError> {
        let Some(backlog) = &mut self.backlog else { return Ok(()) };
        if self.is_unsaved && self.stamp.is_some() {
            let write = StudyWrite::Append(backlog);
            self.stamp = storage.studies().write(name, write, self.stamp, storage.now())?;
            if self.stamp.is_some() {
                self.logged += std::mem::take(backlog).len();
                self.is_unsaved = false;
            }
        }
        Ok(())
    }

    fn write_whole(
        &mut self,
        storage: &dyn Storage,
        name: &mut String,
        sgf: &str,
        taken: impl FnOnce() -> Taken,
    ) -> Result<(), StorageError> {
        self.bytes = sgf.len();
        let write = |name: &str, previous| {
            storage.studies().write(name, StudyWrite::Whole(sgf), previous, storage.now())
        };
        if self.stamp.is_some() {
            self.stamp = write(name, self.stamp)?;
        }
        if self.stamp.is_none() {
            self.is_unsaved = true;
            let mut taken = taken();
            while self.stamp.is_none() {
                *name = taken.claim(name);
                self.stamp = write(name, None)?;
            }
        }
        let backlog = Some(format::log_heading(sgf.as_bytes()));
        *self = StudyFile { stamp: self.stamp, bytes: self.bytes, backlog, ..StudyFile::default() };
        Ok(())
    }
}
