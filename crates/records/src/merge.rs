//! One tree from many games and libraries.

use std::collections::HashMap;

use narabe_rules::{Move, Point, Position, PositionHashes, Side, Symmetry};

use crate::memory::{self, OutOfMemory};
use crate::replay::place;
use crate::{Mark, NodeId, Notes, Record, Turn, WriteError};

/// Builds a library in which lines that begin alike share their first moves.
///
/// A line keeps its orientation, unless an earlier record has put its turned or mirrored twin in
/// the tree: then it is turned to follow that. A game's players and result become a comment on its
/// last move.
#[derive(Debug, Default)]
pub struct Merger {
    tree: Option<Record>,
    /// The nodes that set up a position, by their parent and the stones that they lead to.
    set_ups: HashMap<(NodeId, Stones), NodeId>,
}

/// The stones of a position in order, and the side to move.
type Stones = (Vec<(Point, Side)>, Side);

/// Where a node of the record that is being added has got to in the tree.
#[derive(Clone)]
struct Cursor {
    node: NodeId,
    /// In the record's own orientation.
    position: Position,
    /// From the record's orientation to the tree's.
    symmetry: Symmetry,
}

impl Merger {
    /// Adds all the lines of a record, with their comments and marks.
    pub fn add(&mut self, record: &Record) -> Result<(), WriteError> {
        let record = &*record.unfolded()?;
        let tree = self.tree.get_or_insert_with(|| Record::guessing(record.variant()));
        adopt_rule(tree, record)?;
        tree.source.code_page = tree.source.code_page.or(record.source.code_page);
        let mut graft = Graft { own: tree.next_node(), tree, set_ups: &mut self.set_ups, record };

        let position = Position::new(record.variant());
        let symmetry = Symmetry::all(position.size()).next().expect("the identity is a symmetry");
        let mut open = vec![(NodeId::ROOT, Cursor { node: NodeId::ROOT, position, symmetry })];
        let mut caption = caption(record).map(|text| (record.end(), text));
        while let Some((node, mut cursor)) = open.pop() {
            if let Some(sibling) = record.next_sibling(node) {
                memory::push(&mut open, (sibling, cursor.clone()))?;
            }
            graft.follow(node, &mut cursor)?;
            // What a game's root says is about that game, and is in its caption.
            if record.has_notes(node) && (node != NodeId::ROOT || caption.is_none()) {
                graft.annotate(&cursor, &record.notes(node));
            }
            if let Some((_, comment)) = caption.take_if(|caption| caption.0 == node) {
                graft.annotate(&cursor, &Notes { comment, ..Notes::default() });
            }
            open.extend(record.children(node).next().map(|child| (child, cursor)));
        }
        Ok(())
    }

    /// The tree, unless nothing was added.
    pub fn finish(self) -> Result<Record, WriteError> {
        let mut tree = self.tree.ok_or(WriteError::Nothing)?;
        tree.mark_as_library();
        Ok(tree)
    }
}

/// The first rule that is named is the tree's.
fn adopt_rule(tree: &mut Record, record: &Record) -> Result<(), WriteError> {
    let [known, new] = [tree.variant(), record.variant()];
    let is_same_board = (known.size(), known.connect()) == (new.size(), new.connect());
    if !is_same_board || (known != new && tree.rule_is_named() && record.rule_is_named()) {
        return Err(WriteError::Mixed { tree: known, game: new });
    } else if record.rule_is_named() {
        tree.name_variant(new);
    }
    Ok(())
}

/// `Ann - Bo, Spring Cup, 2019: black wins`, and then the root's comment.
fn caption(record: &Record) -> Option<String> {
    let players = Side::BOTH.map(|side| record.player(side));
    let names = players.map(|name| name.unwrap_or("?")).join(" - ");
    let facts = [Some(names.as_str()), record.info("EV"), record.info("DT")];
    let facts = Vec::from_iter(facts.into_iter().flatten()).join(", ");
    let result = record.result().map_or(String::new(), |result| format!(": {result}"));
    let comment = &record.notes(NodeId::ROOT).comment;
    (players != [None, None]).then(|| format!("{facts}{result}\n{comment}").trim_end().to_owned())
}

