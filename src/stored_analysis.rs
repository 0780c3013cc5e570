//! The stored searches and proofs, as the commands use them. Trouble with them is only a warning.

use narabe_session::{read_analysis, store_analysis};
use narabe_store::Store;
use narabe_study::log::{AnalysisLog, Entry};

use crate::refusal::warn;

/// A log that cannot be read is empty. It cannot be added to either, and [`store`] then says why.
pub(crate) fn read() -> AnalysisLog {
    read_analysis(&Store::of_user()).unwrap_or_default()
}

pub(crate) fn store(entry: Option<Entry>) {
    if let Some(Err(error)) = entry.map(|entry| store_analysis(&Store::of_user(), &entry)) {
        warn(format_args!("{error}; this result is not stored"));
    }
}
