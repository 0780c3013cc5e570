//! Writing SGF.

use narabe_rules::{Point, Side, Size};

use super::SHAPES;
use crate::formats::rule_names::{name_of, rule_named};
use crate::read::usual_connect;
use crate::{Mark, NodeId, Record};

/// A line is broken at the first node past this many bytes.
const LINE: usize = 72;

impl Record {
    /// The whole record as one SGF tree, in UTF-8. Trees joined end to end are a collection.
    pub fn to_sgf(&self) -> String {
        let size = self.variant().size();
        let mut out = Writer { text: String::from("(;"), name: "", size };
        out.header(self);
        let (mut line_start, mut last) = (0, NodeId::ROOT);
        for node in self.subtree(NodeId::ROOT).skip(1) {
            last = out.close(self, last, self.parent(node));
            let is_variation = is_variation(self, node);
            if is_variation || last == NodeId::ROOT || out.text.len() - line_start > LINE {
                out.text.push('\n');
                line_start = out.text.len();
            }
            out.text += if is_variation { "(;" } else { ";" };
            out.node(self, node, true);
            last = node;
        }
        out.close(self, last, Some(NodeId::ROOT));
        out.text + ")\n"
    }
}

fn is_variation(record: &Record, node: NodeId) -> bool {
    record.parent(node).is_some_and(|parent| record.children(parent).nth(1).is_some())
}

struct Writer<'a> {
    text: String,
    /// The property being written, whose next value needs no name.
    name: &'a str,
    size: Size,
}

impl<'a> Writer<'a> {
    /// Closes the variations from `node` up to its ancestor `top`, and gives that.
    fn close(&mut self, record: &Record, mut node: NodeId, top: Option<NodeId>) -> NodeId {
        while Some(node) != top
            && let Some(parent) = record.parent(node)
        {
            self.text += if is_variation(record, node) { ")" } else { "" };
            node = parent;
        }
        node
    }

    fn header(&mut self, record: &'a Record) {
        let (variant, size) = (record.variant(), self.size);
        self.text += "GM[4]FF[4]CA[UTF-8]";
        let sides = format!("{}:{}", size.width(), size.height());
        let is_square = size.width() == size.height();
        self.value("SZ", &if is_square { size.width().to_string() } else { sides });
        if variant.connect() != 5 || usual_connect(size) != 5 {
            self.value("NK", &variant.connect().to_string());
        }
        // The file's own words for the rule, such as an opening rule's name, stay while they hold.
        let stated = record.info("RU").and_then(rule_named);
        let keeps_words = !record.rule_is_named() || stated == Some(variant.rule());
        if !keeps_words {
            self.value("RU", &name_of(variant.rule()));
        }
        self.node(record, NodeId::ROOT, keeps_words);
    }

    fn node(&mut self, record: &'a Record, node: NodeId, with_rule: bool) {
        let notes = record.notes(node);
        let letter = |side: Side| if side == Side::Black { "B" } else { "W" };
        self.name = "";
        for &(point, stone) in &notes.setup {
            let name = stone.map_or("AE", |side| if side == Side::Black { "AB" } else { "AW" });
            self.value(name, &self.point(point));
        }
        if let Some(side) = notes.to_move {
            self.value("PL", letter(side));
        }
        if let Some(turn) = record.turn(node) {
            let point = turn.play.point().map(|point| self.point(point));
            self.value(letter(turn.side), &point.unwrap_or_default());
        }
        for (name, value) in notes.properties().filter(|(name, _)| with_rule || *name != "RU") {
            self.value(name, value);
        }
        for (point, mark) in &notes.marks {
            let at = self.point(*point);
            if let Mark::Label(label) = mark {
                self.value("LB", &format!("{at}:{label}"));
            } else if let Some((name, _)) = SHAPES.iter().find(|shape| shape.1 == *mark) {
                self.value(name, &at);
            }
        }
        if !notes.comment.is_empty() {
            self.value("C", &notes.comment);
        }
    }

    fn value(&mut self, name: &'a str, value: &str) {
        if std::mem::replace(&mut self.name, name) != name {
            self.text += name;
        }
        self.text.push('[');
        // Text that quotes SGF must not look like a value left open before the next game.
        let quotes_sgf = value.contains('(') && value.contains(';');
        for c in value.chars() {
            self.text.extend((matches!(c, '\\' | ']') || (c == '[' && quotes_sgf)).then_some('\\'));
            self.text.push(c);
        }
        self.text.push(']');
    }

    fn point(&self, point: Point) -> String {
        if !self.size.contains(point) {
            return point.to_string();
        }
        let (x, y) = self.size.xy(point);
        [x, y].iter().map(|&at| char::from(b'a' + at as u8)).collect()
    }
}
