//! From the tokens of an SGF tree to a record.

use std::borrow::Cow;

use encoding_rs::Encoding;
use narabe_rules::{Move, Point, Side, Size, Variant, quoted};

use super::SHAPES;
use super::lex::{Fault, Kind, Token};
use crate::formats::rule_names::{name_of, rule_named};
use crate::text::unix_lines;
use crate::{Mark, NodeId, ReadOptions, Record, Turn, limits};

/// The raw value of a property of the tree's first node.
pub(super) fn root_value<'a>(bytes: &'a [u8], tokens: &[Token], name: &str) -> Option<&'a [u8]> {
    root_token(bytes, tokens, name).map(|token| token.text(bytes).trim_ascii())
}

fn root_token(bytes: &[u8], tokens: &[Token], name: &str) -> Option<Token> {
    let is_property = |token: &Token| matches!(token.kind, Kind::Name | Kind::Value);
    let mut root = tokens.iter().skip_while(|t| !is_property(t)).take_while(|t| is_property(t));
    root.find(|token| token.kind == Kind::Name && name_in(token.text(bytes)) == name)?;
    root.next().copied().filter(|token| !token.text(bytes).trim_ascii().is_empty())
}

/// A property's name in capitals. Old files spell names out, as in `AddBlack`.
fn name_in(raw: &[u8]) -> Cow<'_, str> {
    let name = String::from_utf8_lossy(raw);
    if !raw.iter().any(u8::is_ascii_lowercase) {
        name
    } else if raw.len() > 2 && raw.iter().any(u8::is_ascii_uppercase) {
        name.replace(|c: char| c.is_ascii_lowercase(), "").into()
    } else {
        name.to_ascii_uppercase().into()
    }
}

/// A value's text, without its escapes.
fn text_of<'a>(raw: &'a [u8], encoding: &'static Encoding) -> Cow<'a, str> {
    let text = match str::from_utf8(raw) {
        Ok(text) if raw.is_ascii() => text.into(),
        _ => encoding.decode_without_bom_handling(raw).0,
    };
    if !text.contains(['\\', '\r']) {
        return text;
    }
    let (lines, mut plain) = (unix_lines(&text), String::new());
    let mut chars = lines.chars();
    while let Some(c) = chars.next() {
        plain.extend(if c == '\\' { chars.next().filter(|&c| c != '\n') } else { Some(c) });
    }
    plain.into()
}

/// `area` adds up the points of the file's rectangles, since a few bytes can name hundreds.
pub(super) fn record(
    bytes: &[u8],
    tokens: &[Token],
    encoding: &'static Encoding,
    options: &ReadOptions,
    area: &mut usize,
) -> Result<Record, Fault> {
    let mut builder = Builder {
        record: empty_record(bytes, tokens, encoding, options)?,
        node: NodeId::ROOT,
        is_pending: false,
        offsets: vec![tokens[0].start()],
        area: 0,
    };
    let (mut forks, mut name, mut is_first) = (Vec::new(), Cow::Borrowed(""), true);
    for token in tokens {
        match token.kind {
            Kind::Open => {
                forks.push(builder.node);
                builder.is_pending = !is_first;
            }
            Kind::Close => {
                builder.node = forks.pop().unwrap_or(NodeId::ROOT);
                builder.is_pending = true;
            }
            Kind::Node => builder.is_pending = !std::mem::take(&mut is_first),
            Kind::Name => (name, is_first) = (name_in(token.text(bytes)), false),
            Kind::Value => {
                let value = text_of(token.text(bytes), encoding);
                builder.property(&name, &value, token.start()).map_err(|cause| {
                    let shown = quoted(&format!("{name}[{value}]"));
                    Fault::new(token.start(), format!("{shown} {cause}"))
                })?;
                *area += std::mem::take(&mut builder.area);
                if *area > limits::AREA {
                    return Err(Fault::past_limit(
                        token.start(),
                        limits::AREA,
                        "points in rectangles",
                    ));
                } else if builder.offsets.len() > limits::NODES {
                    return Err(Fault::past_limit(token.start(), limits::NODES, "nodes in a game"));
                }
            }
        }
    }
    let Builder { mut record, offsets, .. } = builder;
    if record.rule_is_named() && record.info("RU") == Some(&name_of(record.variant().rule())) {
        record.set_info("RU", "");
    }
    match record.misfit(&record.main_line()) {
        Some((node, error)) => Err(Fault::new(offsets[node.index()], error)),
        None => Ok(record),
    }
}

fn empty_record(
    bytes: &[u8],
    tokens: &[Token],
    encoding: &'static Encoding,
    options: &ReadOptions,
) -> Result<Record, Fault> {
    let value = |name: &str| {
        root_token(bytes, tokens, name).map(|at| (at.start(), text_of(at.text(bytes), encoding)))
    };
    let size = match value("SZ") {
        Some((at, text)) => text.replace(':', "x").parse().map_err(|e| Fault::new(at, e))?,
        None => options.size.unwrap_or(Variant::GOMOKU.size()),
    };
    let connect = value("NK").and_then(|(_, text)| text.trim().parse().ok());
    let rule = value("RU").and_then(|(_, text)| rule_named(&text));
    options.start(size, rule, connect).map_err(|error| Fault::new(tokens[0].start(), error))
}

