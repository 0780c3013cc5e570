//! Writing a RenLib library.

use encoding_rs::{
    EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252,
};
use narabe_rules::Point;

use super::{
    END_OF_TITLE, HAS_COMMENT, HAS_EXTENSION, HAS_SIBLING, HEADER, IS_LEAF, IS_MARKED, IS_NO_MOVE,
    IS_START, SIGNATURE, SIZE, START,
};
use crate::text::guess_encoding;
use crate::{Mark, NodeId, Record};

/// The library of a tree on 15×15 in which every node but the root has a move, each in its turn.
pub(crate) fn write(record: &Record) -> Vec<u8> {
    let encoding = code_page(record);
    let mut bytes = [SIGNATURE, &[0xff, 3, 4]].concat();
    bytes.resize(HEADER, 0xff);
    let text = |bytes: &mut Vec<u8>, text: &str| {
        bytes.extend_from_slice(&encoding.encode(text).0);
        bytes.resize((bytes.len() + 1).next_multiple_of(2), 0);
    };
    let flag = |flag: u8, is_set: bool| if is_set { flag } else { 0 };
    let point_of = |node: NodeId| record.turn(node).and_then(|turn| turn.play.point());
    for node in record.subtree(NodeId::ROOT) {
        let (notes, has_children) = (record.notes(node), record.children(node).next().is_some());
        // Board text rides on the move that it labels. On other points it is a record of its own.
        let own_label = record.parent(node).and_then(|parent| {
            labels(record, parent).find(|label| Some(label.0) == point_of(node))
        });
        let is_free = |at: Point| record.children(node).all(|child| point_of(child) != Some(at));
        let free: Vec<_> = labels(record, node).filter(|label| is_free(label.0)).collect();
        let is_marked = notes.marks.iter().any(|mark| !matches!(mark.1, Mark::Label(_)));
        bytes.push(point_of(node).map_or(0, point_byte));
        bytes.push(
            flag(HAS_SIBLING, record.next_sibling(node).is_some())
                | flag(IS_LEAF, !has_children && free.is_empty())
                | flag(IS_MARKED, is_marked)
                | flag(HAS_COMMENT, !notes.comment.is_empty())
                | flag(IS_START, notes.property(START).is_some())
                | flag(HAS_EXTENSION, own_label.is_some()),
        );
        bytes.extend(own_label.map(|_| [0, 1]).into_iter().flatten());
        if !notes.comment.is_empty() {
            text(&mut bytes, &titled(&notes.comment));
        }
        own_label.into_iter().for_each(|label| text(&mut bytes, &plain(label.1)));
        for (at, &(point, label)) in free.iter().enumerate() {
            let sibling = flag(HAS_SIBLING, has_children || at + 1 < free.len());
            bytes.extend([point_byte(point), sibling | IS_LEAF | IS_NO_MOVE | HAS_EXTENSION, 0, 1]);
            text(&mut bytes, &plain(label));
        }
    }
    bytes
}

fn point_byte(point: Point) -> u8 {
    let (x, y) = SIZE.xy(point);
    (16 * y + x + 1) as u8
}

fn labels(record: &Record, node: NodeId) -> impl Iterator<Item = (Point, &str)> {
    record.notes(node).marks.iter().filter_map(|(point, mark)| match mark {
        Mark::Label(label) => Some((*point, label.as_str())),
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

/// RenLib shows text in the system's code page. This is the first that holds all the text and is
/// told apart on reading, or else UTF-8.
fn code_page(record: &Record) -> &'static Encoding {
    let texts = record.subtree(NodeId::ROOT).flat_map(|node| {
        let labels = labels(record, node).map(|label| plain(label.1));
        std::iter::once(titled(&record.notes(node).comment)).chain(labels)
    });
    let texts: Vec<String> = texts.filter(|text| !text.is_ascii()).collect();
    let text = texts.join("\n");
    let comes_back = |page: &&'static Encoding| {
        let (bytes, _, is_lossy) = page.encode(&text);
        !is_lossy
            && guess_encoding([&bytes[..]], None).decode_without_bom_handling(&bytes).0 == text
    };
    let pages = [WINDOWS_1252, WINDOWS_1250, WINDOWS_1251, SHIFT_JIS, GBK, EUC_KR];
    let has_kana = text.contains(|c| ('ぁ'..='ヿ').contains(&c));
    pages
        .into_iter()
        .filter(|&page| page != SHIFT_JIS || has_kana)
        .find(comes_back)
        .unwrap_or(UTF_8)
}
