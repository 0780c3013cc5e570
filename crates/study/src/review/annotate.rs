//! A review written into its game's record, as comments and variations.

use narabe_records::{NodeId, Record, Turn};
use narabe_rules::{Move, Phrased, Side};

use super::transcript::move_nodes;
use super::{Judgement, Label, Remark, Review};

impl Review {
    /// Adds the review to the record whose main line was reviewed: a summary at the root, a comment
    /// on each move, and better moves and proofs as variations. All that the record had stays, and
    /// its main line stays the same.
    pub fn annotate(&self, record: &mut Record) {
        let nodes = move_nodes(record, record.end());
        for judged in &self.moves {
            let turn = Some(Turn { side: judged.side(), play: judged.played });
            let node = nodes.get(judged.number - 1).filter(|&&node| record.turn(node) == turn);
            node.into_iter().for_each(|&node| annotate_move(record, node, judged));
        }
        comment(record, NodeId::ROOT, &self.summary().join("\n"));
    }

    /// Each side's accuracy and faults, and the turning point, in English: a line each.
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
        Side::BOTH.map(of_side).into_iter().chain(turning_point).collect()
    }
}

fn annotate_move(record: &mut Record, node: NodeId, judged: &Judgement) {
    let lines = [format!("{judged}.")].into_iter().chain(judged.sentences());
    comment(record, node, &Vec::from_iter(lines).join("\n"));
    // SGF allows a move one such sign, and an annotator's own stays.
    let notes = record.notes_mut(node);
    if ["BM", "DO", "IT", "TE"].iter().all(|sign| notes.property(sign).is_none()) {
        match judged.label {
            Label::Inaccuracy => notes.set_property("DO", ""),
            Label::Mistake => notes.set_property("BM", "1"),
            Label::Blunder => notes.set_property("BM", "2"),
            Label::Best | Label::Good => {}
        }
    }

    let is_told = judged.label.is_fault() || judged.remarks.iter().any(|it| it.win().is_some());
    if is_told && !judged.better.is_empty() {
        let text = format!("Better: {} has {:.0}%.", judged.side(), 100.0 * judged.before);
        graft(record, node, judged.side(), &judged.better, &text);
    }
    for remark in &judged.remarks {
        if let Remark::AllowsWin(win) = remark {
            let line = Vec::from_iter([judged.played].into_iter().chain(win.line.iter().copied()));
            graft(record, node, judged.side(), &line, &format!("The proof of {}.", win.phrase()));
        }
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

fn comment(record: &mut Record, node: NodeId, text: &str) {
    if !record.notes(node).comment.contains(text) {
        record.notes_mut(node).add_comment(text);
    }
}
