//! What a page can do at its current node.

use narabe_records::{NodeId, Record};
use narabe_rules::{Move, Point, Rule, phrase};
use serde::Deserialize;

use super::edits;
use super::marks::{self, Shape};
use super::named::Named;
use super::refusal::Refusal;
use super::tree::{self, Toward};
use crate::studies::{Direction, Document};

/// Something done at the current node.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "kebab-case")]
pub(super) enum Change {
    Go {
        node: usize,
    },
    Step {
        to: Toward,
    },
    Play {
        moves: Vec<Named<Move>>,
    },
    Comment {
        text: String,
        /// The comment that the writer saw. Whatever else is there stays.
        #[cfg_attr(test, ts(optional))]
        seen: Option<String>,
    },
    Mark {
        point: Named<Point>,
        shape: Shape,
    },
    Rule {
        rule: Named<Rule>,
    },
    Promote,
    Delete,
    Undo,
    Redo,
}

/// What lets a page send changes ahead of their replies, and again after a lost connection.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Ticket {
    /// Drawn at random.
    pub(super) number: u64,
    /// The node that the page shows. Without it, the change follows on from the one before.
    pub(super) node: Option<usize>,
}

impl Change {
    /// Makes the change at `node`, and gives the node that it ends at. `typed` is the document's
    /// version after the page's last change, if that was to this node's comment.
    pub(super) fn make(
        self,
        document: &mut Document,
        node: NodeId,
        ticket: Option<u64>,
        typed: &mut Option<u64>,
    ) -> Result<NodeId, Refusal> {
        let is_typing = typed.take() == Some(document.version());
        let mut edit = |change: &dyn Fn(&mut Record) -> Result<NodeId, Refusal>| {
            document.edit(node, ticket, false, change)
        };
        match self {
            Change::Go { node } => {
                let missing = || Refusal::missing(phrase!("missing.node", "there is no such node"));
                playable(document.record(), document.record().node(node).ok_or_else(missing)?)
            }
            Change::Step { to } => playable(document.record(), to.from(document.record(), node)),
            Change::Play { moves } => {
                let moves = Vec::from_iter(moves.into_iter().map(|it| it.0));
                edits::check_line(document.record(), node, &moves)?;
                let (fork, rest) = follow(document, node, &moves);
                document.edit(node, ticket, false, |record| edits::play(record, fork, rest))
            }
            Change::Comment { text, seen } => {
                let version = document.version();
                let write =
                    |record: &mut Record| edits::comment(record, node, &text, seen.as_deref());
                document.edit(node, ticket, is_typing, write)?;
                *typed = Some(document.version()).filter(|&it| is_typing || it != version);
                Ok(node)
            }
            Change::Mark { point, shape } => {
                edit(&|record| marks::toggle(record, node, point.0, shape).map(|()| node))
            }
            Change::Rule { rule } => edit(&|record| edits::name_rule(record, node, rule.0)),
            Change::Promote => edit(&|record| {
                record.promote(node);
                Ok(node)
            }),
            Change::Delete => edit(&|record| Ok(edits::delete(record, node))),
            Change::Undo => document.travel(Direction::Undo, ticket).ok_or_else(|| {
                Refusal::missing(phrase!("missing.undo", "there is nothing to undo"))
            }),
            Change::Redo => document.travel(Direction::Redo, ticket).ok_or_else(|| {
                Refusal::missing(phrase!("missing.redo", "there is nothing to redo"))
            }),
        }
    }
}

fn playable(record: &Record, node: NodeId) -> Result<NodeId, Refusal> {
    record.game_at(node)?;
    Ok(node)
}

/// Walks along the moves that a position database knows, which changes nothing, and gives the rest.
fn follow<'a>(
    document: &mut Document,
    mut node: NodeId,
    moves: &'a [Move],
) -> (NodeId, &'a [Move]) {
    let mut rest = moves;
    while document.record().has_database()
        && let [play, later @ ..] = rest
        && let Some(child) = tree::child_with(document.record(), node, *play)
    {
        document.unfold(child);
        (node, rest) = (child, later);
    }
    (node, rest)
}
