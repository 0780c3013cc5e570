//! Changes that can be taken back. Each costs as much as it touches, however large the record is.

use std::collections::HashSet;

use narabe_rules::Variant;

use super::patch::{Patch, Step};
use super::{Node, NodeId, Record};
use crate::Notes;

/// A change of more steps is better saved by writing the record whole.
const MOST_STEPS: usize = 2000;

/// What a tracked change did.
#[derive(Debug)]
pub struct Edit {
    /// Takes it back.
    pub undo: Undo,
    /// Makes it in a copy of the record. A very large change has none.
    pub patch: Option<Patch>,
}

/// What takes a change back, once all later ones have been taken back.
#[derive(Clone, Debug, Default)]
pub struct Undo(Vec<Inverse>);

impl Undo {
    /// Whether the change left the record as it was.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

#[derive(Clone, Debug)]
enum Inverse {
    Cut(NodeId),
    /// A subtree as it was, its top first, and the top's rank among its siblings.
    Graft(Vec<(NodeId, Node)>, usize),
    Rank(NodeId, usize),
    Notes(NodeId, Box<Notes>),
    Rule(Variant, bool),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tracker {
    undo: Undo,
    steps: Vec<Step>,
    /// The nodes whose earlier notes are in `undo`.
    annotated: HashSet<NodeId>,
    /// The nodes that have come back with their notes.
    restored: Vec<NodeId>,
}

impl Record {
    /// Runs `change`, and tells what it did to the record.
    pub fn track<T>(&mut self, change: impl FnOnce(&mut Record) -> T) -> (T, Edit) {
        self.tracker = Some(Box::default());
        let result = change(self);
        let Tracker { mut undo, mut steps, restored, .. } =
            *self.tracker.take().expect("changes are tracked one at a time");
        let is_alive = |node: NodeId| self.node(node.index()).is_some();
        let mut noted = restored;
        undo.0.retain(|inverse| match inverse {
            Inverse::Notes(node, earlier) if is_alive(*node) => {
                let has_changed = *self.notes(*node) != **earlier;
                noted.extend(has_changed.then_some(*node));
                has_changed
            }
            _ => true,
        });
        noted.retain(|&node| is_alive(node));
        let patch = (steps.len() + noted.len() < MOST_STEPS).then(|| {
            steps.extend(noted.into_iter().map(|node| Step::notes(self, node)));
            Patch(steps)
        });
        (result, Edit { undo, patch })
    }

    /// Takes a change back. That is a change in its turn, whose undo makes the first again. A node
    /// that comes back has the id that it had.
    pub fn revert(&mut self, undo: Undo) -> Edit {
        let apply = |record: &mut Record| {
            for inverse in undo.0.into_iter().rev() {
                match inverse {
                    Inverse::Cut(node) => record.cut(node),
                    Inverse::Graft(nodes, rank) => record.graft(&nodes, rank),
                    Inverse::Rank(node, rank) => record.set_rank(node, rank),
                    Inverse::Notes(node, notes) => *record.notes_mut(node) = *notes,
                    Inverse::Rule(variant, is_named) => record.set_variant(variant, is_named),
                }
            }
        };
        self.track(apply).1
    }

    fn log(&mut self, step: impl FnOnce(&Record) -> Step) {
        if self.tracker.as_ref().is_some_and(|tracker| tracker.steps.len() < MOST_STEPS) {
            let step = step(self);
            self.tracker.get_or_insert_default().steps.push(step);
        }
    }

    fn remember(&mut self, inverse: Inverse) {
        if let Some(tracker) = &mut self.tracker {
            tracker.undo.0.push(inverse);
        }
    }

    pub(super) fn track_added(&mut self, node: NodeId) {
        self.remember(Inverse::Cut(node));
        self.log(|record| Step::add(record, node));
    }

    pub(super) fn track_notes(&mut self, node: NodeId) {
        if self.tracker.as_mut().is_some_and(|tracker| tracker.annotated.insert(node)) {
            self.remember(Inverse::Notes(node, Box::new(self.notes(node).into_owned())));
        }
    }

    /// Takes a subtree out, and keeps it for undo.
    pub(super) fn cut(&mut self, top: NodeId) {
        let Some(parent) = self.parent(top) else { return };
        self.log(|record| Step::Remove { at: record.forks_to(top) });
        let nodes = Vec::from_iter(self.subtree(top).map(|node| (node, self.nodes[node.index()])));
        let rank = self.rank(top);
        self.set_children(parent, self.children(parent).filter(|&it| it != top).collect());
        nodes.iter().for_each(|(node, _)| self.nodes[node.index()] = Node::EMPTY);
        self.remember(Inverse::Graft(nodes, rank));
    }

    fn graft(&mut self, nodes: &[(NodeId, Node)], rank: usize) {
        let Some(&(top, Node { parent: Some(parent), .. })) = nodes.first() else { return };
        nodes.iter().for_each(|&(node, content)| self.nodes[node.index()] = content);
        self.insert_child(parent, top, rank);
        self.remember(Inverse::Cut(top));
        for &(node, content) in nodes.iter().take(MOST_STEPS) {
            self.log(|record| Step::add(record, node));
            if let Some(tracker) = &mut self.tracker {
                tracker.restored.extend(content.notes.map(|_| node));
            }
        }
    }

    /// Moves a node among its siblings.
    pub(super) fn set_rank(&mut self, node: NodeId, rank: usize) {
        let earlier = self.rank(node);
        if let Some(parent) = self.parent(node).filter(|_| rank != earlier) {
            self.log(|record| Step::Rank { at: record.forks_to(node), rank });
            self.remember(Inverse::Rank(node, earlier));
            self.insert_child(parent, node, rank);
        }
    }

    fn insert_child(&mut self, parent: NodeId, child: NodeId, rank: usize) {
        let mut children = Vec::from_iter(self.children(parent).filter(|&it| it != child));
        children.insert(rank.min(children.len()), child);
        self.set_children(parent, children);
    }

    pub(super) fn set_variant(&mut self, variant: Variant, is_named: bool) {
        if (variant, is_named) != (self.variant, self.rule_is_named) {
            self.log(|_| Step::Rule { rule: variant.rule().name().to_owned(), is_named });
            self.remember(Inverse::Rule(self.variant, self.rule_is_named));
            (self.variant, self.rule_is_named) = (variant, is_named);
        }
    }
}
