//! Opening a record to study: where it comes from, whether it is kept at once, and where it opens.

use narabe_records::{Format, NodeId, ReadOptions, Record, read};
use narabe_rules::{Phrase, Side};
use serde::Deserialize;

use super::files::{self, Collection, Opened};
use super::hub::Hub;
use super::place::{self, Place};
use super::refusal::Refusal;
use super::{studies, tree};
use crate::Table;
use crate::studies::{Document, Handle, format, names, trail};

/// The largest record that a page gets a copy of, in nodes and in bytes.
const LARGEST_COPY: (usize, usize) = (20_000, 900_000);
/// The bytes of the largest position database that is unfolded and kept before it is changed.
const LARGEST_KEPT_DATABASE: usize = 2 << 20;
/// A tree with no players, no result and more lines than this is a library, whatever its format.
const MOST_LINES_OF_A_GAME: usize = 20;

/// Where a record comes from.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "from", rename_all = "kebab-case")]
pub(super) enum Source {
    File {
        name: String,
        base64: String,
    },
    Collection {
        index: usize,
    },
    Saved {
        name: String,
    },
    Place {
        place: Place,
        /// Whether it is somebody's work, and so a study from the start.
        #[cfg_attr(test, ts(optional))]
        keep: Option<bool>,
    },
    /// A game of the database, which opens after so many moves.
    Game {
        record: String,
        moves: usize,
    },
    Link {
        link: String,
    },
    /// A record that only the page has. It becomes a study.
    Backup {
        record: String,
        path: Vec<usize>,
    },
    Study(Revisit),
}

/// A study, or whatever else a page had open.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(super) struct Revisit {
    name: Option<String>,
    /// Without it, a study opens at its last change.
    trail: Option<String>,
    /// The last `backup`, if the record was not kept or could not be saved.
    copy: Option<String>,
    /// The tickets of the changes that were sent and never answered.
    pending: Option<Vec<u64>>,
}

/// A record that has been opened.
pub(super) struct Arrival {
    pub(super) document: Handle,
    /// An error if the node that was asked for is gone.
    pub(super) node: Result<NodeId, NodeId>,
    pub(super) warnings: Vec<Phrase>,
    /// The last of the pending changes that had been made.
    pub(super) done: Option<u64>,
}

/// The record as SGF for a page to keep, unless it is too large.
pub(super) fn copy_of(record: &Record) -> Option<String> {
    let is_small = || record.subtree(NodeId::ROOT).nth(LARGEST_COPY.0).is_none();
    let is_whole = || !record.subtree(NodeId::ROOT).any(|node| record.is_folded(node));
    (is_small() && is_whole()).then(|| record.to_sgf()).filter(|sgf| sgf.len() <= LARGEST_COPY.1)
}

fn read_copy(text: &str) -> Result<Record, Refusal> {
    Ok(read(text.as_bytes(), &ReadOptions::default())?.into_first()?)
}

/// Where a record opens: a library at RenLib's mark or else at its root, a problem before its
/// solution, and a game at its end.
fn start_of(record: &Record, format: Option<Format>) -> NodeId {
    let is_nameless = Side::BOTH.iter().all(|&side| record.player(side).is_none());
    let before_moves = record.main_line().into_iter().take_while(|&it| record.turn(it).is_none());
    let set_up = before_moves.filter(|&node| !record.notes(node).setup.is_empty()).last();
    let mut leaves =
        record.subtree(NodeId::ROOT).filter(|&it| record.children(it).next().is_none());
    let most_lines =
        if matches!(format, Some(Format::Lib | Format::Db)) { 1 } else { MOST_LINES_OF_A_GAME };
    let has_result = record.result().is_some();
    let is_saved_game = || Table::from_record(record).is_ok();
    let is_problem = record.goal().is_some()
        || (set_up.is_some() && (is_nameless || !has_result) && !is_saved_game());
    let is_library = is_nameless && !has_result && leaves.nth(most_lines).is_some();
    let usual =
        if is_problem || is_library { set_up.unwrap_or(NodeId::ROOT) } else { record.end() };
    record.marked_start().unwrap_or(usual)
}

