//! The XML databases of RenjuNet (RIF) and RenjuOffline, read as a stream.
//!
//! RenjuNet gives a game attributes that refer to earlier sections; RenjuOffline gives it children.

mod tags;

use std::collections::HashMap;
use std::io::BufRead;
use std::ops::Range;

use narabe_rules::{Rule, Side, parse_moves, phrase};

use self::tags::{Decoder, Tag, Tags};
use super::rule_names::rule_named;
use super::{Sink, linear};
use crate::error::long_line;
use crate::{Ending, GameResult, NodeId, Place, ReadError, ReadOptions, Record, limits};

/// The attributes and children that mean something here.
const FIELDS: [&str; 21] = [
    "id",
    "name",
    "surname",
    "category",
    "year",
    "start",
    "tournament",
    "round",
    "rule",
    "black",
    "white",
    "bresult",
    "winner",
    "winby",
    "alt",
    "alt5",
    "swap",
    "move",
    "moves",
    "board",
    "info",
];

/// The fields of one element, in one buffer.
#[derive(Default)]
struct Fields {
    text: String,
    spans: Vec<(&'static str, Range<usize>)>,
    line: usize,
    moves_line: usize,
}

impl Fields {
    fn of(tag: &Tag, decoder: &mut Decoder) -> Fields {
        let text = String::with_capacity(400);
        let spans = Vec::with_capacity(FIELDS.len());
        let mut fields = Fields { text, spans, line: tag.line, moves_line: tag.line };
        for (name, value) in tag.attributes() {
            if fields.open(name) {
                fields.append(&decoder.text(value));
            }
        }
        fields
    }

    /// Starts a field, unless it is unknown or there is one of that name.
    fn open(&mut self, name: &[u8]) -> bool {
        let known = FIELDS.into_iter().find(|field| field.as_bytes().eq_ignore_ascii_case(name));
        let new = known.filter(|&name| self.spans.iter().all(|span| span.0 != name));
        self.spans.extend(new.map(|name| (name, self.text.len()..self.text.len())));
        new.is_some()
    }

    fn append(&mut self, text: &str) {
        self.text += text;
        if let Some((_, span)) = self.spans.last_mut() {
            span.end = self.text.len();
        }
    }

    /// The first of these fields that is not blank.
    fn get(&self, names: &[&str]) -> &str {
        let wanted = self.spans.iter().filter(|span| names.contains(&span.0));
        let mut values = wanted.map(|span| self.text[span.1.clone()].trim());
        values.find(|value| !value.is_empty()).unwrap_or_default()
    }
}

/// What games refer to by `id`.
#[derive(Default)]
struct Sections {
    players: HashMap<String, String>,
    /// The name, and the rule that its category stands for.
    rules: HashMap<String, (String, Option<Rule>)>,
    /// The name, the date and the id of the rule.
    tournaments: HashMap<String, [String; 3]>,
}

pub(crate) fn read(
    head: &[u8],
    input: &mut dyn BufRead,
    options: &ReadOptions,
    sink: &mut Sink,
) -> Result<(), ReadError> {
    let mut decoder = Decoder::new(head);
    let mut sections = Sections::default();
    let mut tags = Tags::new(input).map_err(ReadError::new)?;
    let unclosed = |game: Fields| {
        Err(ReadError::on_line(game.line, phrase!("xml.unclosed", "this <game> is never closed")))
    };
    let mut game = None::<Fields>;
    let mut is_in_field = false;
    let mut is_in_games = false;
    loop {
        let tag = match tags.next() {
            Ok(Some(tag)) => tag,
            Ok(None) => break,
            Err(error) => return sink(Err(ReadError::on_line(tags.line(), error))),
        };
        if tag.is("game") {
            match game.take() {
                Some(open) if tag.opens => sink(unclosed(open))?,
                Some(whole) => sink(sections.record(&whole, options))?,
                None if tag.opens => {}
                None => {
                    let cause = phrase!("xml.unopened", "this </game> has no <game>");
                    sink(Err(ReadError::on_line(tag.line, cause)))?;
                }
            }
            game = tag.opens.then(|| Fields::of(&tag, &mut decoder));
            if let Some(empty) = game.take_if(|_| tag.closes) {
                sink(sections.record(&empty, options))?;
            }
            is_in_field = false;
        } else if let Some(game) = &mut game {
            let opens = tag.opens && !tag.closes && game.open(tag.name);
            if opens && ["move", "moves", "board"].into_iter().any(|name| tag.is(name)) {
                game.moves_line = tag.line;
            }
            // Markup inside a field, such as a <br/> in a remark, does not end it.
            let ends = !tag.opens && game.spans.last().is_some_and(|span| tag.is(span.0));
            is_in_field = opens || (is_in_field && !ends);
            if is_in_field {
                game.append(&decoder.literal(tag.literal));
                game.append(&decoder.text(tag.text));
            }
        } else if tag.is("games") {
            is_in_games = !tag.closes;
        } else if tag.opens {
            sections.learn(&tag, &mut decoder)?;
        }
    }
    match game {
        Some(open) => sink(unclosed(open)),
        None if is_in_games => {
            let cause = phrase!("xml.ends", "the file ends before </games>");
            sink(Err(ReadError::on_line(tags.line(), cause)))
        }
        None => Ok(()),
    }
}

impl Sections {
    fn learn(&mut self, tag: &Tag, decoder: &mut Decoder) -> Result<(), ReadError> {
        if !["player", "rule", "tournament"].into_iter().any(|name| tag.is(name)) {
            return Ok(());
        } else if self.players.len() + self.rules.len() + self.tournaments.len() > limits::GAMES {
            let cause = phrase!(
                "limit.sections",
                "past the limit of {most} players and tournaments",
                most = limits::GAMES
            );
            return Err(ReadError::on_line(tag.line, cause));
        }
        let fields = Fields::of(tag, decoder);
        // Every game that refers to a name copies it, so a huge one would fill the memory.
        let get = |name: &str| fields.get(&[name]).chars().take(200).collect::<String>();
        if tag.is("player") {
            let name = format!("{} {}", get("name"), get("surname"));
            self.players.insert(get("id"), name.trim().to_owned());
        } else if tag.is("rule") {
            let rule = match get("category").as_str() {
                "1" => Some(Rule::Renju),
                "2" => Some(Rule::Standard),
                _ => rule_named(&get("name")),
            };
            self.rules.insert(get("id"), (get("name"), rule));
        } else {
            let date = if get("start").is_empty() { get("year") } else { get("start") };
            self.tournaments.insert(get("id"), [get("name"), date, get("rule")]);
        }
        Ok(())
    }

