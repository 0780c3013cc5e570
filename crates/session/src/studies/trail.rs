//! The way to a node in words, such as `h8 i9/1 -`: each node's move or a dash, and its rank unless
//! it is the first child. It still finds the node after variations are promoted or deleted.

use narabe_records::{NodeId, Record};
use narabe_rules::spaced;

fn word(record: &Record, node: NodeId) -> String {
    record.turn(node).map_or_else(|| "-".to_owned(), |turn| turn.play.to_string())
}

pub(crate) fn to(record: &Record, node: NodeId) -> String {
    let step = |node| match record.rank(node) {
        0 => word(record, node),
        rank => format!("{}/{rank}", word(record, node)),
    };
    spaced(record.path(node).into_iter().skip(1).map(step))
}

/// The node that a trail leads to, or as an error the last that there is on the way.
pub(crate) fn follow(record: &Record, trail: &str) -> Result<NodeId, NodeId> {
    trail.split_whitespace().try_fold(NodeId::ROOT, |node, step| {
        let (wanted, rank) = step.split_once('/').unwrap_or((step, "0"));
        let ranked = rank.parse().ok().and_then(|rank| record.children(node).nth(rank));
        let mut candidates = ranked.into_iter().chain(record.children(node));
        candidates.find(|&child| word(record, child) == wanted).ok_or(node)
    })
}