/// One record on its way into the tree.
struct Graft<'a> {
    tree: &'a mut Record,
    set_ups: &'a mut HashMap<(NodeId, Stones), NodeId>,
    record: &'a Record,
    /// This node and those after it are the record's own.
    own: NodeId,
}

impl Graft<'_> {
    /// Takes the cursor from a node's parent to the node.
    fn follow(&mut self, node: NodeId, cursor: &mut Cursor) -> Result<(), WriteError> {
        if self.record.edit(&mut cursor.position, node)? {
            self.set_up(&self.record.notes(node), cursor)?;
        }
        let Some(Turn { side, play }) = self.record.turn(node) else { return Ok(()) };
        let before = cursor.position.clone();
        place(&mut cursor.position, play).map_err(|cause| crate::ReplayError::Move {
            number: self.record.moves_to(node).len(),
            cause,
        })?;
        let turn = Some(Turn { side, play: turned(play, cursor.symmetry) });
        let known = self.tree.children(cursor.node).find(|&child| self.tree.turn(child) == turn);
        (cursor.node, cursor.symmetry) = match known {
            Some(child) => (child, cursor.symmetry),
            None => match self.twin(&before, play, cursor) {
                Some(twin) => twin,
                None => (self.tree.try_add(cursor.node, turn)?, cursor.symmetry),
            },
        };
        Ok(())
    }

    fn set_up(&mut self, notes: &Notes, cursor: &mut Cursor) -> Result<(), OutOfMemory> {
        let place = (cursor.node, stones(&cursor.position, cursor.symmetry));
        if let Some(&known) = self.set_ups.get(&place) {
            cursor.node = known;
            return Ok(());
        }
        cursor.node = self.tree.try_add(cursor.node, None)?;
        let copy = self.tree.notes_mut(cursor.node);
        copy.setup = notes.setup.iter().map(|&(at, it)| (cursor.symmetry.apply(at), it)).collect();
        copy.to_move = Some(cursor.position.to_move());
        self.set_ups.insert(place, cursor.node);
        Ok(())
    }

    /// An earlier record's move that leads to the same position, and the symmetry that shows it.
    fn twin(&self, before: &Position, play: Move, cursor: &Cursor) -> Option<(NodeId, Symmetry)> {
        let mut earlier = self.tree.children(cursor.node).filter(|&it| it < self.own).peekable();
        earlier.peek()?;
        let hashes = PositionHashes::of(before);
        let key = hashes.after(play).key();
        earlier.find_map(|child| {
            let point = cursor.symmetry.inverse().apply(self.tree.turn(child)?.play.point()?);
            let mut twin = (hashes.after(point).key() == key).then(|| before.clone())?;
            twin.place(point);
            let wanted = stones(&twin, cursor.symmetry);
            let mut symmetries = Symmetry::all(before.size());
            Some((child, symmetries.find(|&it| stones(&cursor.position, it) == wanted)?))
        })
    }

    fn annotate(&mut self, cursor: &Cursor, notes: &Notes) {
        if notes.comment.is_empty() && notes.marks.is_empty() {
            return;
        }
        let size = self.tree.variant().size();
        let known = self.tree.notes_mut(cursor.node);
        let lines = |text: &str| format!("\n{text}\n");
        if !notes.comment.is_empty() && !lines(&known.comment).contains(&lines(&notes.comment)) {
            known.add_comment(&notes.comment);
        }
        let is_label = |mark: &Mark| matches!(mark, Mark::Label(_));
        for (point, mark) in notes.marks.iter().filter(|mark| size.contains(mark.0)) {
            let point = cursor.symmetry.apply(*point);
            if !known.marks.iter().any(|it| it.0 == point && is_label(&it.1) == is_label(mark)) {
                known.marks.push((point, mark.clone()));
            }
        }
    }
}

fn turned(play: Move, symmetry: Symmetry) -> Move {
    play.point().map_or(Move::Pass, |point| symmetry.apply(point).into())
}

fn stones(position: &Position, symmetry: Symmetry) -> Stones {
    let mut stones = Vec::from_iter(position.stones().map(|(at, side)| (symmetry.apply(at), side)));
    stones.sort_unstable();
    (stones, position.to_move())
}
