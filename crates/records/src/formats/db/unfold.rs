//! Growing a record's tree from a database, a node at a time or all at once.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::Arc;

use narabe_rules::{Move, Position};

use super::entry::Entry;
use super::positions::Positions;
use super::probe;
use crate::formats::linear;
use crate::memory::OutOfMemory;
use crate::replay::place;
use crate::{Mark, NodeId, Record, Turn, WriteError};

/// The database behind a record, and the nodes that have been looked up in it.
#[derive(Clone, Debug)]
pub(crate) struct Database {
    pub(super) positions: Arc<Positions>,
    pub(super) unfolded: HashSet<NodeId>,
}

impl Database {
    /// Gives an empty record its database and its main line.
    pub(super) fn open(mut record: Record, positions: Positions) -> Record {
        let positions = Arc::new(positions);
        let database = Database { positions: Arc::clone(&positions), unfolded: HashSet::new() };
        record.source.database = Some(Box::new(database));
        record.unfold(NodeId::ROOT);
        if record.end() == NodeId::ROOT {
            // No move leads into the database, so the line starts at its first position.
            let has_stones = |entry: &Entry| entry.stones(positions.size).next().is_some();
            let first = positions.all().map(|it| it.1).filter(has_stones).min_by_key(|it| it.at);
            first.into_iter().for_each(|entry| _ = record.add_position(&entry));
        }
        let mut node = NodeId::ROOT;
        while let Some(next) = { record.children(node).next() } {
            record.unfold(next);
            node = next;
        }
        record
    }
}

impl Record {
    /// In a record read from a position database, gives a node its comment, its labels and a child
    /// for each move that the database knows. Other records are whole already, and do not change.
    pub fn unfold(&mut self, node: NodeId) {
        if self.is_folded(node)
            && let Some(position) = self.position_at(node)
        {
            self.unfold_at(node, &position);
        }
    }

    /// Whether [`unfold`](Record::unfold) has yet to look at this node.
    pub fn is_folded(&self, node: NodeId) -> bool {
        self.source.database.as_ref().is_some_and(|database| !database.unfolded.contains(&node))
    }

    /// In a record read from a position database, adds these moves after `node` and unfolds them.
    /// A position is found by whatever moves it is reached.
    pub fn unfold_line(&mut self, mut node: NodeId, moves: &[Move]) {
        self.unfold(node);
        for &play in moves {
            let Some(Ok(next)) = self.source.database.is_some().then(|| self.play(node, play))
            else {
                return;
            };
            self.unfold(next);
            node = next;
        }
    }

    /// The record with each position of its database once. A move that transposes to an earlier
    /// line ends there, and a position that no move leads to is set up in a variation of its own.
    pub fn unfolded(&self) -> Result<Cow<'_, Record>, WriteError> {
        if !self.has_database() {
            return Ok(Cow::Borrowed(self));
        }
        let mut whole = self.clone();
        whole.unfold_all()?;
        whole.detach_database();
        Ok(Cow::Owned(whole))
    }

    /// Makes this record what [`unfolded`](Record::unfolded) gives, but keeps its database, in
    /// which a move that transposes can still be looked up.
    pub fn unfold_all(&mut self) -> Result<(), WriteError> {
        let Some(database) = &self.source.database else { return Ok(()) };
        let positions = Arc::clone(&database.positions);
        let mut seen = HashSet::new();
        self.unfold_below(NodeId::ROOT, &mut seen)?;
        let mut rest = Vec::from_iter(positions.all().filter(|it| !seen.contains(&it.0)));
        rest.sort_by_key(|(_, entry)| (entry.stones(positions.size).count(), entry.at));
        for (hash, entry) in rest {
            if !seen.contains(&hash) {
                let node = self.add_position(&entry);
                self.unfold_below(node, &mut seen)?;
            }
        }
        Ok(())
    }

    /// Whether the record was read from a position database, and still looks moves up in it.
    pub fn has_database(&self) -> bool {
        self.source.database.is_some()
    }

    /// Makes the record an ordinary tree, of the nodes that it has now.
    pub fn detach_database(&mut self) {
        self.source.database = None;
    }

    fn add_position(&mut self, entry: &Entry) -> NodeId {
        let node = self.add(NodeId::ROOT, None);
        let stones = Vec::from_iter(entry.stones(self.variant().size()));
        linear::set_up(self, node, &stones, Some(entry.side_to_move()));
        node
    }

    fn unfold_below(&mut self, top: NodeId, seen: &mut HashSet<u64>) -> Result<(), OutOfMemory> {
        let Some(database) = &self.source.database else { return Ok(()) };
        let positions = Arc::clone(&database.positions);
        let mut open = Vec::from_iter(self.position_at(top).map(|position| (top, position)));
        while let Some((node, position)) = open.pop() {
            if seen.insert(positions.hashes(&position).canonical()) {
                probe(seen.len())?;
                self.try_reserve(position.size().area())?;
                self.unfold_at(node, &position);
            }
            let mut siblings = HashSet::new();
            let first = open.len();
            for child in Vec::from_iter(self.children(node)) {
                let Some(next) = self.position_after(&position, child) else { continue };
                let is_mirrored = !siblings.insert(positions.hashes(&next).canonical());
                if is_mirrored && self.is_folded(child) && self.children(child).next().is_none() {
                    self.remove(child);
                } else {
                    open.push((child, next));
                }
            }
            open[first..].reverse();
        }
        Ok(())
    }

    fn unfold_at(&mut self, node: NodeId, position: &Position) {
        let Some(database) = &mut self.source.database else { return };
        if !database.unfolded.insert(node) {
            return;
        }
        let positions = Arc::clone(&database.positions);
        let moves = positions.moves(position);
        let comment =
            positions.find(&positions.hashes(position)).map(|it| it.comment(positions.encoding));
        if let Some(comment) = comment.filter(|comment| !comment.is_empty()) {
            self.notes_mut(node).add_comment(&comment);
        }
        for (point, label) in positions.labels(position, &moves) {
            self.notes_mut(node).marks.push((point, Mark::Label(label)));
        }
        let known = Vec::from_iter(self.children(node).filter_map(|child| self.turn(child)));
        for (point, _) in moves {
            let turn = Turn { side: position.to_move(), play: point.into() };
            if !known.contains(&turn) {
                self.add(node, Some(turn));
            }
        }
    }

    /// The stones at a node, whatever the rule says of the moves that lead there.
    fn position_at(&self, node: NodeId) -> Option<Position> {
        let step = |position, node| self.position_after(&position, node);
        self.path(node).into_iter().try_fold(Position::new(self.variant()), step)
    }

    /// The stones at a node, from those at its parent.
    pub(super) fn position_after(&self, parent: &Position, node: NodeId) -> Option<Position> {
        let mut position = parent.clone();
        self.edit(&mut position, node).ok()?;
        self.turn(node).map_or(Ok(()), |turn| place(&mut position, turn.play)).ok()?;
        Some(position)
    }
}
