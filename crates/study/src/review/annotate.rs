//! A review written into its game's record, as comments and variations.

use narabe_records::{NodeId, Record, Turn};
use narabe_rules::{Move, Phrased, Side};

use super::erase::erase;
use super::transcript::move_nodes;
use super::{Judgement, Label, Remark, Review};

impl Review {
    /// Adds the review to the record whose main line was reviewed: a summary at the root, a comment
    /// on each move, and better moves and proofs as variations. It takes the place of any review
    /// written before. All else that the record had stays, and its main line stays the same.
    pub fn annotate(&self, record: &mut Record) {
        erase(record);
        let nodes = move_nodes(record, record.end());
        for judged in &self.moves {
            let turn = Some(Turn { side: judged.side(), play: judged.played });
            let node = nodes.get(judged.number - 1).filter(|&&node| record.turn(node) == turn);
            node.into_iter().for_each(|&node| annotate_move(record, node, judged));
        }
        record.notes_mut(NodeId::ROOT).add_comment(&self.summary().join("\n"));
    }

    /// Each side's accuracy and faults, the choice of colour and the turning point, in English: a line each.
    pub fn summary(&self) -> Vec<String> {
        let of_side = |side: Side| {
            let accuracy = self.accuracy(side).map(|it| format!("accuracy {it:.0}%"));
            let faults = [
                (Label::Inaccuracy, "inaccuracies"),
                (Label::Mistake, "mistakes"),
                (Label::Blunder, "blunders"),
            ];
            let faults = faults.map(|(label, plural)| match self.count(side, label) {
                1 => format!("1 {label}"),
                count => format!("{count} {plural}"),
            });
            let name = if side == Side::Black { "Black" } else { "White" };
            format!("{name}: {}.", Vec::from_iter(accuracy.into_iter().chain(faults)).join(", "))
        };
        let turning_point = self.turning_point().map(|it| format!("Turning point: {it}."));
        let choice = self.choice.map(|it| format!("{it}."));
        Side::BOTH.map(of_side).into_iter().chain(choice).chain(turning_point).collect()
    }
}

fn annotate_move(record: &mut Record, node: NodeId, judged: &Judgement) {
    let lines = [format!("{judged}.")].into_iter().chain(judged.sentences());
    let notes = record.notes_mut(node);
    notes.add_comment(&Vec::from_iter(lines).join("\n"));
    // SGF allows a move one such sign, and an annotator's own stays.
    if let Some((name, value)) = judged.label.sgf_sign()
        && ["BM", "DO", "IT", "TE"].iter().all(|sign| notes.property(sign).is_none())
    {
        notes.set_property(name, value);
    }

    if judged.shows_better() {
        let text = format!("Better: {} has {:.0}%.", judged.side(), 100.0 * judged.before);
        graft(record, node, judged.side(), &judged.better, &text);
    }
    for remark in &judged.remarks {
        if let Remark::AllowsWin(win) = remark {
            let line = Vec::from_iter([judged.played].into_iter().chain(win.line.iter().copied()));
            graft(record, node, judged.side(), &line, &format!("The proof of {}.", win.phrase()));
        }
    }
    let is_proved = judged.remarks.iter().any(|it| matches!(it, Remark::AllowsWin(_)));
    if let Some(reply) = judged.reply().filter(|_| !is_proved) {
        let text = format!("The best reply to {} is {reply}.", judged.played);
        graft(record, node, judged.side(), &[judged.played, reply.into()], &text);
    }
}

/// Adds a line that starts in the place of `beside`, along the moves that are there already. The
/// first new move gets the comment.
fn graft(record: &mut Record, beside: NodeId, mut side: Side, line: &[Move], text: &str) {
    let (Some(mut node), main_end) = (record.parent(beside), record.end()) else { return };
    let mut setup = record.notes(beside).setup.clone();
    let mut text = Some(text);
    for (at, &play) in line.iter().enumerate() {
        let turn = Some(Turn { side, play });
        // A move added after the last one would lengthen the game, so that one is repeated.
        let fits = |&child: &NodeId| {
            (record.turn(child), &record.notes(child).setup) == (turn, &setup)
                && (child != main_end || at + 1 == line.len())
        };
        let found = record.children(node).find(fits);
        node = found.unwrap_or_else(|| record.add(node, turn));
        if found.is_none() && (text.is_some() || !setup.is_empty()) {
            let notes = record.notes_mut(node);
            notes.setup = setup.clone();
            notes.comment = text.take().unwrap_or("").to_owned();
        }
        setup.clear();
        side = side.opponent();
    }
}
