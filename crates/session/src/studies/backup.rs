//! Studies in a backup. Each is one SGF text, with the changes of its log in it.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::format::{self, Loaded};
use super::names::{self, Taken};
use crate::storage::{ListedStudy, Storage, StorageError, StoredStudy, StudyWrite};

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct PackedStudy {
    name: String,
    /// In milliseconds since 1970.
    modified: u64,
    sgf: String,
}

/// What a page kept of its one study, before studies had names.
#[derive(Deserialize)]
struct PageStudy {
    record: String,
}

fn load(name: &str, sgf: &str) -> Result<Loaded, StorageError> {
    format::load(name, &StoredStudy { sgf: sgf.into(), ..StoredStudy::default() })
}

impl PackedStudy {
    fn of(storage: &dyn Storage, listed: ListedStudy) -> Result<Option<PackedStudy>, StorageError> {
        let ListedStudy { name, modified, .. } = listed;
        let Some(stored) = storage.studies().read(&name)? else { return Ok(None) };
        let Loaded { record, last, .. } = format::load(&name, &stored)?;
        let as_it_is = String::from_utf8(stored.sgf).ok().filter(|_| stored.log.is_empty());
        let sgf = as_it_is.unwrap_or_else(|| format::sgf(&record, last.as_ref()));
        Ok(Some(PackedStudy { name, modified: modified.as_millis() as u64, sgf }))
    }

    /// The study that a page has added to a backup as its own, if it can be read.
    pub(crate) fn from_page(json: &str, now: Duration) -> Option<PackedStudy> {
        let PageStudy { record } = serde_json::from_str(json).ok()?;
        let Loaded { record, .. } = load("", &record).ok()?;
        let name = names::suggest(&record, None, now);
        Some(PackedStudy {
            name,
            modified: now.as_millis() as u64,
            sgf: format::sgf(&record, None),
        })
    }

    pub(crate) fn check(&self) -> Result<(), StorageError> {
        load(&self.name, &self.sgf).map(drop)
    }
}

/// All the studies, by name. `damage` is told of those that cannot be read.
pub(crate) fn pack(
    storage: &dyn Storage,
    damage: &mut Vec<StorageError>,
) -> Result<Vec<PackedStudy>, StorageError> {
    let mut list = storage.studies().list()?;
    list.sort_by(|a, b| a.name.cmp(&b.name));
    let packed = |listed| PackedStudy::of(storage, listed).map_err(|it| damage.push(it)).ok()?;
    Ok(list.into_iter().filter_map(packed).collect())
}

/// The studies that the storage lacks, under any name.
pub(crate) fn new_to(
    storage: &dyn Storage,
    mut studies: Vec<PackedStudy>,
) -> Result<Vec<PackedStudy>, StorageError> {
    let own = if studies.is_empty() { Vec::new() } else { storage.studies().list()? };
    for ListedStudy { name, .. } in own {
        let Some(stored) = storage.studies().read(&name)? else { continue };
        let loaded = format::load(&name, &stored).ok();
        let current = loaded.map(|it| format::sgf(&it.record, it.last.as_ref()));
        // An earlier stage of a study's own log is in it too.
        studies.retain(|it| it.sgf.as_bytes() != stored.sgf && Some(&it.sgf) != current.as_ref());
    }
    Ok(studies)
}

/// Adds studies. One whose name is taken gets a number.
pub(crate) fn unpack(storage: &dyn Storage, studies: &[PackedStudy]) -> Result<(), StorageError> {
    let mut taken = Taken::default();
    if !studies.is_empty() {
        storage.studies().list()?.iter().for_each(|study| taken.add(&study.name));
    }
    for PackedStudy { name, modified, sgf } in studies {
        let name = names::from_text(name).unwrap_or_else(|| "study".to_owned());
        let modified = Duration::from_millis(*modified).min(storage.now());
        let write =
            |name: &str| storage.studies().write(name, StudyWrite::Whole(sgf), None, modified);
        while write(&taken.claim(&name))?.is_none() {}
    }
    Ok(())
}
