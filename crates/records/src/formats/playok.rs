//! PlayOK's export, which looks like chess PGN.

use std::ops::Range;

use narabe_rules::opening::{Choice, OpeningRule};
use narabe_rules::{Move, Phrase, Rule, Side, phrase, quoted, spaced};

use super::Sink;
use super::linear::{self, numbered_lines};
use super::moves::{self, result_word};
use crate::error::{long_game, long_line};
use crate::opening::STEPS;
use crate::{GameResult, Place, ReadError, ReadOptions, Record, limits};

/// The name and value of a line such as `[Black "one"]`.
pub(super) fn tag(line: &str) -> Option<(&str, &str)> {
    let (name, value) =
        line.trim().strip_prefix('[')?.strip_suffix(']')?.split_once(char::is_whitespace)?;
    let value = value.trim().strip_prefix(['"', '“'])?.strip_suffix(['"', '”'])?;
    name.bytes().all(|byte| byte.is_ascii_alphanumeric()).then_some((name, value))
}

fn colour(word: &str) -> Option<Side> {
    Side::BOTH.into_iter().find(|side| word.eq_ignore_ascii_case(side.name()))
}

/// Whether a line is the start of a game pasted without its tags, with a choice of colour in it.
pub(super) fn has_swap(line: &str) -> bool {
    let words = Vec::from_iter(line.split_whitespace().take(12));
    // The choice takes a slot of its own, where a move list would have a move after a colour.
    let is_choice = |at: usize| {
        let is_slot_end = |next: &&str| next.ends_with('.') || *next == "--";
        words.get(at).is_some_and(|word| colour(word).is_some())
            && words.get(at + 1).is_some_and(is_slot_end)
    };
    matches!(words[..], ["1.", first, _, "2.", ..] if first.parse::<Move>().is_ok())
        && (is_choice(5) || is_choice(10))
}

#[derive(Default)]
struct Draft<'a> {
    tags: Vec<(usize, &'a str, &'a str)>,
    moves: Vec<Move>,
    lines: Vec<usize>,
    /// How many slots are filled. The seats take them in turn.
    slots: usize,
    /// Whether the first seat holds the white stones.
    is_swapped: bool,
    /// How many moves came before the choice of colour.
    choice_after: Option<usize>,
    result: Option<Option<GameResult>>,
    fault: Option<ReadError>,
    /// Whether a slot holds a choice of colour or nothing, as only PlayOK writes.
    has_choice: bool,
    /// The first line of the moves, and their offsets in the file.
    span: Option<(usize, Range<usize>)>,
    /// The first line that holds moves outside any game.
    stray: Option<usize>,
}

pub(crate) fn read(text: &str, options: &ReadOptions, sink: &mut Sink) -> Result<(), ReadError> {
    let mut draft = Draft::default();
    for (at, line) in numbered_lines(text) {
        let is_past_tags = draft.span.is_some() || draft.result.is_some();
        let opens_moves = line.starts_with("1.") && moves::is_game(line);
        if line.len() > limits::LINE {
            return Err(ReadError::on_line(at, long_line()));
        } else if let Some((name, value)) = tag(line) {
            if is_past_tags || draft.tag(name).is_some() {
                std::mem::take(&mut draft).finish(text, options, sink)?;
            }
            draft.tags.extend((draft.tags.len() < 100).then_some((at, name, value.trim())));
        } else if opens_moves && is_past_tags {
            std::mem::take(&mut draft).finish(text, options, sink)?;
            draft.words(at, line, text);
        } else if draft.span.is_none() && line.starts_with('[') && !moves::is_game(line) {
            // A damaged tag is bad text, which does not cost the moves.
        } else if opens_moves
            || (draft.result.is_none() && (is_past_tags || !draft.tags.is_empty()))
        {
            draft.words(at, line, text);
        } else if moves::is_game(line) {
            draft.stray.get_or_insert(at);
        }
    }
    draft.finish(text, options, sink)
}

