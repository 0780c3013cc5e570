//! Journals: a heading with the format's version, and then an entry a line.
//!
//! Lines are added at the end in one write, and nothing is ever rewritten. So any number of running
//! copies can share one, a crash costs at most its last line, and damage stays as it was found.

use narabe_rules::phrase;
use narabe_study::puzzles::lines::Kind;

use crate::storage::{Journal, SavedGame, Storage, StorageError};

/// Refuses a journal of another version, which is then neither read nor added to.
pub(crate) fn open(storage: &dyn Storage, kind: Kind) -> Result<Journal, StorageError> {
    let journal = storage.read_journal(kind)?;
    let unknown = kind.lines(&journal.text).find_map(|(_, line)| line.err());
    match unknown {
        Some(cause) => Err(SavedGame::damage(&journal.location, &cause)),
        None => Ok(journal),
    }
}

/// The entries that `read` takes. If it refuses any, `damage` is told of the first.
pub(crate) fn entries<T>(
    storage: &dyn Storage,
    kind: Kind,
    read: fn(&str) -> Result<T, String>,
    damage: &mut Vec<StorageError>,
) -> Vec<T> {
    let journal = open(storage, kind).unwrap_or_else(|error| {
        damage.push(error);
        Journal::default()
    });
    let mut entries = Vec::new();
    let mut first = None;
    let mut skipped = 0_usize;
    for (line, text) in kind.lines(&journal.text) {
        match text.and_then(read) {
            Ok(entry) => entries.push(entry),
            Err(cause) => {
                first.get_or_insert((line, cause));
                skipped += 1;
            }
        }
    }
    damage.extend(first.map(|(line, words)| {
        let location = &journal.location;
        StorageError(phrase!(
            "storage.skipped",
            "{location}: line {line}: {words} (lines skipped: {skipped})",
            location,
            line,
            words,
            skipped
        ))
    }));
    entries
}

/// Adds entries, after a heading if there is none yet.
pub(crate) fn add(
    storage: &dyn Storage,
    kind: Kind,
    entries: &[String],
) -> Result<(), StorageError> {
    let old = open(storage, kind)?.text;
    let mut text = String::new();
    if !old.is_empty() && !old.ends_with('\n') {
        text.push('\n');
    }
    let has_heading = old.lines().any(|line| kind.version_in(line.trim()).is_some());
    for line in (!has_heading).then(|| kind.heading()).iter().chain(entries) {
        text.extend([line, "\n"]);
    }
    storage.append_journal(kind, &text)
}
