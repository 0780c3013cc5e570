//! Reading a RenLib library.

use encoding_rs::{Encoding, UTF_8};
use narabe_rules::{Move, Phrased, Side, phrase};

use super::{
    CENTRE, END_OF_TITLE, HAS_COMMENT, HAS_EXTENSION, HAS_OLD_COMMENT, HAS_SIBLING, HEADER,
    IS_LEAF, IS_MARKED, IS_NO_MOVE, IS_START, SIGNATURE, SIZE, START,
};
use crate::arena::{Handle, Note};
use crate::memory::{self, OutOfMemory};
use crate::text::{guess_encoding, unix_lines};
use crate::{Mark, NodeId, Place, ReadError, ReadOptions, Record, Turn, limits};

/// The most bytes of text, with its copies, that one byte of a file becomes while it is decoded.
const DECODING: usize = 12;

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

fn fault(at: usize, cause: impl Phrased) -> ReadError {
    ReadError::at(Place::Byte(at), cause)
}

impl<'a> Entries<'a> {
    fn pair(&mut self) -> Result<[u8; 2], ReadError> {
        let pair = self.bytes[self.at..].first_chunk().copied();
        let cause = || phrase!("renlib.cut-move", "the file ends inside a move");
        let pair = pair.ok_or_else(|| fault(self.at, cause()))?;
        self.at += 2;
        Ok(pair)
    }

    /// The bytes up to and with the first that `is_last`. They are padded to an even length.
    fn text(&mut self, is_last: fn(&u8) -> bool) -> Result<&'a [u8], ReadError> {
        let rest = &self.bytes[self.at..];
        let last = rest.iter().position(is_last);
        let cause = || phrase!("renlib.cut-comment", "the file ends inside a comment");
        let length = 1 + last.ok_or_else(|| fault(self.at, cause()))?;
        self.at += length.next_multiple_of(2).min(rest.len());
        Ok(rest[..length].strip_suffix(b"\0").unwrap_or(&rest[..length]))
    }

    fn entry(&mut self) -> Result<Entry<'a>, ReadError> {
        let at = self.at;
        let [byte, flags] = self.pair()?;
        let play = match usize::from(byte).checked_sub(1) {
            None => Some(Move::Pass),
            Some(cell) => SIZE.point(cell % 16, cell / 16).map(Move::Place),
        };
        let cause =
            || phrase!("renlib.no-point", "{byte} is not a point", byte = format!("{byte:#04x}"));
        let play = play.ok_or_else(|| fault(at, cause()))?;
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
        let mut comment = String::new();
        for part in unix_lines(&text).split(END_OF_TITLE).filter(|part| !part.is_empty()) {
            comment += if comment.is_empty() { "" } else { "\n" };
            comment += part;
        }
        comment
    }

    /// The root and board text on its own make no node.
    fn is_move(&self, start: usize) -> bool {
        !self.has(IS_NO_MOVE) && (self.at != start || self.play != Move::Pass)
    }
}

/// Libraries pass from hand to hand, so a text may be in another encoding than the rest.
fn decoded(text: &[u8], usual: &'static Encoding) -> String {
    let its_own = || guess_encoding([text], None).decode_without_bom_handling(text).0;
    usual.decode_without_bom_handling_and_without_replacement(text).unwrap_or_else(its_own).into()
}

/// Where the first record is.
fn past_header(bytes: &[u8]) -> Result<usize, ReadError> {
    match bytes {
        [CENTRE, ..] => Ok(0),
        _ if !bytes.starts_with(SIGNATURE) => {
            Err(fault(0, phrase!("renlib.no-header", "RenLib's header is missing")))
        }
        _ if bytes.len() < HEADER => {
            Err(fault(bytes.len(), phrase!("renlib.cut-header", "the file ends in its header")))
        }
        _ => Ok(HEADER),
    }
}

