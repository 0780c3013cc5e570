//! XML as a stream of tags, cut at each `<`.
//!
//! A conforming parser must stop at the first error, and a stray quote takes it far past the game
//! that holds it. Cutting at `<`, which no attribute may hold, keeps all damage local.

use std::borrow::Cow;
use std::io::{self, BufRead};

use encoding_rs::Encoding;
use narabe_rules::{Phrase, Phrased, phrase};

use crate::ReadError;
use crate::text::{guess_encoding, unix_lines};

/// A tag, and the text between it and the next.
pub(super) struct Tag<'a> {
    pub(super) line: usize,
    /// Empty for a comment, a declaration or a CDATA section.
    pub(super) name: &'a [u8],
    pub(super) opens: bool,
    pub(super) closes: bool,
    attributes: &'a [u8],
    /// What a CDATA section holds.
    pub(super) literal: &'a [u8],
    pub(super) text: &'a [u8],
}

pub(super) struct Tags<'a> {
    input: &'a mut dyn BufRead,
    piece: Vec<u8>,
    line: usize,
}

fn split_at_word<'a>(bytes: &'a [u8], word: &[u8]) -> Option<(&'a [u8], &'a [u8])> {
    let at = bytes.windows(word.len()).position(|window| window == word)?;
    Some((&bytes[..at], &bytes[at + word.len()..]))
}

impl<'a> Tags<'a> {
    pub(super) fn new(input: &'a mut dyn BufRead) -> io::Result<Tags<'a>> {
        let mut piece = Vec::new();
        input.read_until(b'<', &mut piece)?;
        Ok(Tags { input, piece, line: 1 })
    }

    /// The line that the last tag is on, or the file's last once it has ended.
    pub(super) fn line(&self) -> usize {
        self.line
    }

    fn read_piece(&mut self) -> Result<usize, Phrase> {
        self.input
            .read_until(b'<', &mut self.piece)
            .map_err(|error| ReadError::of_io(error).phrase())
    }

    pub(super) fn next(&mut self) -> Result<Option<Tag<'_>>, Phrase> {
        let count = |end: u8| self.piece.iter().filter(|&&byte| byte == end).count();
        self.line += count(b'\n').max(count(b'\r'));
        self.piece.clear();
        if self.read_piece()? == 0 {
            return Ok(None);
        }
        let is_cdata = self.piece.starts_with(b"![CDATA[");
        let end: &[u8] = match () {
            () if is_cdata => b"]]>",
            () if self.piece.starts_with(b"!--") => b"-->",
            () => b"",
        };
        let mut searched = 0;
        while !end.is_empty() && split_at_word(&self.piece[searched..], end).is_none() {
            searched = self.piece.len();
            if self.read_piece()? == 0 {
                return Err(phrase!(
                    "xml.open-comment",
                    "a comment or a CDATA section is never closed"
                ));
            }
        }
        let piece = self.piece.strip_suffix(b"<").unwrap_or(&self.piece);
        let mut tag = Tag {
            line: self.line,
            name: b"",
            opens: false,
            closes: false,
            attributes: b"",
            literal: b"",
            text: b"",
        };
        if !end.is_empty() {
            let inside;
            (inside, tag.text) = split_at_word(piece, end).unwrap_or_default();
            tag.literal = inside.strip_prefix(b"![CDATA[").unwrap_or_default();
            return Ok(Some(tag));
        }
        let close = tag_end(piece);
        let inside = piece[..close].trim_ascii_end();
        tag.text = piece.get(close + 1..).unwrap_or_default();
        tag.opens = !inside.starts_with(b"/");
        tag.closes = !tag.opens || inside.ends_with(b"/");
        let inside = &inside[usize::from(!tag.opens)..];
        let length = inside.iter().take_while(|b| !b.is_ascii_whitespace() && **b != b'/').count();
        (tag.name, tag.attributes) = inside.split_at(length);
        Ok(Some(tag))
    }
}

/// The first `>` outside quotes, or failing that any.
fn tag_end(piece: &[u8]) -> usize {
    let mut quote = None;
    let is_end = |&byte: &u8| {
        match (quote, byte) {
            (None, b'"' | b'\'') => quote = Some(byte),
            (Some(open), _) if open == byte => quote = None,
            _ => {}
        }
        quote.is_none() && byte == b'>'
    };
    let any = || piece.iter().position(|&byte| byte == b'>');
    piece.iter().position(is_end).or_else(any).unwrap_or(piece.len())
}

impl<'a> Tag<'a> {
    pub(super) fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name.as_bytes())
    }

    /// Each attribute's name and raw value.
    pub(super) fn attributes(&self) -> impl Iterator<Item = (&'a [u8], &'a [u8])> + use<'a> {
        attributes(self.attributes)
    }
}

fn attributes(mut rest: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    std::iter::from_fn(move || {
        let equals = rest.iter().position(|&byte| byte == b'=')?;
        let name = rest[..equals].trim_ascii();
        let (end, value) = match rest[equals + 1..].trim_ascii_start() {
            [quote @ (b'"' | b'\''), value @ ..] => (*quote, value),
            bare => (b' ', bare),
        };
        let length = value.iter().take_while(|&&byte| byte != end).count();
        rest = value.get(length + 1..).unwrap_or_default();
        Some((name, &value[..length]))
    })
}

/// Turns raw values into text.
pub(super) struct Decoder {
    declared: Option<&'static Encoding>,
    /// Unknown for as long as all is ASCII.
    encoding: Option<&'static Encoding>,
}

impl Decoder {
    pub(super) fn new(head: &[u8]) -> Decoder {
        let declaration = &head[..head.len().min(200)];
        let mut declaration =
            attributes(declaration).filter(|(name, _)| name.ends_with(b"encoding"));
        let declared = declaration.next().and_then(|(_, label)| Encoding::for_label(label));
        Decoder { declared, encoding: (!head.is_ascii()).then(|| guess_encoding([head], declared)) }
    }

    pub(super) fn literal<'a>(&mut self, raw: &'a [u8]) -> Cow<'a, str> {
        match str::from_utf8(raw) {
            Ok(text) if raw.is_ascii() => text.into(),
            _ => {
                let encoding =
                    self.encoding.get_or_insert_with(|| guess_encoding([raw], self.declared));
                encoding.decode_without_bom_handling(raw).0
            }
        }
    }

    /// Text with its entities resolved. An unknown one stays as it is written.
    pub(super) fn text<'a>(&mut self, raw: &'a [u8]) -> Cow<'a, str> {
        let text = self.literal(raw);
        if !raw.contains(&b'&') && !raw.contains(&b'\r') {
            return text;
        }
        let text = unix_lines(&text);
        let mut pieces = text.split('&');
        let mut plain = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let known = piece.split_once(';').and_then(|(name, rest)| Some((entity(name)?, rest)));
            let (first, rest) = known.unwrap_or(('&', piece));
            plain.push(first);
            plain += rest;
        }
        plain.into()
    }
}

fn entity(name: &str) -> Option<char> {
    match name {
        "amp" => Some('&'),
        "lt" => Some('<'),
        "gt" => Some('>'),
        "quot" => Some('"'),
        "apos" => Some('\''),
        "nbsp" => Some('\u{a0}'),
        _ => {
            let number = name.strip_prefix('#')?;
            let hex = number.strip_prefix(['x', 'X']).map(|hex| u32::from_str_radix(hex, 16));
            char::from_u32(hex.unwrap_or_else(|| number.parse()).ok()?)
        }
    }
}
