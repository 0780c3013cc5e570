//! The record that a page studies, and its current node there.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use narabe_records::{NodeId, Record};
use narabe_rules::{Variant, phrase};
use narabe_study::review::Transcript;
use serde::Serialize;

use super::change::{Change, Ticket};
use super::files::{self, Collection, Contents, Facts, RecordAt};
use super::hub::Hub;
use super::marks::Mark;
use super::phrase::PhraseView;
use super::place::{self, Board};
use super::refusal::{Cause, Refusal};
use super::review::Reviewing;
use super::source::{self, Source};
use super::studies;
use super::tree::{self, TreeNode};
use crate::studies::{Direction, Document, Handle, Shelf, trail};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct StudyView {
    board: Board,
    node: usize,
    /// Which child leads here at each node from the root.
    path: Vec<usize>,
    /// The way here in words, which `open` takes back.
    trail: String,
    comment: String,
    marks: Vec<Mark>,
    tree: Vec<TreeNode>,
    /// The last node of the main line.
    end: usize,
    /// Changes only when the main line's moves or the rule do.
    main_line: u32,
    facts: Facts,
    link: String,
    /// If not, the board's rule is a guess, and play may go on past a five or a foul.
    rule_is_named: bool,
    /// How many games the last collection has.
    collection: usize,
    /// The study's name, or the one that the record will get.
    name: String,
    /// Whether the record is a study yet.
    is_kept: bool,
    /// Why its last change is not saved.
    trouble: Option<PhraseView>,
    /// How many changes can be undone, and redone.
    undos: usize,
    redos: usize,
    /// Whether an `undo` without a ticket would be served.
    can_undo: bool,
    /// The record as SGF, after a change. It is empty if the record is too large.
    backup: Option<String>,
    /// What the reader has to say of a record that has just been opened.
    warnings: Vec<PhraseView>,
    /// After `open`, the last of the pending changes that had been made.
    done: Option<u64>,
}

/// What opening something leads to.
pub(super) enum Shown {
    Study(Box<StudyView>),
    Contents(Contents),
}

/// What a page was last shown of its document, to tell when that is out of date.
#[derive(Clone, PartialEq)]
struct Seen {
    identity: u64,
    version: u64,
    variant: Variant,
    name: Option<String>,
    is_in_trouble: bool,
}

impl Seen {
    fn of(shelf: &Shelf, handle: &Handle) -> Seen {
        let document = &shelf[handle];
        Seen {
            identity: document.identity(),
            version: document.version(),
            variant: document.record().variant(),
            name: document.is_kept().then(|| document.name().to_owned()),
            is_in_trouble: shelf.trouble(handle).is_some(),
        }
    }
}

pub(super) struct Study {
    hub: Hub,
    document: Handle,
    node: NodeId,
    /// The way to the node, for when another page changes the tree.
    trail: String,
    seen: Seen,
    /// Whether a change that follows on from the last would land where it was not meant to.
    is_astray: bool,
    /// What [`Change::make`] needs to undo a comment's keystrokes as one.
    typed: Option<u64>,
    /// Until then the record is the empty board that every session starts with.
    has_opened: bool,
    /// What was open before, and the trail in it.
    previous: Option<(Handle, String)>,
    collection: Option<Collection>,
    pub(super) reviewing: Reviewing,
}

impl Study {
    pub(super) fn new(hub: &Hub) -> Study {
        let mut shelf = hub.shelf();
        let empty = shelf.draft(Record::new(Variant::GOMOKU), None);
        let document = shelf.insert(empty);
        Study {
            hub: hub.clone(),
            seen: Seen::of(&shelf, &document),
            document,
            node: NodeId::ROOT,
            trail: String::new(),
            is_astray: false,
            typed: None,
            has_opened: false,
            previous: None,
            collection: None,
            reviewing: Reviewing::default(),
        }
    }

    pub(super) fn open(&mut self, source: Source) -> Result<Shown, Refusal> {
        let hub = self.hub.clone();
        let Some(arrival) = source::open(source, &mut self.collection, &hub)? else {
            return self.search("", 0).map(Shown::Contents);
        };
        let mut shelf = hub.shelf();
        let left = std::mem::replace(&mut self.document, arrival.document);
        if (self.has_opened || shelf[&left].is_kept()) && !left.is(&self.document) {
            self.previous = Some((left, self.trail.clone()));
        }
        self.has_opened = true;
        self.enter(&shelf, arrival.node);
        let view = self.view(&mut shelf, true)?;
        let warnings = PhraseView::all(&arrival.warnings);
        Ok(Shown::Study(Box::new(StudyView { warnings, done: arrival.done, ..view })))
    }

