//! Telling a file's format from its first bytes, and then from its name.

use super::{Format, moves, piskvork, playok, pos, renlib, sav, sgf};
use crate::text::narrowed;
use crate::{Place, ReadError, decode_text};

/// How many lines a format without a signature is told from.
const LINES: usize = 200;

pub(crate) fn format(head: &[u8], named: Option<Format>) -> Result<Format, ReadError> {
    let is_headless_lib = head.first() == Some(&renlib::CENTRE) && head.len() >= 2;
    if head.starts_with(renlib::SIGNATURE) || (is_headless_lib && named == Some(Format::Lib)) {
        return Ok(Format::Lib);
    } else if pos::is_one(head) {
        return Ok(Format::Pos);
    }
    let text = decode_text(head);
    let is_binary = text.chars().take(1000).any(|c| c < '\t' || ('\u{e}'..'\u{1a}').contains(&c));
    let by_content = by_signature(head, &text);
    match by_content.or_else(|| by_lines(&text, named).filter(|_| !is_binary)).or(named) {
        _ if text.trim().is_empty() && !is_binary => {
            Err(ReadError::at(Place::Byte(0), "the file is empty"))
        }
        Some(Format::Rec) if named == Some(Format::Psq) && !piskvork::has_names_first(&text) => {
            Ok(Format::Psq)
        }
        Some(format) => Ok(format),
        None if is_headless_lib && (is_binary || head.contains(&0)) => Ok(Format::Lib),
        None => Err(ReadError::at(
            if is_binary { Place::Byte(0) } else { Place::Line(1) },
            "this is no game record: narabe reads SGF, .psq, .rec, .lib, .pos, .sav, move lists, \
             PlayOK exports, and RenjuNet and RenjuOffline XML",
        )),
    }
}

/// The format whose signature comes first, since a comment may hold another's.
fn by_signature(head: &[u8], text: &str) -> Option<Format> {
    let tree = sgf::next_tree(text.as_bytes(), 0);
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let word = line.trim_start().as_bytes();
        let starts = |with: &str| {
            word.get(..with.len()).is_some_and(|w| w.eq_ignore_ascii_case(with.as_bytes()))
        };
        if ["<?xml", "<!", "<database", "<game"].into_iter().any(starts) {
            return Some(Format::Xml);
        } else if piskvork::is_header(line) {
            return Some(Format::Psq);
        } else if playok::tag(line).is_some() {
            return Some(Format::PlayOk);
        }
        start += line.len();
        if tree.is_some_and(|tree| tree < start) {
            return Some(Format::Sgf);
        }
    }
    let is_markup = narrowed(head).trim_ascii_start().starts_with(b"<") && text.contains("</");
    is_markup.then_some(Format::Xml)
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
        } else {
            moves::is_game(line).then_some(Format::Moves)
        }
    };
    let lines = text.lines().filter(|line| !line.trim().is_empty()).take(LINES);
    let kinds: Vec<Format> = lines.filter_map(kind).collect();
    if kinds.contains(&Format::PlayOk) {
        return Some(Format::PlayOk);
    }
    let votes = |format: &Format| {
        (kinds.iter().filter(|&kind| kind == format).count(), Some(*format) == named)
    };
    [Format::Sav, Format::Rec, Format::Moves]
        .into_iter()
        .filter(|f| kinds.contains(f))
        .max_by_key(votes)
}
