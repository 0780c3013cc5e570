//! Writing SGF.
//!
//! No node repeats a property or a point, or has both set-up and a move. RenLib's reader asks for
//! more: the move first in its node, `tt` for a pass, and a move in every node (see [`fold`]).

use std::borrow::Cow;

use narabe_rules::{Move, Point, Side, Size};

use super::fold::{self, FOLDED};
use crate::formats::rule_names::{name_of, rule_named};
use crate::memory::Output;
use crate::notes::{PointSet, SHAPES};
use crate::read::usual_connect;
use crate::{Mark, NodeId, Notes, Record, Turn};

/// A line is broken at the first node past this many bytes.
const LINE: usize = 72;

impl Record {
    /// The whole record as one SGF tree, in UTF-8. Trees joined end to end are a collection.
    ///
    /// # Panics
    /// If the memory runs out, which [`write`](crate::write()) reports as an error.
    pub fn to_sgf(&self) -> String {
        self.sgf_in(Style::Whole)
    }

    /// As [`to_sgf`](Record::to_sgf), but each node is one node of the text, so that reading it
    /// [verbatim](crate::ReadOptions::verbatim) gives the very same tree.
    pub fn to_verbatim_sgf(&self) -> String {
        self.sgf_in(Style::Verbatim)
    }

    fn sgf_in(&self, style: Style) -> String {
        let mut out = Output::default();
        TreeWriter { record: self, out: &mut out, style }.tree();
        String::from_utf8(out.finish().expect("there is memory for the text")).expect("it is UTF-8")
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Whole,
    Verbatim,
    Export,
}

/// As [`Record::to_sgf`], for other programs: the comment and marks of a node between two moves go
/// to the node before it, which shows the same position.
pub(crate) fn export(record: &Record, out: &mut Output) {
    TreeWriter { record, out, style: Style::Export }.tree();
}

struct TreeWriter<'a> {
    record: &'a Record,
    out: &'a mut Output,
    style: Style,
}

impl TreeWriter<'_> {
    fn tree(&mut self) {
        let record = self.record;
        let last_move = self.last_move_before_fork();
        let mut may_fold = self.style != Style::Verbatim;
        let mut line_start = self.out.len();
        let mut last = NodeId::ROOT;
        let mut nodes = record.subtree(NodeId::ROOT);
        while let Some(node) = nodes.next() {
            if let Some(parent) = record.parent(node) {
                self.close(last, parent);
                let is_variation = is_variation(record, node);
                if is_variation || parent == NodeId::ROOT || self.out.len() - line_start > LINE {
                    self.out.put("\n");
                    line_start = self.out.len();
                }
                self.out.put(if is_variation { "(;" } else { ";" });
            } else {
                self.out.put("(;");
            }
            may_fold &= node != last_move;
            let folded = if may_fold { self.foldable_after(node) } else { 0 };
            self.node(node, folded);
            last = nodes.by_ref().take(folded).last().unwrap_or(node);
        }
        self.close(last, NodeId::ROOT);
        self.out.put(")\n");
    }

    /// RenLib reads no variation, so nothing past this node needs folding.
    fn last_move_before_fork(&self) -> NodeId {
        let record = self.record;
        let trunk = record.line_from(NodeId::ROOT).take_while(|&node| !is_variation(record, node));
        trunk.filter(|&node| record.turn(node).is_some()).last().unwrap_or(NodeId::ROOT)
    }

    /// How many of the nodes after this one can be written as part of it.
    fn foldable_after(&self, node: NodeId) -> usize {
        let record = self.record;
        let is_foldable = |&node: &NodeId| {
            record.turn(node).is_none() && {
                let notes = record.notes(node);
                let has_remarks = !notes.comment.is_empty() || !notes.marks.is_empty();
                !has_edits(&notes)
                    && (self.style == Style::Export || !has_remarks)
                    && notes.properties.grouped().all(|(name, _)| fold::is_foldable(name))
            }
        };
        record.line_from(node).skip(1).take_while(is_foldable).count()
    }

    /// Closes the variations from `node` up to its ancestor `top`.
    fn close(&mut self, mut node: NodeId, top: NodeId) {
        while node != top
            && let Some(parent) = self.record.parent(node)
        {
            if is_variation(self.record, node) {
                self.out.put(")");
            }
            node = parent;
        }
    }

    /// Writes a node, and as part of it the `folded` nodes that follow.
    fn node(&mut self, node: NodeId, folded: usize) {
        let record = self.record;
        let size = record.variant().size();
        let folded = || record.line_from(node).skip(1).take(folded).map(|node| record.notes(node));
        let mut notes = record.notes(node);
        for later in folded().filter(|notes| !notes.comment.is_empty() || !notes.marks.is_empty()) {
            lift(&later, &mut notes);
        }

        let is_verbatim = self.style == Style::Verbatim;
        let mut out = NodeWriter { out: self.out, name: "", size };
        let keeps_rule = node != NodeId::ROOT || out.header(record);
        out.edits(&notes);
        if let Some(turn) = record.turn(node) {
            if has_edits(&notes) && !is_verbatim {
                out.out.put(";");
            }
            out.turn(turn);
        }
        out.properties(&notes, |name| name != FOLDED && (keeps_rule || name != "RU"));
        out.marks(&notes.marks);
        // A reader passes over a node that has no property.
        if !notes.comment.is_empty() || (is_verbatim && out.name.is_empty()) {
            out.value("C", &notes.comment);
        }
        out.properties(&notes, |name| name == FOLDED);
        for later in folded().filter(|notes| notes.properties().next().is_some()) {
            let mut text = Output::default();
            NodeWriter { out: &mut text, name: "", size }.properties(&later, |_| true);
            match text.finish() {
                Ok(text) => out.value(FOLDED, &String::from_utf8_lossy(&text)),
                Err(error) => out.out.fail(error),
            }
        }
    }
}

