//! Taking a written review out of a record again.
//!
//! A review is known by its wording, which has only been added to since the first release. So one
//! that any release wrote is found, even after another program has saved the file.

use std::collections::{HashMap, HashSet};

use narabe_records::{NodeId, Record};
use narabe_rules::Move;

use super::Label;

/// How the sentences under a move's verdict begin. `*` stands for a move.
const SENTENCES: &[&str] = &[
    "Wins the game.",
    "Is a forbidden ",
    "Passes too, and draws",
    "Leaves the ",
    "Leaves black a three",
    "Leaves white a three",
    "Stops the ",
    "Makes a ",
    "Makes an open ",
    "Misses a ",
    "There was a win ",
    "There was a forced win ",
    "Finds a ",
    "Allows black a ",
    "Allows white a ",
    "The game is lost already.",
    "The reply * ",
    "Better is *",
    "Is out of the fight",
    "Leaves black a double two",
    "Leaves white a double two",
    "Has less room: ",
    "Spends the ",
    "Invites the block *",
    "* makes a",
    "* joins ",
    "* takes the point where ",
    "* prepares a three",
    "* prepares a double two",
];

/// Removes the comments, signs and variations that reviews wrote. A variation that a person has
/// played on in, annotated or made the main line stays.
pub(super) fn erase(record: &mut Record) {
    let has_comment = |&node: &NodeId| !record.notes(node).comment.is_empty();
    let commented = Vec::from_iter(record.subtree(NodeId::ROOT).filter(has_comment));
    // By fork: what was erased from the nodes that follow it.
    let mut erased: HashMap<Option<NodeId>, String> = HashMap::new();
    let mut variations = Vec::new();
    for node in commented {
        let comment = record.notes(node).comment.clone();
        let mut label = None;
        let mut is_under_verdict = false;
        let (ours, kept): (Vec<&str>, Vec<&str>) = comment.split('\n').partition(|line| {
            let verdict = label_in_verdict(line);
            label = label.or(verdict);
            is_under_verdict = verdict.is_some() || is_under_verdict && is_sentence(line);
            is_under_verdict || heads_a_variation(line) || node == NodeId::ROOT && is_summary(line)
        });
        if ours.is_empty() {
            continue;
        }
        variations.extend(ours.iter().any(|line| heads_a_variation(line)).then_some(node));
        *erased.entry(record.parent(node)).or_default() += &(ours.join(" ") + " ");
        let notes = record.notes_mut(node);
        notes.comment = kept.join("\n");
        if let Some((name, value)) = label.and_then(Label::sgf_sign)
            && notes.property(name) == Some(value)
        {
            notes.remove_property(name);
        }
    }

    let main_line: HashSet<NodeId> = record.main_line().into_iter().collect();
    for top in variations.into_iter().rev().filter(|top| !main_line.contains(top)) {
        let told = Vec::from_iter(erased[&record.parent(top)].split(' ').filter_map(move_in));
        let is_untouched = |node: NodeId| {
            let mut notes = record.notes(node).into_owned();
            notes.setup.retain(|_| node != top);
            notes == Default::default()
                && record.children(node).nth(1).is_none()
                && record.turn(node).is_some_and(|turn| told.contains(&turn.play))
        };
        if record.subtree(top).all(is_untouched) {
            record.remove(top);
        }
    }
}

fn move_in(word: &str) -> Option<Move> {
    word.trim_end_matches(['.', ',', ':', '?', '!']).parse().ok()
}

fn is_percentage(text: &str) -> bool {
    text.trim_end_matches('.').strip_suffix('%').is_some_and(|it| it.parse::<u8>().is_ok())
}

/// The label in `14. k9?? white, blunder, 52% to 0%.`
fn label_in_verdict(line: &str) -> Option<Label> {
    let [played, label, chances] = line.split(", ").collect::<Vec<_>>().try_into().ok()?;
    let (before, after) = chances.split_once(" to ")?;
    let is_move = played.split_once(". ").is_some_and(|it| it.0.parse::<usize>().is_ok());
    let label = if label == super::judgement::ALREADY_LOST { Label::Good.name() } else { label };
    let label = Label::ALL.into_iter().find(|known| known.name() == label);
    label.filter(|_| is_move && is_percentage(before) && is_percentage(after))
}

pub(super) fn is_sentence(line: &str) -> bool {
    let begins = |start: &str| match start.split_once('*') {
        None => line.starts_with(start),
        Some((before, after)) => line.strip_prefix(before).is_some_and(|rest| {
            let (word, rest) = rest.split_at(rest.find(' ').unwrap_or(rest.len()));
            move_in(word).is_some() && rest.starts_with(after)
        }),
    };
    line.ends_with('.') && SENTENCES.iter().copied().any(begins)
}

fn heads_a_variation(line: &str) -> bool {
    let better = line.strip_prefix("Better: ").and_then(|rest| rest.split_once(" has "));
    better.is_some_and(|(_, chance)| is_percentage(chance))
        || ["The proof of a win ", "The proof of a forced win "]
            .iter()
            .any(|it| line.starts_with(it))
        || line
            .strip_prefix("The best reply to ")
            .is_some_and(|rest| rest.split(" is ").all(|it| move_in(it).is_some()))
}

fn is_summary(line: &str) -> bool {
    let is_side = line.starts_with("Black: ") || line.starts_with("White: ");
    is_side && line.contains(" inaccurac") && line.contains(" blunder")
        || line.strip_prefix("Turning point: ").and_then(label_in_verdict).is_some()
        || line.starts_with("Choice of colour after move ") && line.ends_with("%.")
}
