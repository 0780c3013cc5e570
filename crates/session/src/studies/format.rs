//! A stored study: ordinary SGF with three private properties, and a log with a change on each line.

use narabe_records::{Patch, ReadOptions, Record, read};
use narabe_rules::{Variant, phrase, quoted};
use serde::{Deserialize, Serialize};

use crate::storage::{SavedGame, StorageError, StoredStudy};

const VERSION: &str = "1";
const VERSION_PROPERTY: &str = "NU";
/// The rule that is played by, where that is only a guess.
const GUESS: &str = "NQ";
/// The last change's [`Receipt`].
const RECEIPT: &str = "NI";

/// Which change was made, by its page's ticket, and the trail to the node that it ended at.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Receipt {
    pub(crate) ticket: Option<u64>,
    pub(crate) trail: String,
}

#[derive(Serialize, Deserialize)]
struct Line {
    #[serde(flatten)]
    receipt: Receipt,
    steps: Patch,
}

pub(crate) fn sgf(record: &Record, last: Option<&Receipt>) -> String {
    let mut own = format!("{VERSION_PROPERTY}[{VERSION}]");
    if !record.rule_is_named() {
        own += &format!("{GUESS}[{}]", record.variant().rule().name());
    }
    if let Some(Receipt { ticket, trail }) = last {
        own += &format!("{RECEIPT}[{} {trail}]", ticket.unwrap_or(0));
    }
    let mut sgf = record.to_verbatim_sgf();
    sgf.insert_str(sgf.find("SZ[").expect("a record states its size"), &own);
    sgf
}

/// Takes out what a study's own file says of itself, when that is opened as any other record.
pub(crate) fn strip(record: &mut Record) {
    if record.info(VERSION_PROPERTY).is_some() {
        [VERSION_PROPERTY, GUESS, RECEIPT].into_iter().for_each(|name| record.set_info(name, ""));
    }
}

/// The first line of a log. It names the SGF that the log follows, by its FNV-1a hash.
pub(crate) fn log_heading(sgf: &[u8]) -> String {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("narabe study {VERSION} {:016x}\n", sgf.iter().fold(0xcbf2_9ce4_8422_2325, mix))
}

pub(crate) fn log_line(receipt: Receipt, steps: Patch) -> String {
    serde_json::to_string(&Line { receipt, steps }).expect("a change holds only what JSON can")
        + "\n"
}

/// A study with the changes of its log.
pub(crate) struct Loaded {
    pub(crate) record: Record,
    pub(crate) last: Option<Receipt>,
    /// Whether narabe wrote the SGF, and every line of the log was taken.
    pub(crate) takes_log: bool,
    /// Whether the file has no other game, which writing this one would lose.
    pub(crate) is_alone: bool,
}

pub(crate) fn load(name: &str, stored: &StoredStudy) -> Result<Loaded, StorageError> {
    let damage =
        |cause: narabe_records::ReadError| SavedGame::damage(&quoted(name), &cause.to_string());
    let games = read(&stored.sgf, &ReadOptions::verbatim()).map_err(damage)?;
    let is_alone = games.games.len() == 1;
    let mut record = games.into_first().map_err(damage)?;
    match record.info(VERSION_PROPERTY) {
        Some(VERSION) => {}
        Some(version) => {
            return Err(StorageError(phrase!(
                "study.version",
                "the study {name} has format {version}, and this narabe reads {known}",
                name = quoted(name),
                version = quoted(version),
                known = VERSION
            )));
        }
        None => {
            record.relax_rule();
            return Ok(Loaded { record, last: None, takes_log: false, is_alone });
        }
    }
    if let Some(guess) = record.info(GUESS).and_then(|rule| rule.parse::<Variant>().ok()) {
        // A guess that does not suit the board gives way to the reader's.
        let _ = record.set_rule(guess.rule(), false);
    }
    let mut last = record.info(RECEIPT).and_then(|text| {
        let (ticket, trail) = text.split_once(' ')?;
        let is_plain = |c: char| c.is_ascii_alphanumeric() || " /-".contains(c);
        trail
            .chars()
            .all(is_plain)
            .then(|| Receipt { ticket: ticket.parse().ok(), trail: trail.into() })
    });
    strip(&mut record);
    let mut take = |line: &str| {
        let line = line.strip_suffix('\n').and_then(|it| serde_json::from_str::<Line>(it).ok());
        line.is_some_and(|Line { receipt, steps }| {
            last = Some(receipt);
            record.apply(&steps)
        })
    };
    // A log with another heading was left by a write of the whole, which holds its changes.
    let takes_log = stored.log.is_empty()
        || (stored.log.strip_prefix(&log_heading(&stored.sgf)))
            .is_some_and(|lines| lines.split_inclusive('\n').all(&mut take));
    Ok(Loaded { record, last, takes_log, is_alone })
}
