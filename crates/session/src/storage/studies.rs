//! Where studies are kept: each is an SGF text under its name, and a log of the changes since.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::StorageError;

/// Changes whenever a stored study does, but not when it is renamed.
pub type Stamp = u64;

/// What is known of a study without reading it.
#[derive(Clone, Debug)]
pub struct ListedStudy {
    /// The name that a person gave it. It can hold any character.
    pub name: String,
    /// Since 1970.
    pub modified: Duration,
    /// The length of its SGF.
    pub bytes: u64,
    /// What a write has to name.
    pub stamp: Stamp,
}

/// A study as it was read.
#[derive(Clone, Debug, Default)]
pub struct StoredStudy {
    /// The record, when it was last written whole.
    pub sgf: Vec<u8>,
    /// All that has been appended since.
    pub log: String,
    /// What a write has to name.
    pub stamp: Stamp,
}

/// One write, which happens whole or not at all.
#[derive(Clone, Copy, Debug)]
pub enum StudyWrite<'a> {
    /// Replaces the SGF, and empties the log.
    Whole(&'a str),
    /// Adds to the log.
    Append(&'a str),
}

/// Studies by name. Other running copies may use it at the same time.
pub trait StudyStorage: Send + Sync {
    /// All of them, in any order.
    fn list(&self) -> Result<Vec<ListedStudy>, StorageError>;

    /// The study of this name, if there is one.
    fn read(&self, name: &str) -> Result<Option<StoredStudy>, StorageError>;

    /// Writes, if the study still has the stamp `previous`, which is `None` for a new one, and
    /// gives its new stamp. Otherwise it writes nothing: this is a compare-and-swap.
    fn write(
        &self,
        name: &str,
        write: StudyWrite<'_>,
        previous: Option<Stamp>,
        modified: Duration,
    ) -> Result<Option<Stamp>, StorageError>;

    /// Gives a study another name, unless it is missing or that name is taken.
    fn rename(&self, name: &str, new_name: &str) -> Result<bool, StorageError>;

    /// Removes a study. It is no error if there is none.
    fn delete(&self, name: &str) -> Result<(), StorageError>;

    /// Why a write that was accepted has not lasted yet, in a storage that writes behind.
    fn delay(&self, _name: &str) -> Option<StorageError> {
        None
    }
}

/// The studies of a [`MemoryStorage`](super::MemoryStorage).
#[derive(Debug, Default)]
pub(super) struct MemoryStudies(Mutex<BTreeMap<String, (StoredStudy, Duration)>>);

impl MemoryStudies {
    fn all(&self) -> MutexGuard<'_, BTreeMap<String, (StoredStudy, Duration)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl StudyStorage for MemoryStudies {
    fn list(&self) -> Result<Vec<ListedStudy>, StorageError> {
        let listed = |(name, (study, modified)): (&String, &(StoredStudy, Duration))| ListedStudy {
            name: name.clone(),
            modified: *modified,
            bytes: study.sgf.len() as u64,
            stamp: study.stamp,
        };
        Ok(self.all().iter().map(listed).collect())
    }

    fn read(&self, name: &str) -> Result<Option<StoredStudy>, StorageError> {
        Ok(self.all().get(name).map(|(study, _)| study.clone()))
    }

    fn write(
        &self,
        name: &str,
        write: StudyWrite<'_>,
        previous: Option<Stamp>,
        modified: Duration,
    ) -> Result<Option<Stamp>, StorageError> {
        let mut all = self.all();
        if all.get(name).map(|(study, _)| study.stamp) != previous {
            return Ok(None);
        }
        let (study, time) = all.entry(name.to_owned()).or_default();
        match write {
            StudyWrite::Whole(sgf) => (study.sgf, study.log) = (sgf.into(), String::new()),
            StudyWrite::Append(text) => study.log += text,
        }
        (study.stamp, *time) = (fastrand::u64(..), modified);
        Ok(Some(study.stamp))
    }

    fn rename(&self, name: &str, new_name: &str) -> Result<bool, StorageError> {
        let mut all = self.all();
        let moved = if all.contains_key(new_name) { None } else { all.remove(name) };
        Ok(moved.map(|study| all.insert(new_name.to_owned(), study)).is_some())
    }

    fn delete(&self, name: &str) -> Result<(), StorageError> {
        self.all().remove(name);
        Ok(())
    }
}
