//! Moves in plain text, as people type them and forums show them.
//!
//! The [`lexer`] makes tokens, [`mod@line`] tells moves from titles and sentences, [`games`] groups the
//! lines, and [`order`] obeys move numbers and colours. What could mean two things is refused.

mod games;
mod layout;
mod lexer;
mod line;
mod order;
mod token;
mod words;

use narabe_rules::{Game, Move, Phrase, Side, phrase, quoted, spaced};

use self::games::{Draft, Found};
use self::lexer::Lexer;
use self::line::{Line, Role, first_point};
use self::order::{Counting, Parsed, Ply, Start};
use self::token::{Kind, Token};
pub(super) use self::words::{markup_length, result_word};
use super::{Format, Sink, linear, link, sniff};
use crate::opening::{MOST_STONES, RULE, STEPS};
use crate::text::unix_lines;
use crate::{NodeId, Place, ReadError, ReadOptions, Record};

/// Brackets that lie deeper than this are kept as comments.
const DEEPEST_VARIATION: usize = 16;

/// Whether a line is meant as moves, though it may hold a slip.
pub(super) fn is_game(line: &str) -> bool {
    first_line(line).is_some_and(|line| line.role == Role::Moves && line.moves().next().is_some())
}

/// Whether a line holds a link to a game, and no moves.
pub(super) fn is_link(line: &str) -> bool {
    first_line(line).is_some_and(|line| line.role == Role::Links)
}

/// Whether a line names a point, if only in brackets or in a sentence.
pub(super) fn names_a_point(line: &str) -> bool {
    first_line(line).is_some_and(|line| first_point(&line.tokens).is_some())
}

fn first_line(text: &str) -> Option<Line<'_>> {
    let head = &text[..text.floor_char_boundary(1000)];
    Lexer::new(head).next().map(|lexed| Line::new(head, lexed))
}

pub(crate) fn read(text: &str, options: &ReadOptions, sink: &mut Sink) -> Result<(), ReadError> {
    games::split(Lexer::new(text), false, &mut |found| sink(found_record(found, options)))
}

/// Reads text that is known to be one game, such as the moves below PGN's tags. It starts on `line`.
pub(super) fn read_game(
    text: &str,
    line: usize,
    options: &ReadOptions,
) -> Result<Record, ReadError> {
    let mut games = Vec::new();
    games::split(Lexer::on_line(text, line), true, &mut |found| {
        games.push(found_record(found, options)?);
        Ok(())
    })?;
    only(games)?
        .ok_or_else(|| ReadError::on_line(line, phrase!("read.no-game", "there is no game")))
}

fn only<T>(mut games: Vec<T>) -> Result<Option<T>, ReadError> {
    if games.len() > 1 {
        return Err(ReadError::new(phrase!(
            "moves.several-games",
            "these are {n} games, and only one can be played: leave the others out",
            n = games.len()
        )));
    }
    Ok(games.pop())
}

fn found_record(found: Found, options: &ReadOptions) -> Result<Record, ReadError> {
    match found {
        Found::Game(draft) => record(*draft, options),
        Found::Link(token) => link::read(token.text, token.line, options),
    }
}

fn record(draft: Draft, options: &ReadOptions) -> Result<Record, ReadError> {
    draft.fault.map_or(Ok(()), Err)?;
    let parsed = order::parse(&draft.tokens, Start::EMPTY_BOARD)?;
    let mut record =
        if parsed.stones.is_empty() { played(&parsed, options) } else { set_up(&parsed, options) }?;
    let comments = parsed.notes.iter().map(Token::inside).chain(draft.sentences);
    comments.for_each(|text| record.notes_mut(NodeId::ROOT).add_comment(text));
    record.set_info("GN", draft.name);
    note_swaps(&mut record, &draft.tokens);
    draft.players.into_iter().for_each(|(side, name)| record.set_player(side, name));
    record.set_result(parsed.result);
    draft.warnings.into_iter().for_each(|warning| record.warn(warning));
    doubt_about_a_code(&parsed.plies).into_iter().for_each(|warning| record.warn(warning));
    Ok(record)
}