fn is_variation(record: &Record, node: NodeId) -> bool {
    record.parent(node).is_some_and(|parent| record.children(parent).nth(1).is_some())
}

fn has_edits(notes: &Notes) -> bool {
    !notes.setup.is_empty() || notes.to_move.is_some()
}

fn lift(later: &Notes, notes: &mut Cow<Notes>) {
    let notes = notes.to_mut();
    if !later.comment.is_empty() {
        notes.add_comment(&later.comment);
    }
    for (point, mark) in &later.marks {
        let is_label = |mark: &Mark| matches!(mark, Mark::Label(_));
        notes.marks.retain(|old| old.0 != *point || is_label(&old.1) != is_label(mark));
        notes.marks.push((*point, mark.clone()));
    }
}

/// The properties of one node.
struct NodeWriter<'a> {
    out: &'a mut Output,
    /// The property being written, whose next value needs no name.
    name: &'a str,
    size: Size,
}

impl<'a> NodeWriter<'a> {
    /// Tells whether the root's own `RU` still holds, which may be an opening rule's name.
    fn header(&mut self, record: &Record) -> bool {
        let variant = record.variant();
        let size = self.size;
        self.out.put("GM[4]FF[4]CA[UTF-8]");
        let sides = format!("{}:{}", size.width(), size.height());
        let is_square = size.width() == size.height();
        self.value("SZ", &if is_square { size.width().to_string() } else { sides });
        if variant.connect() != 5 || usual_connect(size) != 5 {
            self.value("NK", &variant.connect().to_string());
        }
        let stated = record.info("RU").and_then(rule_named);
        let keeps_words = !record.rule_is_named() || stated == Some(variant.rule());
        if !keeps_words {
            self.value("RU", &name_of(variant.rule()));
        }
        keeps_words
    }

    fn edits(&mut self, notes: &Notes) {
        let stones = notes.setup.iter().map(|&(point, stone)| match stone {
            Some(Side::Black) => ("AB", point, None),
            Some(Side::White) => ("AW", point, None),
            None => ("AE", point, None),
        });
        self.lists(stones);
        if let Some(side) = notes.to_move {
            self.value("PL", letter(side));
        }
    }

    fn turn(&mut self, Turn { side, play }: Turn) {
        self.start(letter(side));
        self.out.put("[");
        match play {
            Move::Place(point) => self.point(point),
            Move::Pass if self.size.width().max(self.size.height()) <= 19 => self.out.put("tt"),
            Move::Pass => {}
        }
        self.out.put("]");
    }

    fn properties(&mut self, notes: &'a Notes, is_wanted: impl Fn(&str) -> bool) {
        for (name, values) in notes.properties.grouped().filter(|(name, _)| is_wanted(name)) {
            self.start(name);
            for value in values {
                self.out.put("[");
                self.text(value);
                self.out.put("]");
            }
        }
    }

    fn marks(&mut self, marks: &[(Point, Mark)]) {
        self.lists(marks.iter().filter_map(|(point, mark)| match mark {
            Mark::Label(label) => Some(("LB", *point, Some(label.as_str()))),
            _ => SHAPES.iter().find(|shape| shape.1 == *mark).map(|shape| (shape.0, *point, None)),
        }));
    }

    /// Writes lists of points, each with its label if it has one: each list once, in the order of
    /// their first use. Of several labels on a point, or of several other items, the last counts.
    fn lists<'t>(
        &mut self,
        items: impl DoubleEndedIterator<Item = (&'static str, Point, Option<&'t str>)>,
    ) {
        let mut seen = [PointSet::default(); 2];
        let counts =
            |item: &(_, Point, Option<_>)| seen[usize::from(item.2.is_some())].insert(item.1);
        let mut items = Vec::from_iter(items.rev().filter(counts));
        while let Some(&(list, ..)) = items.last() {
            self.start(list);
            for &(_, point, label) in items.iter().rev().filter(|item| item.0 == list) {
                self.out.put("[");
                self.point(point);
                if let Some(label) = label {
                    self.out.put(":");
                    self.text(label);
                }
                self.out.put("]");
            }
            items.retain(|item| item.0 != list);
        }
    }

    fn value(&mut self, name: &'a str, value: &str) {
        self.start(name);
        self.out.put("[");
        self.text(value);
        self.out.put("]");
    }

    fn start(&mut self, name: &'a str) {
        if std::mem::replace(&mut self.name, name) != name {
            self.out.put(name);
        }
    }

    fn text(&mut self, text: &str) {
        // Text that quotes SGF must not look like a value left open before the next game.
        let quotes_sgf = text.contains('(') && text.contains(';');
        let mut start = 0;
        for (at, _) in text.match_indices(|c| matches!(c, '\\' | ']') || (c == '[' && quotes_sgf)) {
            self.out.put(&text[start..at]);
            self.out.put("\\");
            start = at;
        }
        self.out.put(&text[start..]);
    }

    fn point(&mut self, point: Point) {
        if self.size.contains(point) {
            let (x, y) = self.size.xy(point);
            self.out.put([b'a' + x as u8, b'a' + y as u8]);
        } else {
            self.out.put(point.to_string());
        }
    }
}

const fn letter(side: Side) -> &'static str {
    match side {
        Side::Black => "B",
        Side::White => "W",
    }
}
