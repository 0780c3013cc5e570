//! The game tree. Its nodes sit in one array, so no depth can overflow the stack.

use std::iter::successors;
use std::num::NonZeroU32;

use narabe_rules::{Move, Side, Variant};

use crate::Notes;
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

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    /// `None` for the root and for a removed node.
    parent: Option<NodeId>,
    first_child: Option<NodeId>,
    last_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
    turn: Option<Turn>,
    /// The index of its notes, plus 1. Most nodes have none.
    notes: Option<NonZeroU32>,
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
    notes: Vec<Notes>,
    pub(crate) source: Source,
}

impl Record {
    /// The empty board of a known game.
    pub fn new(variant: Variant) -> Record {
        Record {
            variant,
            rule_is_named: true,
            nodes: vec![Node::default()],
            notes: Vec::new(),
            source: Source::default(),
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
        successors(self.nodes[node.index()].first_child, |&child| self.next_sibling(child))
    }

    /// The next variation in place of this node.
    pub fn next_sibling(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node.index()].next_sibling
    }

    /// A node's move. The root has none, nor has a node that only edits or annotates.
    pub fn turn(&self, node: NodeId) -> Option<Turn> {
        self.nodes[node.index()].turn
    }

    /// A node's comment, marks, set-up stones and other properties.
    pub fn notes(&self, node: NodeId) -> &Notes {
        self.nodes[node.index()].notes.map_or(&NO_NOTES, |at| &self.notes[at.get() as usize - 1])
    }

    /// The same, to be changed.
    pub fn notes_mut(&mut self, node: NodeId) -> &mut Notes {
        let at = self.nodes[node.index()].notes.get_or_insert_with(|| {
            self.notes.push(Notes::default());
            NodeId::new(self.notes.len() - 1).0
        });
        &mut self.notes[at.get() as usize - 1]
    }

    /// The root, and then the first child at each fork.
    pub fn main_line(&self) -> Vec<NodeId> {
        successors(Some(NodeId::ROOT), |&node| self.children(node).next()).collect()
    }

    /// The last node of the main line.
    pub fn end(&self) -> NodeId {
        self.main_line().pop().unwrap_or(NodeId::ROOT)
    }

    /// The nodes from the root to `node`, both included.
    pub fn path(&self, node: NodeId) -> Vec<NodeId> {
        let mut path: Vec<NodeId> = successors(Some(node), |&node| self.parent(node)).collect();
        path.reverse();
        path
    }

    /// The moves from the root to `node`.
    pub fn moves_to(&self, node: NodeId) -> Vec<Move> {
        self.path(node).into_iter().filter_map(|node| Some(self.turn(node)?.play)).collect()
    }

    /// `top` and all that follows it, depth first: each node before its children.
    pub fn subtree(&self, top: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(top), move |&node| {
            self.children(node).next().or_else(|| {
                successors(Some(node), |&node| self.parent(node))
                    .take_while(|&node| node != top)
                    .find_map(|node| self.next_sibling(node))
            })
        })
    }

    /// Adds a last child, judging nothing. [`play`](Record::play) is the checked way.
    pub fn add(&mut self, parent: NodeId, turn: Option<Turn>) -> NodeId {
        let node = NodeId::new(self.nodes.len());
        self.nodes.push(Node { parent: Some(parent), turn, ..Node::default() });
        match self.nodes[parent.index()].last_child.replace(node) {
            Some(elder) => self.nodes[elder.index()].next_sibling = Some(node),
            None => self.nodes[parent.index()].first_child = Some(node),
        }
        node
    }

    /// Removes a node and all that follows it. The root itself stays.
    pub fn remove(&mut self, node: NodeId) {
        self.remove_children(node);
        if let Some(parent) = self.parent(node) {
            self.set_children(parent, self.children(parent).filter(|&c| c != node).collect());
            self.forget(node);
        }
    }

    /// Removes all that follows a node.
    pub fn remove_children(&mut self, node: NodeId) {
        for gone in self.subtree(node).skip(1).collect::<Vec<_>>() {
            self.forget(gone);
        }
        self.set_children(node, Vec::new());
    }

    fn forget(&mut self, node: NodeId) {
        if let Some(at) = std::mem::take(&mut self.nodes[node.index()]).notes {
            self.notes[at.get() as usize - 1] = Notes::default();
        }
    }

    /// Makes the line through `node` the main line.
    pub fn promote(&mut self, node: NodeId) {
        for step in self.path(node).windows(2) {
            let mut children: Vec<NodeId> = self.children(step[0]).collect();
            children.sort_by_key(|&child| child != step[1]);
            self.set_children(step[0], children);
        }
    }

    fn set_children(&mut self, parent: NodeId, children: Vec<NodeId>) {
        for (at, child) in children.iter().enumerate() {
            self.nodes[child.index()].next_sibling = children.get(at + 1).copied();
        }
        let parent = &mut self.nodes[parent.index()];
        (parent.first_child, parent.last_child) =
            (children.first().copied(), children.last().copied());
    }

    pub(crate) fn doubt_rule(&mut self) {
        self.rule_is_named = false;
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
        self.notes.shrink_to_fit();
        self.notes.iter_mut().for_each(|notes| notes.properties.shrink_to_fit());
    }
}

/// Records are equal if their trees are, in whatever order the nodes were added.
impl PartialEq for Record {
    fn eq(&self, other: &Record) -> bool {
        fn shape(record: &Record) -> impl Iterator<Item = (usize, Option<Turn>, &Notes)> {
            let describe =
                |node| (record.children(node).count(), record.turn(node), record.notes(node));
            record.subtree(NodeId::ROOT).map(describe)
        }
        (self.variant, self.rule_is_named) == (other.variant, other.rule_is_named)
            && shape(self).eq(shape(other))
    }
}

impl Eq for Record {}