/// Keeps the swaps that are written among the first moves, as in `h8 i9 k6 swap j9`.
fn note_swaps(record: &mut Record, tokens: &[Token]) {
    let mut steps = Vec::new();
    let mut moves = 0;
    let mut last_choice = 0;
    for token in tokens {
        moves += usize::from(token.play().is_some());
        if moves > MOST_STONES {
            break;
        }
        steps.extend(token.play().map(|play| play.to_string()));
        match words::swap_word(token.text).filter(|_| token.kind == Kind::Filler) {
            Some(rule @ "swap2") => record.set_info(RULE, rule),
            Some(choice) if moves > 0 => {
                steps.push(choice.to_owned());
                last_choice = steps.len();
            }
            _ => {}
        }
    }
    if last_choice > 0 {
        record.set_info(STEPS, steps[..last_choice].join(" "));
    }
}

fn played(parsed: &Parsed, options: &ReadOptions) -> Result<Record, ReadError> {
    let moves = Vec::from_iter(parsed.plies.iter().map(|ply| ply.play));
    let board = (linear::size_for(&moves, options), None);
    let place_of = |at: usize| Place::Line(parsed.plies[at].token.line);
    let mut record = linear::record(&moves, board, options, place_of)?;
    let line = record.main_line();
    annotate(&mut record, &line, &parsed.plies, 0);
    Ok(record)
}

fn set_up(parsed: &Parsed, options: &ReadOptions) -> Result<Record, ReadError> {
    let plays = Vec::from_iter(parsed.stones.iter().filter_map(|stone| stone.1.play()));
    let size = linear::size_for(&plays, options);
    let stone = |(side, token): &(Side, Token)| {
        Ok((token.play().and_then(Move::point).ok_or_else(|| token.unreadable())?, *side))
    };
    let stones = parsed.stones.iter().map(stone).collect::<Result<Vec<_>, ReadError>>()?;
    linear::check_stones(&stones, size)
        .map_err(|why| ReadError::on_line(parsed.stones[0].1.line, why))?;
    let mut record = options.start(size, None, None).map_err(ReadError::new)?;
    linear::set_up(&mut record, NodeId::ROOT, &stones, parsed.to_move);
    Ok(record)
}

/// Adds the asides of the last moves of `line`, which runs from the root.
fn annotate(record: &mut Record, line: &[NodeId], plies: &[Ply], depth: usize) {
    for (at, ply) in (line.len() - plies.len()..).zip(plies) {
        for note in &ply.notes {
            let is_variation = note.kind == Kind::Aside
                && depth < DEEPEST_VARIATION
                && add_variation(record, line, at - 1, note, depth).is_some();
            if !is_variation {
                record.notes_mut(line[at]).add_comment(note.inside());
            }
        }
    }
}

/// Adds an aside that is nothing but playable moves: where its number says, or else in place of the
/// move that it follows, which `played` moves come before.
fn add_variation(
    record: &mut Record,
    line: &[NodeId],
    played: usize,
    aside: &Token,
    depth: usize,
) -> Option<()> {
    let tokens = Lexer::tokens(aside.inside());
    let head = &tokens[..tokens.iter().position(|token| token.play().is_some())?];
    let is_white =
        head.iter().any(|it| it.kind == Kind::Ellipsis || it.colour() == Some(Side::White));
    let fork = match head.iter().find_map(Token::number) {
        None => played,
        Some(number) => [Counting::Moves, Counting::Pairs]
            .into_iter()
            .filter_map(|counting| counting.before(number, is_white))
            .min_by_key(|fork| fork.abs_diff(played))?,
    };
    // A variation from the end of the line would become more of it.
    line.get(fork + 1)?;
    let start = Start::EMPTY_BOARD.after(fork);
    let plies = order::parse(&tokens, start).ok().filter(|it| it.stones.is_empty())?.plies;
    let moves = Vec::from_iter(plies.iter().map(|ply| ply.play));
    let size = record.variant().size();
    let mut taken = record.moves_to(line[fork]);
    for &play in &moves {
        play.point().is_none_or(|it| size.contains(it) && !taken.contains(&play)).then_some(())?;
        taken.push(play);
    }
    let end = record.add_line(line[fork], start.side, &moves);
    let variation = record.path(end);
    annotate(record, &variation, &plies, depth + 1);
    Some(())
}

/// A warning for `D4 H8 H9 I9`, which may be a title and an opening of the kind that it names.
fn doubt_about_a_code(plies: &[Ply]) -> Option<Phrase> {
    let [code, centre, second, _, ..] = plies else { return None };
    let [h8, reply] = [centre.play.point()?, second.play.point()?];
    let is_direct = h8.row() == reply.row() || h8.column() == reply.column();
    let fits = words::is_opening_code(code.token.text)
        && line::is_centre(&centre.token)
        && h8.distance(reply) == 1
        && is_direct == code.token.text.starts_with('D');
    fits.then(|| {
        phrase!(
            "moves.code-or-move",
            "{code} is read as the first move: if it names the opening, put a colon after it",
            code = quoted(code.token.text)
        )
    })
}