    /// Begins afresh at a node of a record that is new to this page.
    fn enter(&mut self, shelf: &Shelf, node: Result<NodeId, NodeId>) {
        self.is_astray = false;
        self.typed = None;
        self.reviewing = Reviewing::default();
        self.seen = Seen::of(shelf, &self.document);
        self.settle(shelf[&self.document].record(), node);
    }

    /// Goes to the node that was meant, or to the nearest that there is. One that cannot be shown,
    /// such as a move after the end, gives way to the root.
    fn settle(&mut self, record: &Record, node: Result<NodeId, NodeId>) {
        let (Ok(nearest) | Err(nearest)) = node;
        self.node = if record.game_at(nearest).is_ok() { nearest } else { NodeId::ROOT };
        self.is_astray |= node != Ok(self.node);
    }

    /// Finds the current node again, after whatever other pages have done.
    fn catch_up(&mut self, shelf: &Shelf) {
        let document = &shelf[&self.document];
        let record = document.record();
        if document.identity() != self.seen.identity {
            self.enter(shelf, trail::follow(record, &self.trail));
        } else if document.version() != self.seen.version {
            let node = record.node(self.node.index());
            self.settle(record, node.map_or_else(|| trail::follow(record, &self.trail), Ok));
        }
    }

    /// The study, if it has changed since this page last saw it.
    pub(super) fn news(&mut self) -> Option<StudyView> {
        let hub = self.hub.clone();
        let mut shelf = hub.shelf();
        if Seen::of(&shelf, &self.document) == self.seen {
            return None;
        }
        self.catch_up(&shelf);
        let with_copy = self.needs_copy(&shelf);
        self.view(&mut shelf, with_copy).ok()
    }

    /// Whether another page may have it open.
    pub(super) fn is_shared(&self) -> bool {
        self.document.holders() > 1
    }

    /// The page has gone, so that no alarm may ring for a checkpoint.
    pub(super) fn close(&self) {
        let previous = self.previous.iter().map(|it| &it.0);
        previous.chain([&self.document]).for_each(|it| self.hub.shelf().checkpoint(it));
    }

    pub(super) fn search(&self, text: &str, skip: usize) -> Result<Contents, Refusal> {
        Ok(self.collection()?.search(text, skip))
    }

    pub(super) fn collection(&self) -> Result<&Collection, Refusal> {
        self.collection.as_ref().ok_or_else(files::no_collection)
    }

    pub(super) fn here(&self) -> RecordAt {
        let shelf = self.hub.shelf();
        let record = shelf[&self.document].record();
        let (Ok(node) | Err(node)) = trail::follow(record, &self.trail);
        RecordAt(Arc::clone(record), node)
    }

    /// A change has to copy the record for as long as this is held.
    pub(super) fn record(&self) -> Arc<Record> {
        Arc::clone(self.hub.shelf()[&self.document].record())
    }

    pub(super) fn begin_review(&mut self) -> Result<(u64, Transcript), Refusal> {
        self.reviewing.begin(&self.record())
    }

    /// Writes the review into the record, as comments and variations.
    pub(super) fn annotate(&mut self) -> Result<StudyView, Refusal> {
        let review = self.reviewing.of(&self.record())?;
        self.rewrite(|record| review.annotate(record))
    }

    /// Makes any change to the record as one step of its history.
    pub(super) fn rewrite(
        &mut self,
        change: impl FnOnce(&mut Record),
    ) -> Result<StudyView, Refusal> {
        let hub = self.hub.clone();
        let mut shelf = hub.shelf();
        self.catch_up(&shelf);
        let (node, trail) = (self.node, &self.trail);
        let node = shelf[&self.document].edit(node, None, false, |record| {
            change(record);
            let nearest = || trail::follow(record, trail).unwrap_or_else(|nearest| nearest);
            Ok::<_, Refusal>(record.node(node.index()).unwrap_or_else(nearest))
        })?;
        self.settle(shelf[&self.document].record(), Ok(node));
        self.view(&mut shelf, true)
    }

