//! From the tokens of an SGF tree to a record.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use narabe_rules::{Side, Variant, phrase, quoted};

use super::fold::{self, FOLDED};
use super::lex::{Fault, Kind, Token, Tree};
use super::value::{Misfit, is_resignation, name_in, play, point, points, text_of};
use crate::arena::Note;
use crate::formats::rule_names::{name_of, rule_named};
use crate::memory::{self, OutOfMemory};
use crate::notes::SHAPES;
use crate::{Ending, GameResult, NodeId, ReadOptions, Record, Turn, limits};

/// Facts about the whole game, which SGF lets stand in any node.
const GAME_FACTS: [&str; 5] = ["PB", "PW", "RE", "DT", "EV"];
/// The most bytes of text, with its copies, that one byte of a value becomes while it is decoded.
const DECODING: usize = 10;

/// The value of a property of the tree's first node, unless it is blank.
pub(super) fn root_value(tree: &Tree, name: &str) -> Option<Token> {
    let is_property = |token: &Token| matches!(token.kind, Kind::Name | Kind::Value);
    let mut root = tree.tokens().skip_while(|token| !is_property(token)).take_while(is_property);
    root.find(|token| token.kind == Kind::Name && name_in(token.text(tree.bytes)) == name)?;
    root.next().filter(|token| !token.text(tree.bytes).trim_ascii().is_empty())
}

/// `area` adds up the points of the file's rectangles, since a few bytes can name hundreds.
pub(super) fn record(
    tree: &Tree,
    encoding: &'static Encoding,
    options: &ReadOptions,
    area: &mut usize,
) -> Result<Record, Fault> {
    let mut builder = Builder {
        record: empty_record(tree, encoding, options)?,
        bytes: tree.bytes,
        encoding,
        at: tree.start,
        node: NodeId::ROOT,
        forks: Vec::new(),
        is_at_start: true,
        is_pending: false,
        has_node: false,
        has_empty_variation: false,
        name: Cow::Borrowed(""),
        owner: None,
        facts: [false; GAME_FACTS.len()],
        folded: Vec::new(),
        main_end: NodeId::ROOT,
        offsets: vec![tree.start as u32],
        resigned: None,
        given: 0,
        area,
    };
    tree.tokens().try_for_each(|token| builder.take(token))?;
    let Builder { mut record, offsets, resigned, given, at, .. } = builder;
    record.ensure_working_room().map_err(Fault::out_of_memory(at))?;
    record.source.code_page = Some(encoding).filter(|&encoding| encoding != UTF_8);
    if record.rule_is_named() && record.info("RU") == Some(&name_of(record.variant().rule())) {
        record.set_info("RU", "");
    }
    if given > 0 {
        record.set_info(crate::opening::GIVEN, given.to_string());
    }
    if let Some(loser) = resigned {
        let result = GameResult::Win(loser.opponent(), Ending::Resignation);
        if record.result().is_none_or(|stated| stated == GameResult::of_winner(result.winner())) {
            record.set_result(Some(result));
        }
    }
    if options.is_verbatim {
        return Ok(record);
    }
    let line = record.main_line();
    let Some((misfit, error)) = record.misfit(&line) else { return Ok(record) };
    let place = line.iter().zip(offsets).find(|(node, _)| **node == misfit);
    Err(Fault::new(place.map_or(at, |(_, offset)| offset as usize), error))
}

fn empty_record(
    tree: &Tree,
    encoding: &'static Encoding,
    options: &ReadOptions,
) -> Result<Record, Fault> {
    let value = |name: &str| {
        let token = root_value(tree, name)?;
        let raw = token.text(tree.bytes).trim_ascii();
        // No size or rule takes more words than this.
        Some((token.start(), text_of(&raw[..raw.len().min(1000)], encoding)))
    };
    let size = match value("SZ") {
        Some((at, text)) => text.replace(':', "x").parse().map_err(|e| Fault::new(at, e))?,
        None => options.size.unwrap_or(Variant::GOMOKU.size()),
    };
    let connect = value("NK").and_then(|(_, text)| text.trim().parse().ok());
    let rule = value("RU").and_then(|(_, text)| rule_named(&text));
    options.start(size, rule, connect).map_err(|error| Fault::new(tree.start, error))
}