/// Opens a source. A file of many games becomes the `collection`, and nothing arrives.
pub(super) fn open(
    source: Source,
    collection: &mut Option<Collection>,
    hub: &Hub,
) -> Result<Option<Arrival>, Refusal> {
    let at_end = |record: Record, is_kept| {
        let end = record.end();
        arrive(hub, record, end, None, is_kept)
    };
    Ok(Some(match source {
        Source::File { name, base64 } => {
            let bytes = files::decode(&base64)?;
            let length = bytes.len();
            match files::open(&name, bytes)? {
                Opened::One(record, format) => {
                    let start = start_of(&record, Some(format));
                    let is_kept = if record.has_database() {
                        length <= LARGEST_KEPT_DATABASE
                    } else {
                        !name.is_empty() || copy_of(&record).is_none()
                    };
                    arrive(hub, record, start, Some(&name), is_kept)?
                }
                Opened::Many(many) => {
                    *collection = Some(many);
                    return Ok(None);
                }
            }
        }
        Source::Collection { index } => {
            let record = collection.as_ref().ok_or_else(files::no_collection)?.game(index)?;
            let start = start_of(&record, record.has_database().then_some(Format::Db));
            let is_kept = !record.has_database() && copy_of(&record).is_none();
            arrive(hub, record, start, None, is_kept)?
        }
        Source::Saved { name } => at_end(hub.read(&name)?.table.to_record(), false)?,
        Source::Place { place, keep } => {
            at_end(Record::from_game(&place.game()?), keep == Some(true))?
        }
        Source::Game { record, moves } => {
            let record = read_copy(&record)?;
            let mut made = 0;
            let is_reached = |&node: &NodeId| {
                made += usize::from(record.turn(node).is_some());
                made <= moves
            };
            let start = record.main_line().into_iter().take_while(is_reached).last();
            let is_kept = copy_of(&record).is_none();
            arrive(hub, record, start.unwrap_or(NodeId::ROOT), None, is_kept)?
        }
        Source::Link { link } => at_end(Record::from_game(&place::follow(&link)?), false)?,
        Source::Backup { record, path } => {
            let record = read_copy(&record)?;
            let start = tree::follow_forks(&record, &path);
            let is_blank = record == Record::new(record.variant());
            arrive(hub, record, start, None, !is_blank)?
        }
        Source::Study(revisit) => revisit.open(hub)?,
    }))
}

fn draft(hub: &Hub, mut record: Record, file: Option<&str>) -> Result<Document, Refusal> {
    format::strip(&mut record);
    record.relax_rule();
    record.game_at(NodeId::ROOT)?;
    Ok(hub.shelf().draft(record, file))
}

fn arrive(
    hub: &Hub,
    record: Record,
    start: NodeId,
    file: Option<&str>,
    is_kept: bool,
) -> Result<Arrival, Refusal> {
    let mut document = draft(hub, record, file)?;
    let warnings = document.record().warnings();
    let trail = trail::to(document.record(), start);
    if is_kept {
        document.keep(file.map(|_| start))?;
    }
    let mut shelf = hub.shelf();
    let document = shelf.add(document)?;
    let node = trail::follow(shelf[&document].record(), &trail);
    Ok(Arrival { document, node, warnings, done: None })
}

impl Revisit {
    fn open(self, hub: &Hub) -> Result<Arrival, Refusal> {
        let Revisit { name, trail, copy, pending } = self;
        let pending = pending.unwrap_or_default();
        let stored = name.as_deref().map(|name| hub.shelf().open(name));
        let document = match (stored.transpose(), copy) {
            (stored, None) => {
                stored?.flatten().ok_or_else(|| studies::missing(&name.unwrap_or_default()))?
            }
            (Ok(Some(Some(stored))), Some(copy)) if holds(hub, &stored, &copy, &pending) => stored,
            (_, Some(copy)) => {
                let mut document = draft(hub, read_copy(&copy)?, None)?;
                if let Some(name) = name.as_deref().and_then(names::from_text) {
                    document = document.named(name);
                    document.keep(None)?;
                }
                hub.shelf().add(document)?
            }
        };
        let shelf = hub.shelf();
        let opened = &shelf[&document];
        let record = opened.record();
        record.game_at(NodeId::ROOT)?;
        let done = opened.receipt(Some(&pending));
        let last = opened.receipt(None).map(|it| &it.trail);
        let node = match done.map(|it| &it.trail).or(trail.as_ref()).or(last) {
            Some(trail) => trail::follow(record, trail),
            None => Ok(start_of(record, None)),
        };
        let done = done.and_then(|receipt| receipt.ticket);
        Ok(Arrival { document, node, warnings: Vec::new(), done })
    }
}

/// Whether a study has all that a page's copy does: it has stayed open unsaved, has one of the
/// page's later changes, or is the same.
fn holds(hub: &Hub, study: &Handle, copy: &str, pending: &[u64]) -> bool {
    let shelf = hub.shelf();
    shelf.trouble(study).is_some()
        || shelf[study].receipt(Some(pending)).is_some()
        || copy_of(shelf[study].record()).as_deref() == Some(copy)
}