    /// Names a study, or else the open record, which that makes a study.
    pub(super) fn rename(&mut self, name: Option<String>, typed: &str) -> Result<(), Refusal> {
        let hub = self.hub.clone();
        let mut shelf = hub.shelf();
        self.catch_up(&shelf);
        let name = name.or(Seen::of(&shelf, &self.document).name);
        let new_name = shelf.check_name(typed, name.as_deref());
        let new_name = new_name.map_err(|why| Refusal::new(Cause::NotAllowed, why))?;
        match name {
            Some(name) if !shelf.rename(&name, &new_name)? => return Err(studies::missing(&name)),
            Some(_) => {}
            None => {
                shelf[&self.document].keep(Some(self.node))?;
                shelf.name_draft(&self.document, new_name);
            }
        }
        Ok(())
    }

    pub(super) fn change(
        &mut self,
        change: Change,
        ticket: Option<Ticket>,
    ) -> Result<StudyView, Refusal> {
        let hub = self.hub.clone();
        let mut shelf = hub.shelf();
        self.catch_up(&shelf);
        let is_meant =
            |ticket: Ticket| ticket.node.map_or(!self.is_astray, |it| it == self.node.index());
        let is_meant = ticket.is_none_or(is_meant);
        self.is_astray = true;
        if !is_meant {
            let why = phrase!("study.astray", "the position that this was meant for is gone");
            return Err(Refusal::new(Cause::Stale, why));
        }
        let is_edit = !matches!(change, Change::Go { .. } | Change::Step { .. });
        let document = &mut shelf[&self.document];
        // The first release's `undo` also took back an `open`.
        let goes_back = matches!(change, Change::Undo)
            && ticket.is_none()
            && document.steps(Direction::Undo) == 0;
        if let Some((previous, trail)) = self.previous.take_if(|_| goes_back) {
            self.document = previous;
            self.enter(&shelf, trail::follow(shelf[&self.document].record(), &trail));
        } else {
            let node =
                change.make(document, self.node, ticket.map(|it| it.number), &mut self.typed)?;
            self.is_astray = false;
            self.settle(document.record(), Ok(node));
        }
        shelf.save(&self.document);
        let with_copy = is_edit && (ticket.is_none() || self.needs_copy(&shelf));
        self.view(&mut shelf, with_copy)
    }

    /// A page needs no copy of a study that is saved, and a large one is costly to make.
    fn needs_copy(&self, shelf: &Shelf) -> bool {
        shelf[&self.document].is_small() || shelf.trouble(&self.document).is_some()
    }

    /// Saves what is unsaved, and shows the current node.
    fn view(&mut self, shelf: &mut Shelf, with_copy: bool) -> Result<StudyView, Refusal> {
        shelf[&self.document].unfold(self.node);
        shelf.save(&self.document);
        let seen = Seen::of(shelf, &self.document);
        if std::mem::replace(&mut self.seen, seen).variant != self.seen.variant {
            self.reviewing = Reviewing::default();
        }
        let document = &shelf[&self.document];
        let record = document.record();
        self.trail = trail::to(record, self.node);
        let notes = record.notes(self.node);
        let game = record.game_at(self.node)?;
        Ok(StudyView {
            board: Board::of(&game),
            node: self.node.index(),
            path: record.forks_to(self.node),
            trail: self.trail.clone(),
            comment: notes.comment.clone(),
            marks: notes.marks.iter().map(Mark::of).collect(),
            tree: tree::around(record, self.node),
            end: record.end().index(),
            main_line: fingerprint(document),
            facts: Facts::of(record),
            link: place::link(&game),
            rule_is_named: record.rule_is_named(),
            collection: self.collection.as_ref().map_or(0, Collection::len),
            name: document.name().to_owned(),
            is_kept: document.is_kept(),
            trouble: shelf.trouble(&self.document).map(|error| PhraseView::of(&error)),
            undos: document.steps(Direction::Undo),
            redos: document.steps(Direction::Redo),
            can_undo: document.steps(Direction::Undo) > 0 || self.previous.is_some(),
            backup: with_copy.then(|| source::copy_of(record).unwrap_or_default()),
            warnings: Vec::new(),
            done: None,
        })
    }
}

fn fingerprint(document: &Document) -> u32 {
    let record = document.record();
    let mut hasher = DefaultHasher::new();
    (document.identity(), record.variant().name()).hash(&mut hasher);
    let moves = record.main_line().into_iter().filter(|&node| record.turn(node).is_some());
    moves.for_each(|node| node.hash(&mut hasher));
    hasher.finish() as u32
}