/// Moves to play on from a position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveList {
    /// The main line.
    pub moves: Vec<Move>,
    /// What the text holds besides.
    pub warnings: Vec<Phrase>,
}

/// Reads the moves that follow `game`, by the grammar of a file of moves. Their numbers may count
/// on from the game's, or from 1. A link or a record of one game gives its main line.
pub fn read_moves(text: &str, game: &Game) -> Result<MoveList, ReadError> {
    let text = unix_lines(text);
    let start = Start { played: game.moves().len(), side: game.to_move() };
    let lists = match sniff::text_format(&text) {
        Some(format) if format != Format::Moves => lists_in_records(&text, start),
        _ => lists_in_text(&text, start),
    };
    let is_one_line = !text.trim().contains('\n');
    let lists = lists.map_err(|error| if is_one_line { error.unplaced() } else { error })?;
    Ok(only(lists)?.unwrap_or_default())
}

fn lists_in_text(text: &str, start: Start) -> Result<Vec<MoveList>, ReadError> {
    let mut lists = Vec::new();
    games::split(Lexer::new(text), true, &mut |found| {
        lists.push(match found {
            Found::Game(draft) => list_of_draft(*draft, start),
            Found::Link(it) => {
                list_of_record(&link::read(it.text, it.line, &<_>::default())?, start)
            }
        }?);
        Ok(())
    })?;
    match Lexer::new(text).next() {
        Some(line) if lists.is_empty() => Err(line.tokens[0].unreadable()),
        _ => Ok(lists),
    }
}

fn lists_in_records(text: &str, start: Start) -> Result<Vec<MoveList>, ReadError> {
    let games = crate::read(text.as_bytes(), &ReadOptions::default())?.games;
    games.into_iter().map(|game| list_of_record(&game?, start)).collect()
}

fn list_of_draft(draft: Draft, start: Start) -> Result<MoveList, ReadError> {
    draft.fault.map_or(Ok(()), Err)?;
    let parsed = order::parse(&draft.tokens, start)?;
    if !parsed.stones.is_empty() {
        return Err(not_in_turn());
    }
    let mut warnings = draft.warnings;
    warnings.extend(doubt_about_a_code(&parsed.plies));
    let mut notes = parsed.notes.iter().chain(parsed.plies.iter().flat_map(|ply| &ply.notes));
    let holds_move =
        |note: &&Token| Lexer::tokens(note.inside()).iter().any(|it| it.play().is_some());
    warnings.extend(notes.find(holds_move).map(|note| {
        phrase!(
            "moves.aside-left-out",
            "{text} is a variation or a comment, and is not played",
            text = quoted(note.text)
        )
    }));
    Ok(MoveList { moves: parsed.plies.iter().map(|ply| ply.play).collect(), warnings })
}

fn list_of_record(record: &Record, start: Start) -> Result<MoveList, ReadError> {
    let line = record.main_line();
    let turns = Vec::from_iter(line.iter().filter_map(|&node| record.turn(node)));
    let is_in_turn = turns.iter().enumerate().all(|(at, turn)| turn.side == start.after(at).side);
    if !is_in_turn || line.iter().any(|&node| !record.notes(node).setup.is_empty()) {
        return Err(not_in_turn());
    }
    Ok(MoveList {
        moves: turns.iter().map(|turn| turn.play).collect(),
        warnings: record.warnings(),
    })
}

fn not_in_turn() -> ReadError {
    ReadError::new(phrase!(
        "moves.not-in-turn",
        "these stones cannot be played in turn from here: set them up, or open them as a record"
    ))
}

/// One game's line.
pub(crate) fn write(moves: &[Move]) -> String {
    spaced(moves) + "\n"
}

/// Ends each line with `*` where the lines would otherwise not read as one game each.
pub(crate) fn keep_apart(text: String) -> String {
    let mut games = 0;
    let mut count = |_| {
        games += 1;
        Ok(())
    };
    let is_clear =
        games::split(Lexer::new(&text), false, &mut count).is_ok() && games == text.lines().count();
    if is_clear { text } else { text.replace('\n', " *\n") }
}
