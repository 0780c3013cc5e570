//! A change as data, which can be stored and made again in another copy of its record.

use narabe_rules::{Side, Variant};
use serde::{Deserialize, Serialize};

use super::{NodeId, Record, Turn};
use crate::{ReadOptions, read};

/// The steps of one change. It fits a record with the same tree, such as one that was read from
/// [`to_verbatim_sgf`](Record::to_verbatim_sgf).
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Patch(pub(super) Vec<Step>);

/// A node is named by its [forks](Record::forks_to).
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub(super) enum Step {
    /// `turn` is a side and a move: `black h8`.
    Add {
        at: Vec<usize>,
        turn: Option<String>,
    },
    Remove {
        at: Vec<usize>,
    },
    Rank {
        at: Vec<usize>,
        rank: usize,
    },
    /// `sgf` is a record of one node, which has the notes.
    Notes {
        at: Vec<usize>,
        sgf: String,
    },
    Rule {
        rule: String,
        is_named: bool,
    },
}

impl Step {
    pub(super) fn add(record: &Record, node: NodeId) -> Step {
        let turn = record.turn(node).map(|Turn { side, play }| format!("{side} {play}"));
        Step::Add { at: record.forks_to(node), turn }
    }

    pub(super) fn notes(record: &Record, node: NodeId) -> Step {
        let mut carrier = Record::guessing(record.variant());
        *carrier.notes_mut(NodeId::ROOT) = record.notes(node).into_owned();
        Step::Notes { at: record.forks_to(node), sgf: carrier.to_verbatim_sgf() }
    }
}

fn read_turn(text: &str) -> Option<Turn> {
    let (side, play) = text.split_once(' ')?;
    Some(Turn {
        side: Side::BOTH.into_iter().find(|it| it.name() == side)?,
        play: play.parse().ok()?,
    })
}

impl Record {
    /// Makes a change, and tells whether all of it fitted. It ends at a step that does not.
    #[must_use]
    pub fn apply(&mut self, patch: &Patch) -> bool {
        patch.0.iter().all(|step| self.take_step(step).is_some())
    }

    fn take_step(&mut self, step: &Step) -> Option<()> {
        match step {
            Step::Add { at, turn } => {
                let (&rank, above) = at.split_last()?;
                let turn = if let Some(text) = turn { Some(read_turn(text)?) } else { None };
                let node = self.add(self.node_at(above)?, turn);
                self.set_rank(node, rank);
            }
            Step::Remove { at } => self.remove(self.node_at(at)?),
            Step::Rank { at, rank } => self.set_rank(self.node_at(at)?, *rank),
            Step::Notes { at, sgf } => {
                let carrier = read(sgf.as_bytes(), &ReadOptions::verbatim()).ok()?;
                let carrier = carrier.into_first().ok()?;
                *self.notes_mut(self.node_at(at)?) = carrier.notes(NodeId::ROOT).into_owned();
            }
            Step::Rule { rule, is_named } => {
                let rule = rule.parse::<Variant>().ok()?.rule();
                let variant = Variant::new(rule, self.variant.size(), self.variant.connect());
                self.set_variant(variant.ok()?, *is_named);
            }
        }
        Some(())
    }

    fn node_at(&self, forks: &[usize]) -> Option<NodeId> {
        forks.iter().try_fold(NodeId::ROOT, |node, &fork| self.children(node).nth(fork))
    }
}
