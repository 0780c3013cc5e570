//! A study in memory: its record, and the changes that can be undone and redone.

use std::collections::VecDeque;
use std::sync::Arc;

use narabe_records::{Edit, NodeId, Record, Undo, WriteError};

use super::file::StudyFile;
use super::format::{self, Receipt};
use super::trail;

/// How many changes can be undone.
const LONGEST_HISTORY: usize = 10_000;
/// How many receipts are kept for pages that have lost their connection.
const MOST_RECEIPTS: usize = 64;

#[derive(Clone, Copy)]
pub(crate) enum Direction {
    Undo,
    Redo,
}

/// A change, with the current node before and after it.
struct Entry {
    undo: Undo,
    before: NodeId,
    after: NodeId,
}

pub(crate) struct Document {
    /// Shared with a job that exports it.
    record: Arc<Record>,
    /// Its name, or the one that it will get when it is kept.
    pub(super) name: String,
    /// There is none until it is kept, which its first change does.
    pub(super) file: Option<StudyFile>,
    /// The changes to undo and those to redo, the next one last.
    history: [VecDeque<Entry>; 2],
    pub(super) receipts: VecDeque<Receipt>,
    /// Drawn at random. A node's id means nothing in a document with another.
    identity: u64,
    /// Counts the changes.
    version: u64,
}

impl Document {
    pub(crate) fn new(record: Record, name: String) -> Document {
        Document {
            record: Arc::new(record),
            name,
            file: None,
            history: Default::default(),
            receipts: VecDeque::new(),
            identity: fastrand::u64(..),
            version: 0,
        }
    }

    pub(crate) fn named(self, name: String) -> Document {
        Document { name, ..self }
    }

    pub(crate) fn record(&self) -> &Arc<Record> {
        &self.record
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn is_kept(&self) -> bool {
        self.file.is_some()
    }

    /// Whether it is cheap to write whole.
    pub(crate) fn is_small(&self) -> bool {
        self.file.as_ref().is_none_or(StudyFile::is_small)
    }

    pub(crate) fn identity(&self) -> u64 {
        self.identity
    }

    pub(crate) fn version(&self) -> u64 {
        self.version
    }

    pub(crate) fn steps(&self, direction: Direction) -> usize {
        self.history[direction as usize].len()
    }

    /// The latest change that was made, or of these the latest.
    pub(crate) fn receipt(&self, tickets: Option<&[u64]>) -> Option<&Receipt> {
        self.receipts.iter().rev().find(|receipt| {
            tickets.is_none_or(|all| receipt.ticket.is_some_and(|ticket| all.contains(&ticket)))
        })
    }

    /// Makes it a study to be saved, which opens at `start`. SGF needs all of a position database.
    pub(crate) fn keep(&mut self, start: Option<NodeId>) -> Result<(), WriteError> {
        if !self.is_kept() {
            if self.record.has_database() {
                Arc::make_mut(&mut self.record).unfold_all()?;
            }
            self.file = Some(StudyFile::unwritten());
            let receipt = |node| Receipt { ticket: None, trail: trail::to(&self.record, node) };
            self.receipts.extend(start.map(receipt));
        }
        Ok(())
    }

    /// Makes one change at `before`, whole or not at all. `change` gives the node that it ends at.
    /// One that `continues` the last, and touches no more than that did, is undone with it.
    pub(crate) fn edit<E: From<WriteError>>(
        &mut self,
        before: NodeId,
        ticket: Option<u64>,
        continues: bool,
        change: impl FnOnce(&mut Record) -> Result<NodeId, E>,
    ) -> Result<NodeId, E> {
        let (result, mut edit) = Arc::make_mut(&mut self.record).track(change);
        let after = match result {
            Ok(after) if !edit.undo.is_empty() => after,
            _ => {
                self.revert(edit.undo);
                return result;
            }
        };
        if !self.is_kept() {
            // Unfolding a database after the change would bring back what that has deleted.
            let redo = self.revert(edit.undo).undo;
            self.keep(None)?;
            edit = self.revert(redo);
        }
        let undo = self.log(edit, ticket, after);
        let [done, undone] = &mut self.history;
        undone.clear();
        if !continues || done.is_empty() {
            done.drain(..done.len().saturating_sub(LONGEST_HISTORY - 1));
            done.push_back(Entry { undo, before, after });
        }
        Ok(after)
    }

    /// Undoes or redoes a change, if there is one, and gives the node where that shows.
    pub(crate) fn travel(&mut self, direction: Direction, ticket: Option<u64>) -> Option<NodeId> {
        let Entry { undo, before, after } = self.history[direction as usize].pop_back()?;
        let edit = self.revert(undo);
        let undo = self.log(edit, ticket, before);
        self.history[1 - direction as usize].push_back(Entry {
            undo,
            before: after,
            after: before,
        });
        Some(before)
    }

    /// A position database is read as it is walked. That is saved, but is nothing to undo.
    pub(crate) fn unfold(&mut self, node: NodeId) {
        if self.record.is_folded(node) {
            let ((), edit) = Arc::make_mut(&mut self.record).track(|record| record.unfold(node));
            if !edit.undo.is_empty() {
                self.log(edit, None, node);
            }
        }
    }

    pub(super) fn sgf(&self) -> String {
        format::sgf(&self.record, self.receipts.back())
    }

    fn revert(&mut self, undo: Undo) -> Edit {
        Arc::make_mut(&mut self.record).revert(undo)
    }

    fn log(&mut self, edit: Edit, ticket: Option<u64>, node: NodeId) -> Undo {
        self.version += 1;
        if let Some(file) = &mut self.file {
            let receipt = Receipt { ticket, trail: trail::to(&self.record, node) };
            file.note(edit.patch.map(|patch| format::log_line(receipt.clone(), patch)));
            self.receipts.drain(..self.receipts.len().saturating_sub(MOST_RECEIPTS - 1));
            self.receipts.push_back(receipt);
        }
        edit.undo
    }
}
