//! Links that hold a game: Gomocalc's, RenjuPortal's and Renju Note's.

use narabe_rules::{
    Move, Phrased, Point, Side, Variant, parse_moves, parse_points, phrase, quoted,
};

use super::linear;
use crate::{Mark, NodeId, Place, ReadError, ReadOptions, Record};

#[derive(Clone, Copy)]
enum Site {
    Gomocalc,
    RenjuPortal,
    RenjuNote,
}

const HOSTS: [(&str, Site); 3] = [
    ("gomocalc.com", Site::Gomocalc),
    ("renjuportal.com", Site::RenjuPortal),
    ("renju-note.com", Site::RenjuNote),
];

/// The address that `text` starts with: any with a scheme, or one of a known site without.
pub(super) fn leading_address(text: &str) -> Option<&str> {
    let is_in_host = |c: char| c.is_ascii_alphanumeric() || ".-".contains(c);
    let start = &text[..text.floor_char_boundary(40)];
    let (word, after) = start.split_at(start.find(|c| !is_in_host(c))?);
    if !(after.starts_with("://") || (word.contains('.') && site(word).is_some())) {
        return None;
    }
    let end = text.find(|c: char| !c.is_ascii_graphic() || "\"'<>[]()`".contains(c));
    Some(text[..end.unwrap_or(text.len())].trim_end_matches(['.', ',', ';', '!', '*']))
}

fn site(address: &str) -> Option<Site> {
    let rest = address.split_once("://").map_or(address, |(_, rest)| rest);
    let host = format!(".{}", rest.split(['/', '?', '#']).next()?.to_ascii_lowercase());
    HOSTS.into_iter().find(|(name, _)| host.ends_with(&format!(".{name}"))).map(|it| it.1)
}

/// The part of an address that holds the game.
fn payload(address: &str) -> Option<(Site, &str)> {
    let site = site(address)?;
    let payload = match site {
        Site::Gomocalc => address.split_once('#')?.1.split('?').next()?.trim_matches('/'),
        Site::RenjuNote => address.split_once('#')?.1,
        Site::RenjuPortal => address.split(['?', '&', ';', '#']).skip(1).find_map(|field| {
            let (name, value) = field.split_once('=')?;
            ["mvs", "mv"].iter().any(|it| it.eq_ignore_ascii_case(name)).then_some(value)
        })?,
    };
    (!payload.is_empty()).then_some((site, payload))
}

pub(super) fn holds_game(address: &str) -> bool {
    payload(address).is_some()
}

pub(super) fn read(address: &str, line: usize, options: &ReadOptions) -> Result<Record, ReadError> {
    let (site, payload) = payload(address).unwrap_or((Site::Gomocalc, address));
    let payload = unescaped(payload);
    let record = |moves: &[Move]| {
        let size = linear::size_for(moves, options);
        linear::record(moves, (size, None), options, |_| Place::Line(line))
    };
    match site {
        Site::Gomocalc => record(&parse_moves(&payload).map_err(on_line(line))?),
        Site::RenjuPortal => {
            let size = Variant::GOMOKU.size();
            let moves = linear::hex_moves(&payload, |x, y| size.point(x, y).map(Move::Place));
            record(&moves.map_err(on_line(line))?)
        }
        Site::RenjuNote => renju_note(&payload, line, options),
    }
}

fn on_line<E: Phrased>(line: usize) -> impl Fn(E) -> ReadError {
    move |cause| ReadError::on_line(line, cause)
}

/// Undoes the percent escapes that forums and mail programs add.
fn unescaped(text: &str) -> String {
    let mut pieces = text.split('%');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.get(..2).and_then(|hex| u8::from_str_radix(hex, 16).ok()) {
            Some(byte) => plain.extend([byte.into()].into_iter().chain(piece[2..].chars())),
            None => plain.extend(['%'].into_iter().chain(piece.chars())),
        }
    }
    plain
}

fn renju_note(payload: &str, line: usize, options: &ReadOptions) -> Result<Record, ReadError> {
    if let Some(field) = payload.split(',').find(|field| !field.is_empty() && !field.contains(':'))
    {
        return Err(on_line(line)(phrase!(
            "link.field",
            "cannot read {text} in the link: a field is written as g:H8I9",
            text = quoted(field)
        )));
    }
    let field = |name: &str| {
        let mut fields = payload.split(',').filter_map(|field| field.split_once(':'));
        fields.find(|field| field.0.eq_ignore_ascii_case(name)).map_or("", |field| field.1)
    };
    let points = |name: &str| parse_points(field(name)).map_err(on_line(line));
    let moves = parse_moves(field("g")).map_err(on_line(line))?;
    let stones = linear::by_side(&points("b")?, &points("w")?);
    // `o:i` inverts the colours of the moves.
    let first = if field("o").contains('i') { Side::White } else { Side::Black };
    let size = Variant::GOMOKU.size();
    let mut record = options.start(size, None, None).map_err(on_line(line))?;
    linear::check_stones(&stones, size).map_err(on_line(line))?;
    if !stones.is_empty() {
        linear::set_up(&mut record, NodeId::ROOT, &stones, Some(first));
    }
    let end = record.add_line(NodeId::ROOT, first, &moves);
    if let Some((_, error)) = record.misfit(&record.main_line()) {
        return Err(on_line(line)(error));
    }
    let marker = |(point, letter): (Point, char)| (point, Mark::Label(letter.to_string()));
    let markers = points("p")?.into_iter().filter(|&point| size.contains(point));
    for mark in markers.zip(('A'..='Z').cycle()).map(marker) {
        record.notes_mut(end).marks.push(mark);
    }
    Ok(record)
}
