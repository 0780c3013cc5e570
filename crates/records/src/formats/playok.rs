//! PlayOK's export, which looks like chess PGN.

use narabe_rules::{Move, Rule, Side, parse_moves, phrase, quoted};

use super::Sink;
use super::linear::{self, numbered_lines};
use super::moves::result_word;
use crate::error::{long_game, long_line};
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
    result: Option<Option<GameResult>>,
    fault: Option<ReadError>,
}

pub(crate) fn read(text: &str, options: &ReadOptions, sink: &mut Sink) -> Result<(), ReadError> {
    let mut draft = Draft::default();
    for (at, line) in numbered_lines(text) {
        let is_past_tags = draft.slots > 0 || draft.result.is_some();
        let opens_moves = line.starts_with("1.") && super::moves::is_game(line);
        if line.len() > limits::LINE {
            return Err(ReadError::on_line(at, long_line()));
        } else if let Some((name, value)) = tag(line) {
            if is_past_tags || draft.tag(name).is_some() {
                std::mem::take(&mut draft).finish(options, sink)?;
            }
            draft.tags.extend((draft.tags.len() < 100).then_some((at, name, value.trim())));
        } else if opens_moves && is_past_tags {
            std::mem::take(&mut draft).finish(options, sink)?;
            draft.words(at, line);
        } else if draft.slots == 0 && line.starts_with('[') {
            // A damaged tag is bad text, which does not cost the moves.
        } else if opens_moves
            || (draft.result.is_none() && (is_past_tags || !draft.tags.is_empty()))
        {
            draft.words(at, line);
        }
    }
    draft.finish(options, sink)
}

impl Draft<'_> {
    fn tag(&self, name: &str) -> Option<(usize, &str)> {
        self.tags.iter().find(|tag| tag.1.eq_ignore_ascii_case(name)).map(|tag| (tag.0, tag.2))
    }

    fn words(&mut self, at: usize, line: &str) {
        for word in line.split_whitespace() {
            if let Some(result) = result_word(word) {
                self.result = Some(result);
                return;
            } else if let Some(side) = colour(word) {
                self.is_swapped = self.slots.is_multiple_of(2) == (side == Side::White);
                self.slots += 1;
            } else if matches!(word, "--" | "–" | "—") {
                self.slots += 1;
            } else if self.fault.is_none() {
                match parse_moves(word) {
                    Ok(_) if self.moves.len() > limits::LINE => {
                        self.fault = Some(ReadError::on_line(at, long_game()));
                    }
                    Ok(moves) => {
                        self.slots += moves.len();
                        self.lines.extend(moves.iter().map(|_| at));
                        self.moves.extend(moves);
                    }
                    Err(_) => {
                        let cause =
                            phrase!("playok.no-move", "{text} is not a move", text = quoted(word));
                        self.fault = Some(ReadError::on_line(at, cause));
                        self.slots += 1;
                    }
                }
            }
        }
    }

    fn finish(self, options: &ReadOptions, sink: &mut Sink) -> Result<(), ReadError> {
        if self.tags.is_empty() && self.slots == 0 { Ok(()) } else { sink(self.record(options)) }
    }

    fn record(&self, options: &ReadOptions) -> Result<Record, ReadError> {
        self.fault.clone().map_or(Ok(()), Err)?;
        if let (0, None, Some(last)) = (self.slots, self.result, self.tags.last()) {
            let cause = phrase!("playok.no-moves", "no moves follow these tags");
            return Err(ReadError::on_line(last.0, cause));
        }
        let (at, game_type) = self.tag("GameType").unwrap_or_default();
        let mut numbers = game_type.split(',').map(str::trim);
        // 61 is PlayOK's gomoku, which exactly five win.
        let rule = (numbers.next() == Some("61")).then_some(Rule::Standard);
        let size = match numbers.next() {
            Some(size) => size.parse().map_err(|error| ReadError::on_line(at, error))?,
            None => linear::size_for(&self.moves, options),
        };
        let place_of = |at: usize| Place::Line(self.lines[at]);
        let mut record = linear::record(&self.moves, (size, rule), options, place_of)?;
        let known = |name: &str| {
            self.tag(name)
                .map(|tag| tag.1)
                .filter(|value| !["?", "-"].contains(value))
                .unwrap_or("")
        };
        let stones = |seat: Side| if self.is_swapped { seat.opponent() } else { seat };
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
        record.set_result(result.map(|result| GameResult::of_winner(result.winner().map(stones))));
        Ok(record)
    }
}
