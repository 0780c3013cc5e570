//! The list of studies.

use narabe_records::searchable;
use narabe_rules::{phrase, quoted};
use serde::Serialize;

use super::hub::Hub;
use super::refusal::Refusal;
use crate::ListedStudy;

const PAGE: usize = 50;

/// One page of the studies, the latest first.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Studies {
    studies: Vec<StudyEntry>,
    /// How many match the search.
    found: usize,
    total: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct StudyEntry {
    name: String,
    /// In milliseconds since 1970.
    modified: u64,
}

/// The studies whose names have each word of `text`.
pub(super) fn list(hub: &Hub, text: &str, skip: usize) -> Result<Studies, Refusal> {
    let mut all = hub.shelf().list()?;
    let total = all.len();
    let text = searchable(text);
    let words = Vec::from_iter(text.split_whitespace().take(8));
    all.retain(|study| words.iter().all(|word| searchable(&study.name).contains(word)));
    let found = all.len();
    let entry = |ListedStudy { name, modified, .. }| StudyEntry {
        name,
        modified: modified.as_millis() as u64,
    };
    Ok(Studies {
        studies: all.into_iter().skip(skip).take(PAGE).map(entry).collect(),
        found,
        total,
    })
}

pub(super) fn missing(name: &str) -> Refusal {
    Refusal::missing(phrase!("missing.study", "there is no study {name}", name = quoted(name)))
}
