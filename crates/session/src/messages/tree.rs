//! The part of a game tree that a page lists.

use std::collections::{HashSet, VecDeque};
use std::iter;

use narabe_records::{NodeId, Record};
use narabe_rules::{Move, Side};
use serde::{Deserialize, Serialize};

use super::named::Named;

/// A tree of more nodes is shown only around the current line.
const MOST_NODES: usize = 1500;
/// How far back and forward that line is followed.
const REACH: usize = 350;
/// The characters of a comment that the list shows.
const EXCERPT: usize = 140;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TreeNode {
    node: usize,
    /// The first node of the list has none. A parent comes before its children, the main one first.
    parent: Option<usize>,
    /// How many moves lead here.
    number: usize,
    r#move: Option<Named<Move>>,
    side: Option<Named<Side>>,
    /// The start of its comment, which ends in `…` if there is more.
    comment: String,
    /// Whether some of its children are left out.
    hides: bool,
}

/// The first child at each fork after `node`.
pub(super) fn line_after(record: &Record, node: NodeId) -> impl Iterator<Item = NodeId> {
    iter::successors(Some(node), |&node| record.children(node).next()).skip(1)
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub(super) enum Toward {
    Start,
    Back,
    Forward,
    End,
    PreviousVariation,
    NextVariation,
}

impl Toward {
    /// The node that a step leads to, which is the same one if there is no other that way.
    pub(super) fn from(self, record: &Record, node: NodeId) -> NodeId {
        let elder = |parent| record.children(parent).take_while(|&it| it != node).last();
        let found = match self {
            Toward::Start => Some(NodeId::ROOT),
            Toward::Back => record.parent(node),
            Toward::Forward => record.children(node).next(),
            Toward::End => line_after(record, node).last(),
            Toward::NextVariation => record.next_sibling(node),
            Toward::PreviousVariation => record.parent(node).and_then(elder),
        };
        found.unwrap_or(node)
    }
}

pub(super) fn child_with(record: &Record, node: NodeId, play: Move) -> Option<NodeId> {
    record.children(node).find(|&child| record.turn(child).is_some_and(|turn| turn.play == play))
}

fn excerpt(comment: &str) -> String {
    match comment.char_indices().nth(EXCERPT) {
        Some((cut, _)) => format!("{}…", comment[..cut].trim_end()),
        None => comment.to_owned(),
    }
}

/// The node that these forks lead to, or the last that there is on the way.
pub(super) fn follow_forks(record: &Record, forks: &[usize]) -> NodeId {
    let mut node = NodeId::ROOT;
    for &fork in forks {
        let Some(child) = record.children(node).nth(fork) else { break };
        node = child;
    }
    node
}

pub(super) fn around(record: &Record, current: NodeId) -> Vec<TreeNode> {
    let mut shown: HashSet<NodeId> = record.subtree(NodeId::ROOT).take(MOST_NODES + 1).collect();
    let mut top = NodeId::ROOT;
    if shown.len() > MOST_NODES {
        let back = iter::successors(Some(current), |&node| record.parent(node)).take(REACH);
        let back = Vec::from_iter(back);
        let others =
            back.iter().flat_map(|&node| record.children(node)).take(MOST_NODES - 2 * REACH);
        let ahead = line_after(record, current).take(REACH);
        shown = back.iter().copied().chain(ahead).chain(others).collect();
        top = back[back.len() - 1];
    }

    let mut nodes = Vec::new();
    let mut queue = VecDeque::from([(top, record.moves_to(top).len())]);
    while let Some((node, number)) = queue.pop_front() {
        let turn = record.turn(node);
        let (seen, hidden): (Vec<_>, Vec<_>) =
            record.children(node).partition(|child| shown.contains(child));
        nodes.push(TreeNode {
            node: node.index(),
            parent: record.parent(node).filter(|_| node != top).map(NodeId::index),
            number,
            r#move: turn.map(|turn| Named(turn.play)),
            side: turn.map(|turn| Named(turn.side)),
            comment: excerpt(&record.notes(node).comment),
            hides: !hidden.is_empty(),
        });
        let numbered = |child| (child, number + usize::from(record.turn(child).is_some()));
        queue.extend(seen.into_iter().map(numbered));
    }
    nodes
}
