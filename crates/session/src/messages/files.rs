//! Files that a page sends and gets.

use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use narabe_records::picture::{self, Kind};
use narabe_records::{Format, NodeId, ReadError, ReadOptions, Record, read_each, write};
use narabe_rules::Side;
use serde::{Deserialize, Serialize};

use super::refusal::{Cause, Refusal};
use super::table_view::Outcome;

pub(super) const LARGEST_FILE: usize = 48 << 20;
const MOST_GAMES: usize = 250_000;
const PAGE: usize = 50;
/// The characters of a name, an event or a date that are kept.
const LONGEST_FACT: usize = 80;

/// A file of games. Only its bytes and a line for each game are kept, which bounds its memory.
pub(super) struct Collection {
    bytes: Vec<u8>,
    options: ReadOptions,
    entries: Vec<Entry>,
}

/// What a record says of its game.
#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Facts {
    black: Option<String>,
    white: Option<String>,
    event: Option<String>,
    date: Option<String>,
    result: Option<Outcome>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Entry {
    /// From 0.
    index: usize,
    facts: Facts,
    moves: usize,
    /// Why it cannot be read.
    broken: Option<String>,
}

/// One page of a collection's games.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Contents {
    entries: Vec<Entry>,
    /// How many match the search.
    found: usize,
    total: usize,
}

impl Facts {
    pub(super) fn of(record: &Record) -> Facts {
        let short = |text: Option<&str>| Some(text?.chars().take(LONGEST_FACT).collect());
        Facts {
            black: short(record.player(Side::Black)),
            white: short(record.player(Side::White)),
            event: short(record.info("EV").or(record.info("GN"))),
            date: short(record.info("DT")),
            result: record.result().map(Outcome::from),
        }
    }

    fn mention(&self, word: &str) -> bool {
        let facts = [&self.black, &self.white, &self.event, &self.date];
        facts.into_iter().flatten().any(|fact| fact.to_lowercase().contains(word))
    }
}

/// What a file turned out to hold.
pub(super) enum Opened {
    One(Record),
    Many(Collection),
}

pub(super) fn decode(base64: &str) -> Result<Vec<u8>, Refusal> {
    BASE64_STANDARD.decode(base64).map_err(|error| Refusal::new(Cause::BadMessage, error))
}

/// Reads a file. Its name only hints at the format.
pub(super) fn open(name: &str, bytes: Vec<u8>) -> Result<Opened, Refusal> {
    if bytes.len() > LARGEST_FILE {
        return Err(Refusal::too_large(format!("a file may have {} MB", LARGEST_FILE >> 20)));
    }
    let options = ReadOptions::for_path(Path::new(name));
    let (mut entries, mut first, mut count) = (Vec::new(), None, 0);
    read_each(&bytes[..], &options, |game| {
        if count < MOST_GAMES {
            entries.push(Entry::of(count, &game));
        }
        count += 1;
        first.get_or_insert(game);
    })?;
    match count {
        0 | 1 => Ok(Opened::One(first.ok_or_else(|| Refusal::missing("game in this file"))??)),
        2..=MOST_GAMES => Ok(Opened::Many(Collection { bytes, options, entries })),
        _ => Err(Refusal::too_large(format!("a file may have {MOST_GAMES} games, not {count}"))),
    }
}

impl Entry {
    fn of(index: usize, game: &Result<Record, ReadError>) -> Entry {
        Entry {
            index,
            facts: game.as_ref().map(Facts::of).unwrap_or_default(),
            moves: game.as_ref().map_or(0, |record| record.moves_to(record.end()).len()),
            broken: game.as_ref().err().map(ReadError::to_string),
        }
    }
}

impl Collection {
    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    /// The games that mention each word of `text`.
    pub(super) fn search(&self, text: &str, skip: usize) -> Contents {
        let text = text.to_lowercase();
        let words = Vec::from_iter(text.split_whitespace().take(8));
        let matches = |entry: &&Entry| words.iter().all(|word| entry.facts.mention(word));
        let found = Vec::from_iter(self.entries.iter().filter(matches));
        let entries = found.iter().skip(skip).take(PAGE).map(|&entry| entry.clone()).collect();
        Contents { entries, found: found.len(), total: self.len() }
    }

    pub(super) fn game(&self, index: usize) -> Result<Record, Refusal> {
        let (mut wanted, mut count) = (None, 0);
        read_each(&self.bytes[..], &self.options, |game| {
            if count == index {
                wanted = Some(game);
            }
            count += 1;
        })?;
        Ok(wanted.ok_or_else(|| Refusal::missing("such game in this file"))??)
    }
}

/// A format to save in, named by its extension.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(super) enum Export {
    Sgf,
    Psq,
    Lib,
    Txt,
    Png,
    Svg,
    Gif,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Download {
    base64: String,
    /// What the format could not hold, in English.
    dropped: Vec<String>,
}

/// The whole record, a picture of the position at `node`, or a GIF of the line through it.
pub(super) fn export(record: &Record, node: NodeId, format: Export) -> Result<Download, Refusal> {
    let draw = |kind, node| picture::draw(record, node, kind, &picture::Options::default());
    let written = match format {
        Export::Sgf => write([record], Format::Sgf),
        Export::Psq => write([record], Format::Psq),
        Export::Lib => write([record], Format::Lib),
        Export::Txt => write([record], Format::Moves),
        Export::Png => draw(Kind::Png, node),
        Export::Svg => draw(Kind::Svg, node),
        Export::Gif => {
            draw(Kind::Gif, super::tree::line_after(record, node).last().unwrap_or(node))
        }
    }?;
    let dropped = written.dropped.iter().map(ToString::to_string).collect();
    Ok(Download { base64: BASE64_STANDARD.encode(written.bytes), dropped })
}
