//! The game tree. Its nodes sit in one array, so no depth can overflow the stack.

mod patch;
mod undo;

use std::borrow::Cow;
use std::iter::successors;
use std::num::NonZeroU32;

use narabe_rules::{Move, Rule, Side, Variant, VariantError};

pub use self::patch::Patch;
use self::undo::Tracker;
pub use self::undo::{Edit, Undo};
use crate::Notes;
use crate::arena::{Arena, Handle, Note};
use crate::formats::renlib;
use crate::formats::rule_names::rule_named;
use crate::memory::{self, OutOfMemory};
use crate::notes::NO_NOTES;
use crate::source::Source;

/// A node of one [`Record`]. It stays valid until that node is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    /// The start of every record. It never has a move.
    pub const ROOT: NodeId = NodeId(NonZeroU32::MIN);

    /// A number that [`Record::node`] turns back into this node. The root's is 0.
    pub const fn index(self) -> usize {
        self.0.get() as usize - 1
    }

    fn new(index: usize) -> NodeId {
        let number = u32::try_from(index + 1).ok().and_then(NonZeroU32::new);
        NodeId(number.expect("a record has fewer than 2^32 nodes"))
    }
}

/// A move, and who made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// Who moved.
    pub side: Side,
    /// The stone or the pass.
    pub play: Move,
}

/// Siblings form a circular list, so that one link from the parent reaches both ends.
#[derive(Clone, Copy, Debug)]
struct Node {
    /// `None` for the root and for a removed node.
    parent: Option<NodeId>,
    last_child: Option<NodeId>,
    /// The next sibling, or after the last one the first.
    next: NodeId,
    turn: Option<Turn>,
    notes: Option<Handle>,
}

// A library's memory is this times its moves.
const _: () = assert!(size_of::<Node>() == 20);

impl Node {
    const EMPTY: Node =
        Node { parent: None, last_child: None, next: NodeId::ROOT, turn: None, notes: None };
}

/// A game, with its variations, comments, marks and set-up stones.
///
/// The first child at each fork is the main line. Facts about the whole game, such as the date,
/// are properties in the root's [`Notes`]. A method panics if given another record's node.
#[derive(Clone, Debug)]
pub struct Record {
    variant: Variant,
    rule_is_named: bool,
    nodes: Vec<Node>,
    notes: Arena,
    pub(crate) source: Source,
    /// While a change is being [tracked](Record::track).
    tracker: Option<Box<Tracker>>,
}

impl Record {
    /// The empty board of a known game.
    pub fn new(variant: Variant) -> Record {
        Record {
            variant,
            rule_is_named: true,
            nodes: vec![Node::EMPTY],
            notes: Arena::default(),
            source: Source::default(),
            tracker: None,
        }
    }

    /// The empty board of a game whose rule is only a guess.
    pub fn guessing(variant: Variant) -> Record {
        Record { rule_is_named: false, ..Record::new(variant) }
    }

    /// The game being played.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// Whether the rule is known. Under a guessed one, play may go on past a five or a foul.
    pub fn rule_is_named(&self) -> bool {
        self.rule_is_named
    }

    /// Gives the record another rule, judging nothing. Its own words for a different one go.
    pub fn set_rule(&mut self, rule: Rule, is_named: bool) -> Result<(), VariantError> {
        self.set_variant(
            Variant::new(rule, self.variant.size(), self.variant.connect())?,
            is_named,
        );
        if is_named && self.info("RU").is_some_and(|words| rule_named(words) != Some(rule)) {
            self.set_info("RU", "");
        }
        Ok(())
    }

    /// The node with this [`index`](NodeId::index), unless there is none or it was removed.
    pub fn node(&self, index: usize) -> Option<NodeId> {
        (index == 0 || self.nodes.get(index)?.parent.is_some()).then(|| NodeId::new(index))
    }

