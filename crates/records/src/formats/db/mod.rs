//! The position database of Yixin and Rapfi, `.db`: a set of positions with no order of moves.
//!
//! A record read from one starts as its main line, and [`unfold`](crate::Record::unfold) looks up
//! the moves of any other node.

mod entry;
mod positions;
mod stored;
mod unfold;
mod write;

use std::collections::BTreeMap;
use std::sync::Arc;

use encoding_rs::UTF_8;
use narabe_rules::{Rule, Size};

use self::entry::Entries;
use self::positions::Positions;
pub use self::stored::StoredPosition;
pub(crate) use self::unfold::Database;
pub(crate) use self::write::Builder;
use super::Sink;
use crate::memory::{OutOfMemory, ensure_room};
use crate::text::guess_encoding;
use crate::{Place, ReadError, ReadOptions};

/// The rules, by their number in a key.
const RULES: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];
/// The key of the entry that declares the encoding, and its text.
const CHARSET: ([u8; 3], &[u8]) = ([0; 3], b"charset=\"UTF-8\"");

/// There is no signature, but no other file starts with so many sound entries.
pub(super) fn is_one(head: &[u8], is_whole: bool) -> bool {
    let mut keys = 0;
    for entry in Entries::new(head) {
        match entry {
            Ok(_) => keys += 1,
            Err(_) => return !is_whole && keys >= 3,
        }
    }
    keys > 0
}

/// Each rule and board of the file is a game: the rule that is asked for first, then the largest.
pub(crate) fn read(
    bytes: Vec<u8>,
    options: &ReadOptions,
    sink: &mut Sink,
) -> Result<(), ReadError> {
    // The shortest entry has 7 bytes, and takes up to 24 in the index.
    ensure_room(4 * bytes.len()).map_err(ReadError::new)?;
    let mut sections = BTreeMap::<[u8; 3], Vec<u32>>::new();
    let mut is_utf8 = false;
    for entry in Entries::new(&bytes) {
        let entry = entry?;
        if entry.header == CHARSET.0 {
            is_utf8 |= entry.text().starts_with(CHARSET.1);
        } else {
            sections.entry(entry.header).or_default().push(entry.at as u32);
        }
    }
    let texts = Entries::new(&bytes).flatten().map(|entry| entry.text());
    let encoding =
        if is_utf8 { UTF_8 } else { guess_encoding(texts.flat_map(entry::pieces), None) };
    let mut sections = Vec::from_iter(sections);
    sections.sort_by_key(|([rule, ..], offsets)| {
        (options.rule != Some(RULES[usize::from(*rule)]), std::cmp::Reverse(offsets.len()))
    });
    let bytes = Arc::new(bytes);
    for ([rule, width, height], offsets) in sections {
        let place = Place::Byte(offsets[0] as usize);
        let start = Size::new(width.into(), height.into())
            .and_then(|size| options.start(size, Some(RULES[usize::from(rule)]), None));
        sink(start.map_err(|error| ReadError::at(place, error)).map(|record| {
            let size = record.variant().size();
            Database::open(record, Positions::new(size, Arc::clone(&bytes), encoding, &offsets))
        }))?;
    }
    Ok(())
}

/// Probes for memory ahead of each thousand positions, given how many there are so far.
fn probe(positions: usize) -> Result<(), OutOfMemory> {
    if positions % 1000 == 999 { ensure_room((16 << 20) + 64 * positions) } else { Ok(()) }
}