    fn record(&self, game: &Fields, options: &ReadOptions) -> Result<Record, ReadError> {
        let text = game.get(&["move", "moves", "board"]);
        if text.len() > limits::LINE {
            return Err(ReadError::on_line(game.moves_line, long_line()));
        }
        let moves = parse_moves(&text.replace("--", " pass "))
            .map_err(|error| ReadError::on_line(game.moves_line, error))?;
        let tournament = self.tournaments.get(game.get(&["tournament"]));
        let rule = match (game.get(&["rule"]), tournament) {
            ("", Some([_, _, rule])) => rule,
            (rule, _) => rule,
        };
        let (rule_name, rule) = match self.rules.get(rule) {
            Some((name, rule)) => (name.as_str(), *rule),
            None => (unless_id(rule), rule_named(rule)),
        };
        let board = (linear::size_for(&moves, options), rule);
        let mut record = linear::record(&moves, board, options, |_| Place::Line(game.moves_line))?;
        for side in Side::BOTH {
            let player = game.get(&[side.name()]);
            let is_referred_to = !self.players.is_empty();
            let name = if is_referred_to { unless_id(player) } else { player };
            record.set_player(side, self.players.get(player).map_or(name, String::as_str));
        }
        record.set_result(result(game));
        let (event, date) = tournament.map_or(("", ""), |[name, date, _]| (name, date));
        let facts = [
            ("RU", rule_name),
            ("GN", game.get(&["id"])),
            ("EV", event),
            ("DT", date),
            ("RO", game.get(&["round"])),
            ("ALT", game.get(&["alt", "alt5"])),
            ("SWAP", game.get(&["swap"])),
        ];
        facts.into_iter().for_each(|(name, value)| record.set_info(name, value));
        game.get(&["info"]).clone_into(&mut record.notes_mut(NodeId::ROOT).comment);
        Ok(record)
    }
}

/// A reference to an entry that the file lacks is no name.
fn unless_id(text: &str) -> &str {
    if text.bytes().all(|byte| byte.is_ascii_digit()) { "" } else { text }
}

fn result(game: &Fields) -> Option<GameResult> {
    let winner = match game.get(&["bresult", "winner"]).to_ascii_lowercase().as_str() {
        "1" | "1.0" | "black" => Side::Black,
        "0" | "0.0" | "white" => Side::White,
        "0.5" | "0,5" | "draw" => return Some(GameResult::Draw),
        _ => return None,
    };
    let ending = match game.get(&["winby"]).to_ascii_lowercase() {
        how if how.starts_with("resign") => Ending::Resignation,
        how if how.starts_with("time") => Ending::Time,
        _ => Ending::Unstated,
    };
    Some(GameResult::Win(winner, ending))
}
