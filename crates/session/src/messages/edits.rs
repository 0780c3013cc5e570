//! What each change does to the studied record. Each gives the node that it ends at.

use narabe_records::{NodeId, Record};
use narabe_rules::{Move, Rule, phrase};

use super::refusal::{Cause, Refusal};

pub(super) const LONGEST_COMMENT: usize = 20_000;

/// Refuses a line that cannot be played after `node`.
pub(super) fn check_line(record: &Record, node: NodeId, moves: &[Move]) -> Result<(), Refusal> {
    let mut trial = record.game_at(node)?;
    if moves.len() > 2 * trial.variant().size().area() {
        return Err(Refusal::too_large(phrase!(
            "study.long-line",
            "this line is longer than any game"
        )));
    }
    for &turn in moves {
        match turn {
            _ if !record.rule_is_named() => trial.play_on(turn)?,
            Move::Pass if trial.outcome().is_none() => trial.play_on(turn)?,
            _ => trial.play_as_recorded(turn)?,
        }
    }
    Ok(())
}

/// Follows the tree as far as it has these moves, and adds the rest.
pub(super) fn play(
    record: &mut Record,
    mut node: NodeId,
    moves: &[Move],
) -> Result<NodeId, Refusal> {
    for &turn in moves {
        let fork = past_the_result(record, node);
        node = record.play(fork, turn)?;
        record.unfold(node);
    }
    Ok(node)
}

/// Where a move after `node` goes. A game with a stated result is over, so it ends in a node
/// without a move, and what might have followed is a variation beside that node.
fn past_the_result(record: &mut Record, node: NodeId) -> NodeId {
    let is_end = || record.result().is_some() && node == record.end();
    let Some(parent) = record.parent(node).filter(|_| is_end()) else { return node };
    let only_ends = record.turn(node).is_none() && {
        let notes = record.notes(node);
        notes.setup.is_empty() && notes.to_move.is_none()
    };
    if only_ends {
        return parent;
    }
    record.add(node, None);
    node
}

/// Writes a comment in the place of `seen`, which is what its writer saw there. What the writer
/// has not seen stays, as when another tab has written too.
pub(super) fn comment(
    record: &mut Record,
    node: NodeId,
    text: &str,
    seen: Option<&str>,
) -> Result<NodeId, Refusal> {
    let comment = &mut record.notes_mut(node).comment;
    // A comment that came longer from a file can still be shortened.
    if text.chars().count() > LONGEST_COMMENT.max(comment.chars().count()) {
        let most = LONGEST_COMMENT;
        let limit = phrase!("study.long-comment", "a comment may have {most} characters", most);
        return Err(Refusal::too_large(limit));
    }
    let unseen = match seen {
        Some(seen) if seen != comment && text != comment => {
            comment.strip_suffix(&format!("\n{seen}")).unwrap_or(comment)
        }
        _ => "",
    };
    *comment = Vec::from_iter([unseen, text].into_iter().filter(|it| !it.is_empty())).join("\n");
    Ok(node)
}

/// RenLib's files, among others, name no rule.
pub(super) fn name_rule(record: &mut Record, node: NodeId, rule: Rule) -> Result<NodeId, Refusal> {
    record.set_rule(rule, true)?;
    for node in [NodeId::ROOT, record.end()] {
        record.game_at(node).map_err(|error| Refusal::new(Cause::NotAllowed, error))?;
    }
    Ok(node)
}

/// A game that loses a move of its main line is no longer the one whose result was stated.
pub(super) fn delete(record: &mut Record, node: NodeId) -> NodeId {
    let parent = record.parent(node).unwrap_or(NodeId::ROOT);
    let moves = record.moves_to(record.end());
    record.remove(node);
    if record.result().is_some() && record.moves_to(record.end()) != moves {
        record.set_result(None);
    }
    parent
}