struct Builder {
    record: Record,
    node: NodeId,
    /// Whether a node has opened that is not in the record yet. An empty one never will be.
    is_pending: bool,
    /// Where each node is in the file.
    offsets: Vec<usize>,
    /// How many points the last value named, beyond one.
    area: usize,
}

impl Builder {
    fn property(&mut self, name: &str, value: &str, at: usize) -> Result<(), String> {
        let size = self.record.variant().size();
        let side = if name.ends_with('B') { Side::Black } else { Side::White };
        match name {
            "GM" | "FF" | "CA" | "SZ" | "NK" => return Ok(()),
            "B" | "W" => {
                self.add(Some(Turn { side, play: play(value, size)? }), at);
                return Ok(());
            }
            // Gomoku Quest's opening stones, which are the game's first moves.
            "QPR" | "QSLW" => {
                for text in value.split(',').filter(|text| !text.trim().is_empty()) {
                    let last = self.record.turn(self.node);
                    let side = last.map_or(Side::Black, |turn| turn.side.opponent());
                    self.add(Some(Turn { side, play: play(text, size)? }), at);
                }
                return Ok(());
            }
            // An edit comes before its node's move, so one after a move needs a node of its own.
            "AB" | "AW" | "AE" | "PL" if self.record.turn(self.node).is_some() => {
                self.add(None, at)
            }
            _ if self.is_pending => self.add(None, at),
            _ => {}
        }
        let is_game_fact = ["PB", "PW", "RE", "DT", "EV"].contains(&name);
        let notes = self.record.notes_mut(if is_game_fact { NodeId::ROOT } else { self.node });
        let before = notes.setup.len() + notes.marks.len();
        match name {
            "AB" | "AW" | "AE" => {
                let stone = (name != "AE").then_some(side);
                notes.setup.extend(points(value, size)?.into_iter().map(|point| (point, stone)));
            }
            "PL" => {
                notes.to_move = match value.trim_start().chars().next() {
                    Some('B' | 'b' | '1') => Some(Side::Black),
                    Some('W' | 'w' | '2') => Some(Side::White),
                    _ => None,
                }
            }
            "C" => notes.add_comment(value),
            // A mark that cannot be placed is not worth the game.
            "LB" => notes.marks.extend(value.split_once(':').and_then(|(at, label)| {
                Some((point(at, size).ok()?, Mark::Label(label.to_owned())))
            })),
            _ => match SHAPES.iter().find(|shape| shape.0 == name) {
                Some((_, shape)) => notes.marks.extend(
                    points(value, size).into_iter().flatten().map(|point| (point, shape.clone())),
                ),
                None => notes.properties.push((name.to_owned().into(), value.to_owned())),
            },
        }
        self.area = (notes.setup.len() + notes.marks.len() - before).saturating_sub(1);
        Ok(())
    }

    fn add(&mut self, turn: Option<Turn>, at: usize) {
        let is_same_node = !self.is_pending && self.node != NodeId::ROOT;
        match turn {
            Some(turn) if is_same_node && self.record.turn(self.node).is_none() => {
                self.record.set_turn(self.node, turn);
            }
            _ => {
                self.node = self.record.add(self.node, turn);
                self.offsets.push(at);
            }
        }
        self.is_pending = false;
    }
}

fn play(text: &str, size: Size) -> Result<Move, String> {
    let text = text.trim();
    let is_tt = text.eq_ignore_ascii_case("tt") && size.point(19, 19).is_none();
    if text.is_empty() || is_tt || text.eq_ignore_ascii_case("pass") {
        return Ok(Move::Pass);
    }
    point(text, size).map(Move::Place)
}

fn point(text: &str, size: Size) -> Result<Point, String> {
    let coordinate = |letter: u8| usize::from(letter.to_ascii_lowercase() - b'a');
    let point = match *text.trim().as_bytes() {
        [x, y] if x.is_ascii_alphabetic() && y.is_ascii_alphabetic() => {
            size.point(coordinate(x), coordinate(y))
        }
        // Little Golem and hand-typed files name points as players do.
        _ => match text.parse::<Point>() {
            Ok(point) => Some(point).filter(|&point| size.contains(point)),
            Err(_) => return Err("is not a point: that takes two letters, such as hh".to_owned()),
        },
    };
    point.ok_or_else(|| format!("is off the {size} board"))
}

/// One point, none, or the rectangle between two.
fn points(text: &str, size: Size) -> Result<Vec<Point>, String> {
    if text.trim().is_empty() {
        return Ok(Vec::new());
    }
    let (one, other) = text.split_once(':').unwrap_or((text, text));
    let (one, other) = (point(one, size)?, point(other, size)?);
    let span = |a: usize, b: usize| a.min(b)..=a.max(b);
    let column = |x: usize| span(one.row(), other.row()).filter_map(move |y| Point::new(x, y));
    Ok(span(one.column(), other.column()).flat_map(column).collect())
}