struct Builder<'a> {
    record: Record,
    bytes: &'a [u8],
    encoding: &'static Encoding,
    /// Where the current token is.
    at: usize,
    node: NodeId,
    /// The node at which each open variation forks.
    forks: Vec<NodeId>,
    /// Whether the tree's first node is still to come.
    is_at_start: bool,
    /// Whether a node has opened that is not in the record yet. An empty one stays out of it.
    is_pending: bool,
    /// Whether there has been a `;` since the last `(`.
    has_node: bool,
    /// Whether the last token closed a first variation of empty nodes only.
    has_empty_variation: bool,
    /// The current property.
    name: Cow<'a, str>,
    /// The node that has been given that name, and takes its values.
    owner: Option<NodeId>,
    /// Which of `GAME_FACTS` the root has.
    facts: [bool; GAME_FACTS.len()],
    /// The current node's values that hold the nodes after it.
    folded: Vec<Token>,
    main_end: NodeId,
    /// Where each node of the main line is in the file.
    offsets: Vec<u32>,
    resigned: Option<Side>,
    /// How many moves came as an opening's stones.
    given: usize,
    area: &'a mut usize,
}

impl Builder<'_> {
    fn take(&mut self, token: Token) -> Result<(), Fault> {
        self.at = token.start();
        if !matches!(token.kind, Kind::Name | Kind::Value) {
            self.unfold()?;
        }
        let had_empty_variation = std::mem::take(&mut self.has_empty_variation);
        match token.kind {
            Kind::Open => {
                // An empty first variation is still the main line, so it needs a node.
                if had_empty_variation {
                    self.add_child(None)?;
                }
                memory::push(&mut self.forks, self.node).map_err(Fault::out_of_memory(self.at))?;
                self.is_pending = !self.is_at_start;
                self.has_node = false;
            }
            Kind::Close => {
                self.node = self.forks.pop().unwrap_or(NodeId::ROOT);
                self.has_empty_variation =
                    self.has_node && self.record.children(self.node).next().is_none();
                self.is_pending = true;
            }
            Kind::Node => {
                self.is_pending = !std::mem::take(&mut self.is_at_start);
                self.has_node = true;
            }
            Kind::Name => {
                self.name = name_in(token.text(self.bytes));
                self.owner = None;
                self.is_at_start = false;
            }
            Kind::Value => self.value(token)?,
        }
        Ok(())
    }

    fn value(&mut self, token: Token) -> Result<(), Fault> {
        let raw = token.text(self.bytes);
        if !raw.is_ascii() || raw.contains(&b'\\') || raw.contains(&b'\r') || self.name == FOLDED {
            memory::ensure_room(raw.len().saturating_mul(DECODING))
                .map_err(Fault::out_of_memory(self.at))?;
        }
        let value = text_of(raw, self.encoding);
        let size = self.record.variant().size();
        let side = if self.name.ends_with('B') { Side::Black } else { Side::White };
        match &*self.name {
            "GM" | "FF" | "CA" | "SZ" | "NK" => Ok(()),
            "B" | "W" if is_resignation(&value) => self.resign(side, &value),
            "B" | "W" => {
                let play = play(&value, size).map_err(|why| self.misfit(&value, why))?;
                self.add(Some(Turn { side, play }))
            }
            // Gomoku Quest's opening stones, which are the game's first moves.
            "QPR" | "QSLW" => {
                for text in value.split(',').filter(|text| !text.trim().is_empty()) {
                    let last = self.record.turn(self.node);
                    let side = last.map_or(Side::Black, |turn| turn.side.opponent());
                    let play = play(text, size).map_err(|why| self.misfit(&value, why))?;
                    self.add(Some(Turn { side, play }))?;
                    self.given += 1;
                }
                Ok(())
            }
            "AB" | "AW" | "AE" => {
                let stone = (self.name != "AE").then_some(side);
                let points = points(&value, size).map_err(|why| self.misfit(&value, why))?;
                self.cover(points.len())?;
                points.into_iter().try_for_each(|point| self.edit(Note::Stone(point, stone)))
            }
            "PL" => self.edit(Note::ToMove(match value.trim_start().chars().next() {
                Some('B' | 'b' | '1') => Some(Side::Black),
                Some('W' | 'w' | '2') => Some(Side::White),
                _ => None,
            })),
            "C" => self.note(Note::Comment, &value),
            // A mark that cannot be placed is not worth the game.
            "LB" => match value.split_once(':').map(|(at, label)| (point(at, size), label)) {
                Some((Ok(point), label)) => self.note(Note::Label(point), label),
                _ => Ok(()),
            },
            FOLDED if fold::unfold(&value, |_, _| Ok(())).is_some() => {
                memory::push(&mut self.folded, token).map_err(Fault::out_of_memory(self.at))
            }
            name => match SHAPES.iter().position(|shape| shape.0 == name) {
                Some(shape) => {
                    let points = points(&value, size).unwrap_or_default();
                    self.cover(points.len())?;
                    (points.into_iter())
                        .try_for_each(|point| self.note(Note::Shape(point, shape as u8), ""))
                }
                None => self.other_property(&value),
            },
        }
    }

    fn misfit(&self, value: &str, why: Misfit) -> Fault {
        // `quoted` shows fewer characters than this.
        let value = String::from_iter(value.chars().take(100));
        Fault::new(self.at, why.phrase(quoted(&format!("{}[{value}]", self.name))))
    }

    /// A resignation on the main line is the game's result. Elsewhere it is only a remark.
    fn resign(&mut self, side: Side, word: &str) -> Result<(), Fault> {
        if self.node != self.main_end {
            return self.note(Note::Comment, word.trim());
        }
        self.resigned.get_or_insert(side);
        Ok(())
    }

    /// Counts the points that a value names, beyond one.
    fn cover(&mut self, points: usize) -> Result<(), Fault> {
        *self.area += points.saturating_sub(1);
        let most = limits::AREA;
        if *self.area > most {
            let cause =
                phrase!("sgf.too-wide", "past the limit of {most} points in rectangles", most);
            return Err(Fault::fatal(self.at, cause));
        }
        Ok(())
    }

    fn other_property(&mut self, value: &str) -> Result<(), Fault> {
        let full = Fault::out_of_memory(self.at);
        let owner = match self.owner {
            Some(owner) => owner,
            None => {
                let fact = GAME_FACTS.iter().position(|&fact| fact == self.name);
                let is_new = |fact: usize| !std::mem::replace(&mut self.facts[fact], true);
                let owner = if fact.is_some_and(is_new) { NodeId::ROOT } else { self.current()? };
                self.record.add_note(owner, Note::Name, &self.name).map_err(&full)?;
                *self.owner.insert(owner)
            }
        };
        self.record.add_note(owner, Note::Value, value).map_err(full)
    }

    /// An edit comes before its node's move, so one after a move needs a node of its own.
    fn edit(&mut self, note: Note) -> Result<(), Fault> {
        self.is_pending |= self.record.turn(self.node).is_some();
        self.note(note, "")
    }

    fn note(&mut self, note: Note, text: &str) -> Result<(), Fault> {
        let node = self.current()?;
        self.record.add_note(node, note, text).map_err(Fault::out_of_memory(self.at))
    }

    /// The node being read, which is added to the record if it is not there yet.
    fn current(&mut self) -> Result<NodeId, Fault> {
        if self.is_pending {
            self.add(None)?;
        }
        Ok(self.node)
    }

    fn add(&mut self, turn: Option<Turn>) -> Result<(), Fault> {
        let is_same_node = !self.is_pending && self.node != NodeId::ROOT;
        match turn {
            Some(turn) if is_same_node && self.record.turn(self.node).is_none() => {
                self.record.set_turn(self.node, turn);
            }
            _ => self.node = self.add_child(turn)?,
        }
        self.is_pending = false;
        Ok(())
    }

    fn add_child(&mut self, turn: Option<Turn>) -> Result<NodeId, Fault> {
        let full = Fault::out_of_memory(self.at);
        let child = self.record.try_add(self.node, turn).map_err(&full)?;
        if child.index() > limits::NODES {
            return Err(Fault::fatal(self.at, limits::too_many_nodes()));
        } else if self.node == self.main_end {
            self.main_end = child;
            memory::push(&mut self.offsets, self.at as u32).map_err(full)?;
        }
        Ok(child)
    }

    /// Adds the nodes that were folded into the one that has just ended.
    fn unfold(&mut self) -> Result<(), Fault> {
        for token in std::mem::take(&mut self.folded) {
            self.node = self.add_child(None)?;
            let value = text_of(token.text(self.bytes), self.encoding);
            let add = |note: Note, text: &str| -> Result<(), OutOfMemory> {
                self.record.add_note(self.node, note, text)
            };
            fold::unfold(&value, add).transpose().map_err(Fault::out_of_memory(self.at))?;
        }
        Ok(())
    }
}
