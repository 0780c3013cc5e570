//! Writing a RenLib library.

use encoding_rs::Encoding;
use narabe_rules::Point;

use super::code_page::{Census, encode};
use super::{
    END_OF_TITLE, HAS_COMMENT, HAS_EXTENSION, HAS_SIBLING, HEADER, IS_LEAF, IS_MARKED, IS_NO_MOVE,
    IS_START, SIGNATURE, SIZE, START,
};
use crate::loss::{Loss, Losses};
use crate::memory::Output;
use crate::notes::PointSet;
use crate::{Mark, NodeId, Notes, Record};

/// The extension which says that board text follows.
const BOARD_TEXT: [u8; 2] = [0, 1];

/// Writes a tree on 15×15 in which every node but the root has a move, each in its turn.
pub(crate) fn write(record: &Record, out: &mut Output, losses: &mut Losses) {
    let (page, lacking) = census(record).choose(record.source.code_page);
    losses.add(Loss::Characters(lacking));
    let mut header = [SIGNATURE, &[0xff, 3, 4]].concat();
    header.resize(HEADER, 0xff);
    out.put(header);
    let mut writer = Writer { record, out, page, waiting: Vec::new() };
    record.subtree(NodeId::ROOT).for_each(|node| writer.node(node));
}

fn census(record: &Record) -> Census {
    let mut census = Census::default();
    for node in record.subtree(NodeId::ROOT).filter(|&node| record.has_notes(node)) {
        let notes = record.notes(node);
        census.add(&notes.comment);
        labels(&notes).for_each(|(_, label)| census.add(label));
    }
    census
}

struct Writer<'a> {
    record: &'a Record,
    out: &'a mut Output,
    page: &'static Encoding,
    /// A stack of the nodes still to be written that their parents label, the next on top.
    waiting: Vec<(NodeId, Box<str>)>,
}

impl Writer<'_> {
    fn node(&mut self, node: NodeId) {
        let record = self.record;
        let notes = record.notes(node);
        let point = point_of(record, node);
        let has_children = record.children(node).next().is_some();
        let own_label = self.waiting.pop_if(|waiting| waiting.0 == node);
        let free_labels = self.hand_down_labels(node, &notes);
        let is_own_shape =
            |(at, mark): &(Point, Mark)| Some(*at) == point && !matches!(mark, Mark::Label(_));
        let flags = flag(HAS_SIBLING, record.next_sibling(node).is_some())
            | flag(IS_LEAF, !has_children && free_labels.is_empty())
            | flag(IS_MARKED, notes.marks.iter().any(is_own_shape))
            | flag(HAS_COMMENT, !notes.comment.is_empty())
            | flag(IS_START, notes.property(START).is_some())
            | flag(HAS_EXTENSION, own_label.is_some());
        self.out.put([point.map_or(0, point_byte), flags]);
        if own_label.is_some() {
            self.out.put(BOARD_TEXT);
        }
        if !notes.comment.is_empty() {
            self.text(&titled(&notes.comment));
        }
        if let Some((_, label)) = own_label {
            self.text(&plain(&label));
        }
        for (at, &(point, label)) in free_labels.iter().enumerate() {
            let sibling = flag(HAS_SIBLING, has_children || at + 1 < free_labels.len());
            self.out.put([point_byte(point), sibling | IS_LEAF | IS_NO_MOVE | HAS_EXTENSION]);
            self.out.put(BOARD_TEXT);
            self.text(&plain(label));
        }
    }

    /// Board text rides on the move that it labels. Gives the labels of the other points, each of
    /// which takes a record of its own.
    fn hand_down_labels<'n>(&mut self, node: NodeId, notes: &'n Notes) -> Vec<(Point, &'n str)> {
        let mut free = Vec::from_iter(labels(notes));
        if free.is_empty() {
            return free;
        }
        let first = self.waiting.len();
        let mut seen = PointSet::default();
        for child in self.record.children(node) {
            if let Some(point) = point_of(self.record, child).filter(|&point| seen.insert(point))
                && let Some(at) = free.iter().rposition(|label| label.0 == point)
            {
                self.waiting.push((child, free.remove(at).1.into()));
            }
        }
        self.waiting[first..].reverse();
        free
    }

    /// Text ends with a zero, and is padded to an even length.
    fn text(&mut self, text: &str) {
        let bytes = encode(text, self.page);
        self.out.put(&bytes);
        self.out.put(&[0, 0][bytes.len() % 2..]);
    }
}

const fn flag(flag: u8, is_set: bool) -> u8 {
    if is_set { flag } else { 0 }
}

fn point_of(record: &Record, node: NodeId) -> Option<Point> {
    record.turn(node)?.play.point()
}

fn point_byte(point: Point) -> u8 {
    let (x, y) = SIZE.xy(point);
    (16 * y + x + 1) as u8
}

fn labels(notes: &Notes) -> impl Iterator<Item = (Point, &str)> {
    notes.marks.iter().filter_map(|(point, mark)| match mark {
        Mark::Label(label) if SIZE.contains(*point) => Some((*point, label.as_str())),
        _ => None,
    })
}

fn plain(text: &str) -> String {
    text.replace(['\0', END_OF_TITLE], "").replace('\n', "\r\n")
}

/// A comment with its first line as the title.
fn titled(comment: &str) -> String {
    match comment.split_once('\n') {
        None => plain(comment),
        Some(("", _) | (_, "")) => format!("{END_OF_TITLE}{}", plain(comment)),
        Some((title, body)) => format!("{}{END_OF_TITLE}{}", plain(title), plain(body)),
    }
}