impl Draft<'_> {
    fn tag(&self, name: &str) -> Option<(usize, &str)> {
        self.tags.iter().find(|tag| tag.1.eq_ignore_ascii_case(name)).map(|tag| (tag.0, tag.2))
    }

    /// Takes a line of slots, which lies in `text`.
    fn words(&mut self, at: usize, line: &str, text: &str) {
        let start = line.as_ptr().addr() - text.as_ptr().addr();
        self.span.get_or_insert((at, start..start)).1.end = start + line.len();
        for word in line.split_whitespace() {
            if let Some(result) = result_word(word) {
                self.result = Some(result);
            } else if self.fault.is_none() {
                self.fault = self.slot(at, word).err().map(|cause| ReadError::on_line(at, cause));
            }
        }
    }

    fn slot(&mut self, at: usize, word: &str) -> Result<(), Phrase> {
        let no_move = || phrase!("playok.no-move", "{text} is not a move", text = quoted(word));
        let (number, rest) = word.split_once('.').unwrap_or(("", word));
        let expected = self.slots / 2 + 1;
        if !number.is_empty() && (number.parse() != Ok(expected) || self.slots % 2 == 1) {
            let text = quoted(word);
            return Err(phrase!(
                "playok.number",
                "{text} is out of place in move {expected}",
                text,
                expected
            ));
        } else if self.moves.len() > limits::LINE {
            return Err(long_game());
        } else if rest.is_empty() {
            return Ok(());
        } else if let Some(side) = colour(rest) {
            self.is_swapped = self.slots.is_multiple_of(2) == (side == Side::White);
            self.choice_after = Some(self.moves.len());
            self.has_choice = true;
        } else if matches!(rest, "--" | "–" | "—") {
            self.has_choice = true;
        } else if self.result.is_none() && rest.chars().all(char::is_alphanumeric) {
            self.moves.push(rest.parse().map_err(|_| no_move())?);
            self.lines.push(at);
        } else {
            return Err(no_move());
        }
        self.slots += 1;
        Ok(())
    }

    fn finish(self, text: &str, options: &ReadOptions, sink: &mut Sink) -> Result<(), ReadError> {
        let is_empty = self.tags.is_empty() && self.span.is_none();
        if is_empty { Ok(()) } else { sink(self.record(text, options)) }
    }

    fn record(&self, text: &str, options: &ReadOptions) -> Result<Record, ReadError> {
        if let (None, Some(last)) = (&self.span, self.tags.last()) {
            let cause = phrase!("playok.no-moves", "no moves follow these tags");
            return Err(ReadError::on_line(last.0, cause));
        }
        let (at, game_type) = self.tag("GameType").unwrap_or_default();
        let mut numbers = game_type.split(',').map(str::trim);
        let mut options = options.clone();
        // 61 is PlayOK's gomoku, which exactly five win.
        let is_gomoku = numbers.next() == Some("61");
        options.rule = options.rule.or(is_gomoku.then_some(Rule::Standard));
        let size = numbers.next().map(str::parse).transpose();
        options.size = size.map_err(|error| ReadError::on_line(at, error))?.or(options.size);
        let mut record = match (&self.fault, &self.span) {
            // Other programs write any move list below such tags.
            (Some(fault), Some((line, span))) => {
                moves::read_game(&text[span.clone()], *line, &options).map_err(|error| {
                    if self.has_choice || error.place().is_none() { fault.clone() } else { error }
                })?
            }
            _ => {
                let board = (linear::size_for(&self.moves, &options), None);
                linear::record(&self.moves, board, &options, |at| Place::Line(self.lines[at]))?
            }
        };
        if let Some(line) = self.stray {
            record.warn(phrase!(
                "playok.stray",
                "line {line} holds moves outside any game, which are left out",
                line
            ));
        }
        if let Some(after) = self.choice_after.filter(|_| self.fault.is_none()) {
            let choice = if self.is_swapped { Choice::Swap } else { Choice::Stay };
            record.set_opening_rule(OpeningRule::Swap2);
            record.set_info(STEPS, format!("{} {}", spaced(&self.moves[..after]), choice.name()));
        }
        let known = |name: &str| {
            self.tag(name)
                .map(|tag| tag.1)
                .filter(|value| !["?", "-"].contains(value))
                .unwrap_or("")
        };
        let stones = |seat: Side| {
            if self.is_swapped && self.fault.is_none() { seat.opponent() } else { seat }
        };
        for seat in Side::BOTH {
            record.set_player(stones(seat), known(seat.name()));
            let rank = if stones(seat) == Side::Black { "BR" } else { "WR" };
            record.set_info(rank, known(&format!("{seat}Elo")));
        }
        for (name, tag) in [("EV", "Event"), ("PC", "Site"), ("RO", "Round"), ("TM", "TimeControl")]
        {
            record.set_info(name, known(tag));
        }
        record.set_info("DT", known("Date").replace('.', "-"));
        let result = self.result.flatten().or_else(|| result_word(known("Result"))?);
        let by_colour = result.map(|result| GameResult::of_winner(result.winner().map(stones)));
        record.set_result(by_colour.or(record.result()));
        Ok(record)
    }
}
