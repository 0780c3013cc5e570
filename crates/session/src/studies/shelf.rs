//! The studies that are open. They belong to no session: all pages that have one open share it.

use std::ops::{Index, IndexMut};
use std::sync::Arc;
use std::time::Duration;

use narabe_records::Record;
use narabe_rules::{Phrase, phrase, quoted};

use super::document::Document;
use super::file::StudyFile;
use super::format;
use super::names::{self, Taken};
use crate::storage::{ListedStudy, Storage, StorageError};

/// How many studies stay in memory when no page has them open, so that undo outlives a reload.
const LINGERING: usize = 2;

/// A page's hold on a document of the shelf.
#[derive(Clone)]
pub(crate) struct Handle(Arc<()>);

impl Handle {
    pub(crate) fn is(&self, other: &Handle) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// How many holds there are besides the shelf's own.
    pub(crate) fn holders(&self) -> usize {
        Arc::strong_count(&self.0) - 1
    }
}

pub(crate) struct Shelf {
    storage: Arc<dyn Storage>,
    /// The one that was opened last is last.
    open: Vec<(Handle, Document)>,
    alarm: Option<Duration>,
}

impl Index<&Handle> for Shelf {
    type Output = Document;

    fn index(&self, handle: &Handle) -> &Document {
        &self.open[self.place_of(handle)].1
    }
}

impl IndexMut<&Handle> for Shelf {
    fn index_mut(&mut self, handle: &Handle) -> &mut Document {
        let at = self.place_of(handle);
        &mut self.open[at].1
    }
}

impl Shelf {
    pub(crate) fn new(storage: Arc<dyn Storage>) -> Shelf {
        Shelf { storage, open: Vec::new(), alarm: None }
    }

    fn place_of(&self, handle: &Handle) -> usize {
        self.open.iter().position(|it| it.0.is(handle)).expect("a document stays while it is held")
    }

    fn place_named(&self, name: &str) -> Option<usize> {
        self.open.iter().position(|(_, it)| it.is_kept() && it.name == name)
    }

    /// A document that is not kept yet, named after its record or its file.
    pub(crate) fn draft(&self, record: Record, file: Option<&str>) -> Document {
        let name = names::suggest(&record, file, self.storage.now());
        Document::new(record, name)
    }

    /// Takes in a document. If it is kept, and the very same study is stored, that one is opened.
    pub(crate) fn add(&mut self, document: Document) -> Result<Handle, StorageError> {
        if let Some(name) = self.twin_of(&document)?
            && let Some(twin) = self.open(&name)?
        {
            return Ok(twin);
        }
        let handle = self.insert(document);
        self.save(&handle);
        Ok(handle)
    }

    pub(crate) fn insert(&mut self, document: Document) -> Handle {
        let handle = Handle(Arc::default());
        self.open.push((handle.clone(), document));
        handle
    }

    fn twin_of(&self, document: &Document) -> Result<Option<String>, StorageError> {
        let mut kin = if document.is_kept() { self.stored() } else { Vec::new() };
        kin.retain(|it| names::family(&it.name) == names::family(&document.name));
        let sgf = if kin.is_empty() { String::new() } else { document.sgf() };
        for ListedStudy { name, .. } in kin.into_iter().filter(|it| it.bytes == sgf.len() as u64) {
            let stored = self.storage.studies().read(&name)?;
            if stored.is_some_and(|it| it.log.is_empty() && it.sgf == sgf.as_bytes()) {
                return Ok(Some(name));
            }
        }
        Ok(None)
    }

    /// The study of this name, if there is one. It is read again if its file has changed.
    pub(crate) fn open(&mut self, name: &str) -> Result<Option<Handle>, StorageError> {
        let at = self.place_named(name);
        let is_current = |file: &StudyFile| {
            file.is_unsaved()
                || self.stored().iter().any(|it| it.name == name && Some(it.stamp) == file.stamp)
        };
        let read = if at.and_then(|at| self.open[at].1.file.as_ref()).is_some_and(is_current) {
            None
        } else {
            let Some(stored) = self.storage.studies().read(name)? else { return Ok(None) };
            let loaded = format::load(name, &stored)?;
            let file = StudyFile::of(&stored, &loaded);
            let mut document = Document::new(loaded.record, name.to_owned());
            document.file = Some(file);
            document.receipts.extend(loaded.last);
            Some(document)
        };
        let Some(at) = at else { return Ok(read.map(|document| self.insert(document))) };
        let (handle, document) = self.open.remove(at);
        self.open.push((handle.clone(), read.unwrap_or(document)));
        Ok(Some(handle))
    }

    /// A storage that cannot be listed has nothing, until a write says why.
    fn stored(&self) -> Vec<ListedStudy> {
        self.storage.studies().list().unwrap_or_default()
    }

    /// Every study, the latest first. Those that could not be saved yet are among them.
    pub(crate) fn list(&self) -> Result<Vec<ListedStudy>, StorageError> {
        let unsaved = self.unsaved().map(|document| ListedStudy {
            name: document.name.clone(),
            modified: self.storage.now(),
            bytes: 0,
            stamp: 0,
        });
        let mut list = Vec::from_iter(unsaved);
        let mut stored =
            if list.is_empty() { self.storage.studies().list()? } else { self.stored() };
        stored.retain(|study| list.iter().all(|it| it.name != study.name));
        list.extend(stored);
        list.sort_by(|a, b| (b.modified, &a.name).cmp(&(a.modified, &b.name)));
        Ok(list)
    }