    /// The node before this one.
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node.index()].parent
    }

    /// The nodes that follow this one, the main line first.
    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.first_child(node), |&child| self.next_sibling(child))
    }

    fn first_child(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node.index()].last_child.map(|last| self.nodes[last.index()].next)
    }

    /// The next variation in place of this node.
    pub fn next_sibling(&self, node: NodeId) -> Option<NodeId> {
        let Node { parent, next, .. } = self.nodes[node.index()];
        (self.nodes[parent?.index()].last_child != Some(node)).then_some(next)
    }

    /// A node's move. The root has none, nor has a node that only edits or annotates.
    pub fn turn(&self, node: NodeId) -> Option<Turn> {
        self.nodes[node.index()].turn
    }

    /// A node's comment, marks, set-up stones and other properties.
    pub fn notes(&self, node: NodeId) -> Cow<'_, Notes> {
        self.nodes[node.index()].notes.map_or(Cow::Borrowed(&NO_NOTES), |at| self.notes.get(at))
    }

    /// The same, to be changed.
    pub fn notes_mut(&mut self, node: NodeId) -> &mut Notes {
        self.track_notes(node);
        self.notes.get_mut(&mut self.nodes[node.index()].notes)
    }

    /// What [`Notes::property`] gives for this node, borrowed from the record.
    pub fn property(&self, node: NodeId, name: &str) -> Option<&str> {
        self.notes.property(self.nodes[node.index()].notes?, name)
    }

    /// The root, and then the first child at each fork.
    pub fn main_line(&self) -> Vec<NodeId> {
        self.line_from(NodeId::ROOT).collect()
    }

    /// `node`, and then the first child at each fork.
    pub(crate) fn line_from(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(node), |&node| self.first_child(node))
    }

    /// The last node of the main line.
    pub fn end(&self) -> NodeId {
        self.line_from(NodeId::ROOT).last().unwrap_or(NodeId::ROOT)
    }

    /// The nodes from the root to `node`, both included.
    pub fn path(&self, node: NodeId) -> Vec<NodeId> {
        let mut path: Vec<NodeId> = successors(Some(node), |&node| self.parent(node)).collect();
        path.reverse();
        path
    }

    /// Which child leads to `node`, at each node from the root.
    pub fn forks_to(&self, node: NodeId) -> Vec<usize> {
        self.path(node).into_iter().skip(1).map(|node| self.rank(node)).collect()
    }

    /// How many of its siblings come before a node.
    pub fn rank(&self, node: NodeId) -> usize {
        let elders = |parent| self.children(parent).take_while(|&it| it != node).count();
        self.parent(node).map_or(0, elders)
    }

    /// The move at which RenLib opens the library, if one is marked so.
    pub fn marked_start(&self) -> Option<NodeId> {
        let mut nodes = self.subtree(NodeId::ROOT).skip(1);
        nodes.find(|&node| self.property(node, renlib::START).is_some())
    }

    /// The moves from the root to `node`.
    pub fn moves_to(&self, node: NodeId) -> Vec<Move> {
        self.path(node).into_iter().filter_map(|node| Some(self.turn(node)?.play)).collect()
    }

    /// `top` and all that follows it, depth first: each node before its children.
    pub fn subtree(&self, top: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(top), move |&node| {
            self.first_child(node).or_else(|| {
                successors(Some(node), |&node| self.parent(node))
                    .take_while(|&node| node != top)
                    .find_map(|node| self.next_sibling(node))
            })
        })
    }

    /// Adds a last child, judging nothing. [`play`](Record::play) is the checked way.
    pub fn add(&mut self, parent: NodeId, turn: Option<Turn>) -> NodeId {
        let node = NodeId::new(self.nodes.len());
        let first = match self.nodes[parent.index()].last_child.replace(node) {
            Some(elder) => std::mem::replace(&mut self.nodes[elder.index()].next, node),
            None => node,
        };
        self.nodes.push(Node { parent: Some(parent), next: first, turn, ..Node::EMPTY });
        if self.tracker.is_some() {
            self.track_added(node);
        }
        node
    }

    /// Removes a node and all that follows it. The root itself stays.
    pub fn remove(&mut self, node: NodeId) {
        if self.tracker.is_some() && node != NodeId::ROOT {
            return self.cut(node);
        }
        self.remove_children(node);
        if let Some(parent) = self.parent(node) {
            self.set_children(parent, self.children(parent).filter(|&c| c != node).collect());
            self.forget(node);
        }
    }

    /// Removes all that follows a node.
    pub fn remove_children(&mut self, node: NodeId) {
        if self.tracker.is_some() {
            return Vec::from_iter(self.children(node)).into_iter().for_each(|it| self.cut(it));
        }
        // Leaves are taken off one at a time, which needs no list of the whole subtree.
        let mut at = node;
        loop {
            if let Some(child) = self.first_child(at) {
                at = child;
            } else if let Some(parent) = self.parent(at).filter(|_| at != node) {
                match (self.next_sibling(at), self.nodes[parent.index()].last_child) {
                    (Some(next), Some(last)) => self.nodes[last.index()].next = next,
                    _ => self.nodes[parent.index()].last_child = None,
                }
                self.forget(at);
                at = parent;
            } else {
                return;
            }
        }
    }

    fn forget(&mut self, node: NodeId) {
        if let Some(at) = std::mem::replace(&mut self.nodes[node.index()], Node::EMPTY).notes {
            self.notes.forget(at);
        }
    }

    /// Makes the line through `node` the main line.
    pub fn promote(&mut self, node: NodeId) {
        self.path(node).into_iter().for_each(|node| self.set_rank(node, 0));
    }

    fn set_children(&mut self, parent: NodeId, children: Vec<NodeId>) {
        for (at, child) in children.iter().enumerate() {
            self.nodes[child.index()].next = children[(at + 1) % children.len()];
        }
        self.nodes[parent.index()].last_child = children.last().copied();
    }

    pub(crate) fn doubt_rule(&mut self) {
        self.rule_is_named = false;
    }

    /// Names the rule. The board must stay the same.
    pub(crate) fn name_variant(&mut self, variant: Variant) {
        self.variant = variant;
        self.rule_is_named = true;
    }

    /// The node that will be added next. Later nodes sort after earlier ones.
    pub(crate) fn next_node(&self) -> NodeId {
        NodeId::new(self.nodes.len())
    }

    pub(crate) fn reserve(&mut self, nodes: usize) {
        self.nodes.reserve_exact(nodes);
    }

    pub(crate) fn set_turn(&mut self, node: NodeId, turn: Turn) {
        self.nodes[node.index()].turn = Some(turn);
    }

    /// Gives back spare room, which adds up in a collection of many games.
    pub(crate) fn shrink(&mut self) {
        self.nodes.shrink_to_fit();
        self.notes.shrink();
    }
}

