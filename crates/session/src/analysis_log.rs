//! The journal of deep searches and proofs. Unlike the others it is bounded: the oldest give way.

use narabe_study::log::{AnalysisLog, Entry};
use narabe_study::puzzles::lines::Kind;

use crate::puzzles::journal;
use crate::{Storage, StorageError};

/// A journal past this many bytes is compacted to three quarters of them.
const LARGEST: usize = 4 << 20;

/// The searches and proofs in a storage, as they are now.
pub fn read_analysis(storage: &dyn Storage) -> Result<AnalysisLog, StorageError> {
    Ok(log_of(&journal::open(storage, Kind::ANALYSIS)?.text))
}

/// Stores a search or a proof, unless one as deep is there already.
pub fn store_analysis(storage: &dyn Storage, entry: &Entry) -> Result<(), StorageError> {
    let text = journal::open(storage, Kind::ANALYSIS)?.text;
    let log = log_of(&text);
    if !log.lacks(entry) {
        return Ok(());
    }
    let entry = entry.to_string();
    if text.len() + entry.len() < LARGEST {
        return journal::add(storage, Kind::ANALYSIS, &[entry]);
    }
    let kept = log.compacted(LARGEST / 4 * 3).join("\n");
    let heading = Kind::ANALYSIS.heading();
    storage.replace_journal(Kind::ANALYSIS, &format!("{heading}\n{kept}\n{entry}\n"))
}

fn log_of(text: &str) -> AnalysisLog {
    AnalysisLog::new(Kind::ANALYSIS.lines(text).filter_map(|(_, line)| line.ok()))
}