    fn unsaved(&self) -> impl Iterator<Item = &Document> {
        let documents = self.open.iter().map(|it| &it.1);
        documents.filter(|it| it.file.as_ref().is_some_and(StudyFile::is_unsaved))
    }

    /// Why a document's last change has not lasted.
    pub(crate) fn trouble(&self, handle: &Handle) -> Option<StorageError> {
        let document = &self[handle];
        let own = document.file.as_ref()?.trouble.clone();
        own.or_else(|| self.storage.studies().delay(&document.name))
    }

    /// Saves a document's changes.
    pub(crate) fn save(&mut self, handle: &Handle) {
        if self[handle].file.as_ref().is_some_and(StudyFile::is_urgent) {
            self.write(self.place_of(handle), false);
        }
    }

    /// Brings a document's SGF up to date.
    pub(crate) fn checkpoint(&mut self, handle: &Handle) {
        self.write(self.place_of(handle), true);
    }

    fn write(&mut self, at: usize, is_checkpoint: bool) {
        // Without its file the document is not kept, so its own name does not count as taken.
        let Some(mut file) = self.open[at].1.file.take() else { return };
        let document = &self.open[at].1;
        let mut name = document.name.clone();
        file.save(&*self.storage, &mut name, || document.sgf(), || self.taken(), is_checkpoint);
        let document = &mut self.open[at].1;
        (document.name, document.file) = (name, Some(file));
    }

    fn taken(&self) -> Taken {
        let mut taken = Taken::default();
        self.stored().iter().for_each(|study| taken.add(&study.name));
        self.open.iter().filter(|it| it.1.is_kept()).for_each(|it| taken.add(&it.1.name));
        taken
    }

    /// A name as it was typed, if it can be one. A study may be given its `own` again.
    pub(crate) fn check_name(&self, typed: &str, own: Option<&str>) -> Result<String, Phrase> {
        let name = names::tidy(typed);
        if name.is_empty() || name.chars().count() > names::LONGEST {
            let most = names::LONGEST;
            return Err(phrase!("study.name-length", "a name has 1 to {most} characters", most));
        }
        let is_own = own.is_some_and(|own| own.to_lowercase() == name.to_lowercase());
        if !is_own && self.taken().has(&name) {
            let name = quoted(&name);
            return Err(phrase!("study.name-taken", "there is a study {name} already", name));
        }
        Ok(name)
    }

    /// Keeps a draft under a [checked](Shelf::check_name) name.
    pub(crate) fn name_draft(&mut self, handle: &Handle, name: String) {
        self[handle].name = name;
        self.save(handle);
    }

    /// Gives a study a [checked](Shelf::check_name) name, and tells whether there was such a study.
    pub(crate) fn rename(&mut self, name: &str, new_name: &str) -> Result<bool, StorageError> {
        let at = self.place_named(name);
        let file = at.and_then(|at| self.open[at].1.file.as_ref());
        let is_only_here = file.is_some_and(|file| file.is_unsaved() && file.stamp.is_none());
        let is_done =
            is_only_here || name == new_name || self.storage.studies().rename(name, new_name)?;
        if let Some(at) = at.filter(|_| is_done) {
            new_name.clone_into(&mut self.open[at].1.name);
        }
        Ok(is_done)
    }

    /// Deletes a study. A page that has it open gets an empty board.
    pub(crate) fn delete(&mut self, name: &str) -> Result<(), StorageError> {
        self.storage.studies().delete(name)?;
        if let Some(at) = self.place_named(name) {
            self.open[at].1 = self.draft(Record::new(self.open[at].1.record().variant()), None);
        }
        Ok(())
    }

    /// Makes the writes that are due, and closes what is saved and no longer wanted.
    pub(crate) fn tidy(&mut self, now: Duration) {
        let due = |document: &mut Document| document.file.as_mut()?.due(now);
        for at in 0..self.open.len() {
            if due(&mut self.open[at].1).is_some_and(|due| due <= now) {
                self.write(at, true);
            }
        }
        self.alarm = self.open.iter_mut().filter_map(|it| due(&mut it.1)).min();
        let mut lingering = 0;
        for at in (0..self.open.len()).rev() {
            let (handle, Document { file, .. }) = &self.open[at];
            if handle.holders() == 0 && !file.as_ref().is_some_and(StudyFile::is_behind) {
                lingering += usize::from(file.is_some());
                if file.is_none() || lingering > LINGERING {
                    self.open.remove(at);
                }
            }
        }
    }

    /// When [`tidy`](Shelf::tidy) has more to write.
    pub(crate) fn alarm(&self) -> Option<Duration> {
        self.alarm
    }

    /// Writes every study whole, as at the end of the program, and gives the SGF of those that
    /// cannot be saved.
    pub(crate) fn shut_down(&mut self) -> Vec<String> {
        (0..self.open.len()).for_each(|at| self.write(at, true));
        self.unsaved().map(Document::sgf).collect()
    }
}