pub(crate) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Record, ReadError> {
    let start = past_header(bytes)?;
    let entries = Entries { bytes, at: start };
    let sound = || entries.clone().map_while(Result::ok);
    let moves = || sound().filter(|entry| entry.is_move(start));
    let count = moves().count();
    if count > limits::NODES {
        let at = moves().nth(limits::NODES).map_or(start, |entry| entry.at);
        return Err(fault(at, limits::too_many_nodes()));
    }
    let texts = sound().filter(|entry| entry.has(HAS_COMMENT | HAS_EXTENSION));
    let texts = texts.filter(|entry| !entry.has(HAS_OLD_COMMENT));
    let encoding = guess_encoding(texts.flat_map(|entry| [entry.comment, entry.board_text]), None);

    let mut record = options.start(SIZE, None, None).map_err(ReadError::new)?;
    record.source.code_page = Some(encoding).filter(|&encoding| encoding != UTF_8);
    record.source.is_renlib = true;
    record.try_reserve(count).map_err(|cause| fault(start, cause))?;
    let mut builder = Builder {
        record,
        encoding,
        start,
        forks: Vec::new(),
        shown: None,
        triangles: [None; SIZE.area()],
    };
    let mut parent = Some(NodeId::ROOT);
    for entry in entries.clone() {
        let entry = entry?;
        let cause = || phrase!("renlib.past-the-end", "more follows the end of the tree");
        let above = parent.ok_or_else(|| fault(entry.at, cause()))?;
        parent = builder.add(above, &entry).map_err(|cause| fault(entry.at, cause))?;
    }

    let Builder { mut record, shown, .. } = builder;
    record.ensure_working_room().map_err(|cause| fault(start, cause))?;
    if let Some(node) = shown {
        record.notes_mut(node).set_property(START, "1");
    }
    let Some((node, error)) = record.misfit(&record.main_line()) else { return Ok(record) };
    Err(fault(moves().take(node.index()).last().map_or(start, |entry| entry.at), error))
}

struct Builder {
    record: Record,
    encoding: &'static Encoding,
    /// Where the first record is.
    start: usize,
    /// The parents of the siblings that are still to come.
    forks: Vec<NodeId>,
    /// The start position. Only one can be shown.
    shown: Option<NodeId>,
    /// The mark on each point. A marked move takes no more of the file, so these are shared.
    triangles: [Option<Handle>; SIZE.area()],
}

impl Builder {
    /// Adds a record of the file, and gives the parent of the next.
    fn add(&mut self, parent: NodeId, entry: &Entry) -> Result<Option<NodeId>, OutOfMemory> {
        let node = if entry.is_move(self.start) {
            let side = self.record.turn(parent).map_or(Side::Black, |turn| turn.side.opponent());
            self.record.try_add(parent, Some(Turn { side, play: entry.play }))?
        } else {
            parent
        };
        self.annotate(parent, node, entry)?;
        if entry.has(HAS_SIBLING) {
            memory::push(&mut self.forks, parent)?;
        }
        Ok(if entry.has(IS_LEAF) { self.forks.pop() } else { Some(node) })
    }

    fn annotate(&mut self, parent: NodeId, node: NodeId, entry: &Entry) -> Result<(), OutOfMemory> {
        if entry.has(IS_START) {
            self.shown = Some(node);
        }
        if let Some(point) = entry.play.point().filter(|_| entry.has(IS_MARKED)) {
            let (triangle, _) = Note::of_mark(point, &Mark::Triangle);
            self.record.add_shared_note(node, triangle, &mut self.triangles[SIZE.index(point)])?;
        }
        memory::ensure_room(
            (entry.comment.len() + entry.board_text.len()).saturating_mul(DECODING),
        )?;
        if !entry.comment.is_empty() {
            self.record.add_note(node, Note::Comment, &entry.comment(self.encoding))?;
        }
        if let Some(point) = entry.play.point().filter(|_| !entry.board_text.is_empty()) {
            let label = decoded(entry.board_text, self.encoding);
            self.record.add_note(parent, Note::Label(point), &label)?;
        }
        Ok(())
    }
}
