//! Reading a RenLib library.

use encoding_rs::Encoding;
use narabe_rules::{Move, Side};

use super::{
    CENTRE, END_OF_TITLE, HAS_COMMENT, HAS_EXTENSION, HAS_OLD_COMMENT, HAS_SIBLING, HEADER,
    IS_LEAF, IS_MARKED, IS_NO_MOVE, IS_START, SIGNATURE, SIZE, START,
};
use crate::error::past_limit;
use crate::text::{guess_encoding, unix_lines};
use crate::{Mark, NodeId, Place, ReadError, ReadOptions, Record, Turn, limits};

/// One record of the file.
struct Entry<'a> {
    at: usize,
    play: Move,
    flags: u8,
    comment: &'a [u8],
    board_text: &'a [u8],
}

#[derive(Clone)]
struct Entries<'a> {
    bytes: &'a [u8],
    at: usize,
}

fn fault(at: usize, cause: impl narabe_rules::ToArgument) -> ReadError {
    ReadError::at(Place::Byte(at), cause)
}

impl<'a> Entries<'a> {
    fn pair(&mut self) -> Result<[u8; 2], ReadError> {
        let pair = self.bytes[self.at..].first_chunk().copied();
        let pair = pair.ok_or_else(|| fault(self.at, "the file ends inside a move"))?;
        self.at += 2;
        Ok(pair)
    }

    /// The bytes up to and with the first that `is_last`. They are padded to an even length.
    fn text(&mut self, is_last: fn(&u8) -> bool) -> Result<&'a [u8], ReadError> {
        let rest = &self.bytes[self.at..];
        let last = rest.iter().position(is_last);
        let length = 1 + last.ok_or_else(|| fault(self.at, "the file ends inside a comment"))?;
        self.at += length.next_multiple_of(2).min(rest.len());
        Ok(rest[..length].strip_suffix(b"\0").unwrap_or(&rest[..length]))
    }

    fn entry(&mut self) -> Result<Entry<'a>, ReadError> {
        let (at, [byte, flags]) = (self.at, self.pair()?);
        let play = match usize::from(byte).checked_sub(1) {
            None => Some(Move::Pass),
            Some(cell) => SIZE.point(cell % 16, cell / 16).map(Move::Place),
        };
        let play = play.ok_or_else(|| fault(at, format!("{byte:#04x} is not a point")))?;
        let has_board_text = flags & HAS_EXTENSION != 0 && self.pair()?[1] & 1 != 0;
        let comment = match flags {
            _ if flags & HAS_COMMENT != 0 => self.text(|&byte| byte == 0)?,
            _ if flags & HAS_OLD_COMMENT != 0 => self.text(|&byte| byte == 0 || byte >= 0x80)?,
            _ => b"",
        };
        let board_text = if has_board_text { self.text(|&byte| byte == 0)? } else { b"" };
        Ok(Entry { at, play, flags, comment, board_text })
    }
}

impl<'a> Iterator for Entries<'a> {
    type Item = Result<Entry<'a>, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        (self.at < self.bytes.len()).then(|| self.entry())
    }
}

impl Entry<'_> {
    fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    fn comment(&self, encoding: &'static Encoding) -> String {
        let text: String = if self.has(HAS_COMMENT) {
            decoded(self.comment, encoding)
        } else {
            // Seven-bit Swedish.
            let letter = |c: char| "}{|][\\".find(c).and_then(|at| "åäöÅÄÖ".chars().nth(at));
            let chars = self.comment.iter().map(|byte| char::from(byte & 0x7f));
            chars.map(|c| letter(c).unwrap_or(c)).collect()
        };
        let text = unix_lines(&text);
        text.split(END_OF_TITLE).filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
    }
}

/// Libraries pass from hand to hand, so a text may be in another encoding than the rest.
fn decoded(text: &[u8], usual: &'static Encoding) -> String {
    let its_own = || guess_encoding([text], None).decode_without_bom_handling(text).0;
    usual.decode_without_bom_handling_and_without_replacement(text).unwrap_or_else(its_own).into()
}

pub(crate) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Record, ReadError> {
    let start = match bytes {
        [CENTRE, ..] => 0,
        _ if !bytes.starts_with(SIGNATURE) => return Err(fault(0, "RenLib's header is missing")),
        _ if bytes.len() < HEADER => return Err(fault(bytes.len(), "the file ends in its header")),
        _ => HEADER,
    };
    let entries = Entries { bytes, at: start };
    let sound = || entries.clone().map_while(Result::ok);
    if let Some(entry) = sound().nth(limits::NODES) {
        return Err(fault(entry.at, past_limit(limits::NODES, "nodes in a game")));
    }
    let texts = sound().filter(|entry| !entry.has(HAS_OLD_COMMENT));
    let encoding = guess_encoding(texts.flat_map(|entry| [entry.comment, entry.board_text]), None);

    let mut record = options.start(SIZE, None, None).map_err(ReadError::new)?;
    let (mut parent, mut forks, mut offsets) = (Some(NodeId::ROOT), Vec::new(), vec![start]);
    for entry in entries.clone() {
        let entry = entry?;
        let above = parent.ok_or_else(|| fault(entry.at, "more follows the end of the tree"))?;
        let is_root = entry.at == start && entry.play == Move::Pass;
        let node = if is_root || entry.has(IS_NO_MOVE) {
            above
        } else {
            let side = record.turn(above).map_or(Side::Black, |turn| turn.side.opponent());
            offsets.push(entry.at);
            record.add(above, Some(Turn { side, play: entry.play }))
        };
        annotate(&mut record, (above, node), &entry, encoding);
        forks.extend(entry.has(HAS_SIBLING).then_some(above));
        parent = if entry.has(IS_LEAF) { forks.pop() } else { Some(node) };
    }
    match record.misfit(&record.main_line()) {
        Some((node, error)) => Err(fault(offsets[node.index()], error)),
        None => Ok(record),
    }
}

fn annotate(
    record: &mut Record,
    (parent, node): (NodeId, NodeId),
    entry: &Entry,
    encoding: &'static Encoding,
) {
    if !entry.comment.is_empty() {
        record.notes_mut(node).add_comment(&entry.comment(encoding));
    }
    if entry.has(IS_START) {
        record.notes_mut(node).set_property(START, "1");
    }
    let Move::Place(point) = entry.play else { return };
    if entry.has(IS_MARKED) {
        record.notes_mut(node).marks.push((point, Mark::Triangle));
    }
    if !entry.board_text.is_empty() {
        let label = decoded(entry.board_text, encoding);
        record.notes_mut(parent).marks.push((point, Mark::Label(label)));
    }
}
