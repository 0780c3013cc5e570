//! Telling a file's format from its first bytes, and then from its name.

use narabe_rules::phrase;

use super::{Format, bdt, contest, db, moves, piskvork, playok, pos, puzzle_set, renlib, sav, sgf};
use crate::{Place, ReadError, decode_text};

/// How many bytes the format is told from.
pub(crate) const HEAD: usize = 1 << 18;
/// How many lines a format without a signature is told from.
const LINES: usize = 200;

pub(crate) fn format(head: &[u8], named: Option<Format>) -> Result<Format, ReadError> {
    let is_headless_lib = head.first() == Some(&renlib::CENTRE) && head.len() >= 2;
    if head.starts_with(renlib::SIGNATURE) || (is_headless_lib && named == Some(Format::Lib)) {
        return Ok(Format::Lib);
    } else if db::is_one(head, head.len() < HEAD) {
        return Ok(Format::Db);
    } else if pos::is_one(head) {
        return Ok(Format::Pos);
    }
    let text = decode_text(head);
    let is_binary = text.chars().take(1000).any(|c| c < '\t' || ('\u{e}'..'\u{1a}').contains(&c));
    let by_content = by_signature(&text).filter(|_| !(is_binary && named == Some(Format::Db)));
    // The reader of moves can name what is wrong with text that only mentions points.
    let by_points = || lines(&text).any(moves::names_a_point).then_some(Format::Moves);
    let format = by_content.or_else(|| by_lines(&text, named).filter(|_| !is_binary)).or(named);
    match format.or_else(|| by_points().filter(|_| !is_binary)) {
        _ if text.trim().is_empty() && !is_binary => {
            Err(ReadError::at(Place::Byte(0), phrase!("read.empty", "the file is empty")))
        }
        Some(Format::Rec) if named == Some(Format::Psq) && !piskvork::has_names_first(&text) => {
            Ok(Format::Psq)
        }
        Some(Format::Moves) if is_binary => Err(no_record(Place::Byte(0))),
        Some(format) => Ok(format),
        None if is_headless_lib && (is_binary || head.contains(&0)) => Ok(Format::Lib),
        None => Err(no_record(if is_binary { Place::Byte(0) } else { Place::Line(1) })),
    }
}

fn no_record(place: Place) -> ReadError {
    let cause = phrase!(
        "read.no-record",
        "this is no game record: narabe reads SGF, .psq, .rec, .lib, .pos, .sav, .db, .bdt, move lists, links, contest records, puzzle sets, PlayOK exports, and RenjuNet and RenjuOffline XML"
    );
    ReadError::at(place, cause)
}

/// The format of text that shows plainly what it is.
pub(super) fn text_format(text: &str) -> Option<Format> {
    by_signature(text).or_else(|| lines(text).any(playok::has_swap).then_some(Format::PlayOk))
}

/// The format whose signature comes first, since a comment may hold another's.
fn by_signature(text: &str) -> Option<Format> {
    let tree = sgf::next_tree(text.as_bytes(), 0);
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let word = line.trim_start();
        let starts =
            |with: &str| word.get(..with.len()).is_some_and(|w| w.eq_ignore_ascii_case(with));
        if ["<?xml", "<!", "<database", "<game"].into_iter().any(starts) {
            return Some(Format::Xml);
        } else if piskvork::is_header(line) {
            return Some(Format::Psq);
        } else if playok::tag(line).is_some() {
            return Some(Format::PlayOk);
        } else if contest::starts_one(word) || line.contains("{[C5]") {
            return Some(Format::Contest);
        } else if puzzle_set::is_json(line) {
            return Some(Format::PuzzleSet);
        } else if bdt::is_game(line) {
            return Some(Format::Bdt);
        }
        start += line.len();
        if tree.is_some_and(|tree| tree < start) {
            return Some(Format::Sgf);
        }
    }
    let text = text.trim_start();
    let is_markup = text.starts_with('<') && text.contains("</");
    (is_markup && moves::markup_length(text).is_none()).then_some(Format::Xml)
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.trim().is_empty()).take(LINES)
}

/// The format that most lines belong to: the others are titles and names.
fn by_lines(text: &str, named: Option<Format>) -> Option<Format> {
    let kind = |line: &str| {
        if piskvork::numbers(line).is_some_and(|numbers| numbers.len() == 3) {
            Some(Format::Rec)
        } else if sav::is_numbers(line) {
            Some(Format::Sav)
        } else if playok::has_swap(line) {
            Some(Format::PlayOk)
        } else if moves::is_game(line) {
            Some(Format::Moves)
        } else {
            moves::is_link(line).then_some(Format::Link)
        }
    };
    let kinds: Vec<Format> = lines(text).filter_map(kind).collect();
    if kinds.contains(&Format::PlayOk) {
        return Some(Format::PlayOk);
    }
    let votes = |format: &Format| {
        (kinds.iter().filter(|&kind| kind == format).count(), Some(*format) == named)
    };
    [Format::Sav, Format::Rec, Format::Link, Format::Moves]
        .into_iter()
        .filter(|f| kinds.contains(f))
        .max_by_key(votes)
}