/// Building a tree whose size a file decides: compactly, and with fallible allocation.
impl Record {
    pub(crate) fn try_reserve(&mut self, nodes: usize) -> Result<(), OutOfMemory> {
        memory::reserve(&mut self.nodes, nodes)
    }

    pub(crate) fn try_add(
        &mut self,
        parent: NodeId,
        turn: Option<Turn>,
    ) -> Result<NodeId, OutOfMemory> {
        self.try_reserve(1).map(|()| self.add(parent, turn))
    }

    /// Adds to a node's notes, and leaves them packed as [`notes_mut`](Record::notes_mut) does not.
    pub(crate) fn add_note(
        &mut self,
        node: NodeId,
        note: Note,
        text: &str,
    ) -> Result<(), OutOfMemory> {
        let slot = &mut self.nodes[node.index()].notes;
        *slot = Some(self.notes.push(*slot, note, text)?);
        Ok(())
    }

    /// Adds a note without text. Nodes that start with the same one, and bring the same `cache`,
    /// share its entry.
    pub(crate) fn add_shared_note(
        &mut self,
        node: NodeId,
        note: Note,
        cache: &mut Option<Handle>,
    ) -> Result<(), OutOfMemory> {
        if self.has_notes(node) {
            return self.add_note(node, note, "");
        } else if cache.is_none() {
            *cache = Some(self.notes.push(None, note, "")?);
        }
        self.nodes[node.index()].notes = *cache;
        Ok(())
    }

    /// If not, the node's notes are empty.
    pub(crate) fn has_notes(&self, node: NodeId) -> bool {
        self.nodes[node.index()].notes.is_some()
    }

    /// Probes for what it takes to use this record: to list its main line, and to unpack a node.
    pub(crate) fn ensure_working_room(&self) -> Result<(), OutOfMemory> {
        let handles = self.nodes.iter().filter_map(|node| node.notes);
        let largest = handles.map(|at| self.notes.working_room(at)).max().unwrap_or(0);
        let line = self.line_from(NodeId::ROOT).count();
        memory::ensure_room(largest.saturating_add(line.saturating_mul(4 * size_of::<NodeId>())))
    }
}

/// Records are equal if their trees are, in whatever order the nodes were added.
impl PartialEq for Record {
    fn eq(&self, other: &Record) -> bool {
        fn shape(record: &Record) -> impl Iterator<Item = (usize, Option<Turn>, Cow<'_, Notes>)> {
            let describe =
                |node| (record.children(node).count(), record.turn(node), record.notes(node));
            record.subtree(NodeId::ROOT).map(describe)
        }
        (self.variant, self.rule_is_named) == (other.variant, other.rule_is_named)
            && shape(self).eq(shape(other))
    }
}

impl Eq for Record {}
