//! The browser's studies: a write-behind cache, which takes in a study's text only when it is wanted.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use narabe_rules::{phrase, quoted};
use narabe_session::{ListedStudy, Stamp, StorageError, StoredStudy, StudyStorage, StudyWrite};
use serde::Serialize;

#[derive(Default)]
pub(crate) struct BrowserStudies(Mutex<Cache>);

#[derive(Default)]
pub(crate) struct Cache {
    /// Each study, with its SGF and its log once they are loaded.
    studies: BTreeMap<String, (ListedStudy, Option<(String, String)>)>,
    changes: Vec<StudyChange>,
    /// The studies that could not be read, since they are not loaded.
    pub(crate) wanted: BTreeSet<String>,
    /// The studies with a change that the database has refused.
    pub(crate) refused: Vec<String>,
}

/// What the database has yet to be told. Times are in milliseconds since 1970.
#[derive(Serialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub(crate) enum StudyChange {
    Write {
        name: String,
        text: String,
        is_whole: bool,
        bytes: u64,
        modified: u64,
        stamp: Stamp,
        previous: Option<Stamp>,
    },
    Rename {
        name: String,
        to: String,
    },
    Delete {
        name: String,
    },
}

impl BrowserStudies {
    pub(crate) fn cache(&self) -> MutexGuard<'_, Cache> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Cache {
    pub(crate) fn announce(&mut self, study: ListedStudy) {
        self.studies.insert(study.name.clone(), (study, None));
    }

    pub(crate) fn load(&mut self, name: &str, sgf: String, log: String) {
        if let Some((_, text)) = self.studies.get_mut(name) {
            text.get_or_insert((sgf, log));
        }
    }

    pub(crate) fn take_changes(&mut self) -> Vec<StudyChange> {
        mem::take(&mut self.changes)
    }
}

impl StudyStorage for BrowserStudies {
    fn list(&self) -> Result<Vec<ListedStudy>, StorageError> {
        Ok(self.cache().studies.values().map(|it| it.0.clone()).collect())
    }

    fn read(&self, name: &str) -> Result<Option<StoredStudy>, StorageError> {
        let mut cache = self.cache();
        match cache.studies.get(name) {
            None => Ok(None),
            Some((ListedStudy { stamp, .. }, Some((sgf, log)))) => {
                Ok(Some(StoredStudy { sgf: sgf.clone().into(), log: log.clone(), stamp: *stamp }))
            }
            Some(_) => {
                cache.wanted.insert(name.to_owned());
                let name = quoted(name);
                Err(StorageError(phrase!(
                    "study.not-loaded",
                    "the browser cannot read {name}",
                    name
                )))
            }
        }
    }

    fn write(
        &self,
        name: &str,
        write: StudyWrite<'_>,
        previous: Option<Stamp>,
        modified: Duration,
    ) -> Result<Option<Stamp>, StorageError> {
        let mut cache = self.cache();
        let earlier = cache.studies.get_mut(name);
        if earlier.as_ref().map(|it| it.0.stamp) != previous {
            return Ok(None);
        }
        let (sgf, log) = earlier.and_then(|it| it.1.take()).unwrap_or_default();
        let (text, is_whole, content) = match write {
            StudyWrite::Whole(text) => (text, true, (text.to_owned(), String::new())),
            StudyWrite::Append(text) => (text, false, (sgf, log + text)),
        };
        // It must fit one of JavaScript's numbers.
        let stamp = fastrand::u64(..1 << 53);
        let bytes = content.0.len() as u64;
        let study = ListedStudy { name: name.to_owned(), modified, bytes, stamp };
        cache.studies.insert(name.to_owned(), (study, Some(content)));
        cache.changes.push(StudyChange::Write {
            name: name.to_owned(),
            text: text.to_owned(),
            is_whole,
            bytes,
            modified: modified.as_millis() as u64,
            stamp,
            previous,
        });
        Ok(Some(stamp))
    }

    fn rename(&self, name: &str, new_name: &str) -> Result<bool, StorageError> {
        let mut cache = self.cache();
        let is_free = !cache.studies.contains_key(new_name);
        let Some(mut study) = is_free.then(|| cache.studies.remove(name)).flatten() else {
            return Ok(false);
        };
        new_name.clone_into(&mut study.0.name);
        cache.studies.insert(new_name.to_owned(), study);
        cache.changes.push(StudyChange::Rename { name: name.to_owned(), to: new_name.to_owned() });
        Ok(true)
    }

    fn delete(&self, name: &str) -> Result<(), StorageError> {
        let mut cache = self.cache();
        cache.studies.remove(name);
        cache.changes.push(StudyChange::Delete { name: name.to_owned() });
        Ok(())
    }

    fn delay(&self, name: &str) -> Option<StorageError> {
        let is_refused = self.cache().refused.iter().any(|it| it == name);
        let why = || phrase!("study.refused", "the browser's storage is full or blocked");
        is_refused.then(|| StorageError(why()))
    }
}
