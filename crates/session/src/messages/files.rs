//! Files that a page sends and gets.

use std::path::Path;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use narabe_records::picture::{self, Kind};
use narabe_records::{
    Format, NodeId, ReadError, ReadOptions, Record, read, read_each, searchable, write,
};
use narabe_rules::{Game, Side, phrase};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::outcome::Outcome;
use super::phrase::PhraseView;
use super::place::OpeningName;
use super::refusal::Refusal;
use super::tree;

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
    opening: Option<OpeningName>,
    /// Why it cannot be read, in English.
    broken: Option<String>,
    broken_phrase: Option<Box<PhraseView>>,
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
        facts.into_iter().flatten().any(|fact| searchable(fact).contains(word))
    }
}

/// What a file turned out to hold.
pub(super) enum Opened {
    One(Record, Format),
    Many(Collection),
}

pub(super) fn no_collection() -> Refusal {
    Refusal::missing(phrase!("missing.collection", "there is no collection open"))
}

pub(super) fn decode(base64: &str) -> Result<Vec<u8>, Refusal> {
    BASE64_STANDARD.decode(base64).map_err(Refusal::bad_message)
}

/// Reads a file. Its name only hints at the format.
pub(super) fn open(name: &str, bytes: Vec<u8>) -> Result<Opened, Refusal> {
    if bytes.len() > LARGEST_FILE {
        return Err(Refusal::too_large(phrase!(
            "file.too-large",
            "a file may have {most} MB",
            most = LARGEST_FILE >> 20
        )));
    }
    let mut options = ReadOptions::for_path(Path::new(name));
    options.largest_unpacked = Some(LARGEST_FILE);
    let mut entries = Vec::new();
    let mut first = None;
    let mut count = 0;
    let format = read_each(&bytes[..], &options, |game| {
        if count < MOST_GAMES {
            entries.push(Entry::of(count, &game));
        }
        count += 1;
        first.get_or_insert(game);
    })?;
    match count {
        0 | 1 => Ok(Opened::One(
            first.ok_or_else(|| {
                Refusal::missing(phrase!("missing.game-in-file", "there is no game in this file"))
            })??,
            format,
        )),
        2..=MOST_GAMES => Ok(Opened::Many(Collection { bytes, options, entries })),
        _ => Err(Refusal::too_large(phrase!(
            "file.too-many-games",
            "a file may have {most} games, not {count}",
            most = MOST_GAMES,
            count
        ))),
    }
}

impl Entry {
    fn of(index: usize, game: &Result<Record, ReadError>) -> Entry {
        Entry {
            index,
            facts: game.as_ref().map(Facts::of).unwrap_or_default(),
            moves: game.as_ref().map_or(0, |record| record.moves_to(record.end()).len()),
            opening: game.as_ref().ok().and_then(Record::named_opening).map(Into::into),
            broken: game.as_ref().err().map(ReadError::to_string),
            broken_phrase: game.as_ref().err().map(|error| Box::new(PhraseView::of(error))),
        }
    }
}

impl Collection {
    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    /// The games that mention each word of `text`.
    pub(super) fn search(&self, text: &str, skip: usize) -> Contents {
        let text = searchable(text);
        let words = Vec::from_iter(text.split_whitespace().take(8));
        let matches = |entry: &&Entry| words.iter().all(|word| entry.facts.mention(word));
        let found = Vec::from_iter(self.entries.iter().filter(matches));
        let entries = found.iter().skip(skip).take(PAGE).map(|&entry| entry.clone()).collect();
        Contents { entries, found: found.len(), total: self.len() }
    }

    /// Hands over each game that can be read, with its index.
    pub(super) fn each(&self, mut take: impl FnMut(usize, Record)) -> Result<(), Refusal> {
        let mut indices = 0..;
        read_each(&self.bytes[..], &self.options, |game| {
            indices
                .next()
                .zip(game.ok())
                .into_iter()
                .for_each(|(index, record)| take(index, record));
        })?;
        Ok(())
    }

    pub(super) fn game(&self, index: usize) -> Result<Record, Refusal> {
        let mut wanted = None;
        let mut count = 0;
        read_each(&self.bytes[..], &self.options, |game| {
            if count == index {
                wanted = Some(game);
            }
            count += 1;
        })?;
        Ok(wanted.ok_or_else(|| {
            Refusal::missing(phrase!("missing.such-game", "there is no such game in this file"))
        })??)
    }
}

/// A format to save in, named by its extension.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub(super) enum Export {
    Sgf,
    Psq,
    Lib,
    Db,
    Txt,
    Png,
    Svg,
    Gif,
    /// An animation that ends at the current node.
    GifToHere,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Download {
    base64: String,
    /// What the format could not hold, in English.
    dropped: Vec<String>,
    dropped_phrases: Vec<PhraseView>,
}

impl Download {
    pub(super) fn of(bytes: &[u8], dropped: &[narabe_records::Loss]) -> Download {
        Download {
            base64: BASE64_STANDARD.encode(bytes),
            dropped: dropped.iter().map(ToString::to_string).collect(),
            dropped_phrases: PhraseView::all(dropped),
        }
    }
}

/// A record and one of its nodes, for a job. It goes to another process as SGF and a path of forks.
pub(super) struct RecordAt(pub(super) Arc<Record>, pub(super) NodeId);

impl RecordAt {
    pub(super) fn end_of(game: &Game) -> RecordAt {
        let record = Record::from_game(game);
        let end = record.end();
        RecordAt(Arc::new(record), end)
    }
}

impl Serialize for RecordAt {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let whole = self.0.unfolded().map_err(serde::ser::Error::custom)?;
        (whole.to_verbatim_sgf(), self.0.forks_to(self.1)).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for RecordAt {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<RecordAt, D::Error> {
        let (sgf, forks) = <(String, Vec<usize>)>::deserialize(input)?;
        let record = read(sgf.as_bytes(), &ReadOptions::verbatim()).and_then(|it| it.into_first());
        let record = record.map_err(de::Error::custom)?;
        let node = tree::follow_forks(&record, &forks);
        Ok(RecordAt(Arc::new(record), node))
    }
}

/// The whole record, a picture of the position at `node`, or a GIF of the line through or to it.
pub(super) fn export(record: &Record, node: NodeId, format: Export) -> Result<Download, Refusal> {
    let draw = |kind, node| picture::draw(record, node, kind, &picture::Options::default());
    let written = match format {
        Export::Sgf => write([record], Format::Sgf),
        Export::Psq => write([record], Format::Psq),
        Export::Lib => write([record], Format::Lib),
        Export::Db => write([record], Format::Db),
        Export::Txt => write([record], Format::Moves),
        Export::Png => draw(Kind::Png, node),
        Export::Svg => draw(Kind::Svg, node),
        Export::Gif => draw(Kind::Gif, tree::line_after(record, node).last().unwrap_or(node)),
        Export::GifToHere => draw(Kind::Gif, node),
    }?;
    Ok(Download::of(&written.bytes, &written.dropped))
}
