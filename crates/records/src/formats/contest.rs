//! The record of China's computer games contest: `{[C5][one][other][先手胜];B(H,8);W(H,9)}`.

use narabe_rules::{Move, Phrase, Side, phrase, quoted};

use super::Sink;
use super::linear;
use crate::text::LineCounter;
use crate::{GameResult, Place, ReadError, ReadOptions, Record, limits};

/// Gomoku and Connect6, as the contest names them.
const FIVE: char = '5';
const SIX: char = '6';

/// The game's digit and what follows its name, if `text` starts a record.
fn opening(text: &str) -> Option<(char, &str)> {
    let rest = text.strip_prefix('{')?.trim_start();
    let rest = rest.strip_prefix(['[', '{']).unwrap_or(rest).strip_prefix(['C', 'c'])?;
    let game = rest.chars().next().filter(|digit| [FIVE, SIX].contains(digit))?;
    Some((game, rest[1..].strip_prefix([']', '}', ';'])?))
}

/// Whether `text` starts with a record, or with its moves alone.
pub(super) fn starts_one(text: &str) -> bool {
    let moves = text.strip_prefix('{').unwrap_or(text).trim_start_matches(';');
    opening(text).is_some() || leading_move(moves).is_some()
}

/// The move that `text` starts with, such as `B(H,8)`, and the rest.
fn leading_move(text: &str) -> Option<(Side, Move, &str)> {
    let side = match text.chars().next()? {
        'B' | 'b' => Side::Black,
        'W' | 'w' => Side::White,
        _ => return None,
    };
    let inside = text[1..].trim_start_matches(' ').strip_prefix(['(', '（'])?;
    let (point, _) = inside[..inside.floor_char_boundary(16)].split_once([')', '）'])?;
    let (column, row) = point.split_once([',', '，'])?;
    let play = format!("{}{}", column.trim(), row.trim()).parse().ok()?;
    let mut rest = inside[point.len()..].chars();
    rest.next();
    Some((side, play, rest.as_str()))
}

pub(crate) fn read(text: &str, options: &ReadOptions, sink: &mut Sink) -> Result<(), ReadError> {
    let mut lines = LineCounter::new(text.as_bytes());
    let mut line_of = |rest: &str| lines.line(text.len() - rest.len());
    let next_record = |rest: &str| {
        rest.match_indices('{').map(|(at, _)| at).find(|&at| opening(&rest[at..]).is_some())
    };
    if next_record(text).is_none() {
        let mut start = text;
        while !start.is_empty() && !starts_one(start) {
            start = start.split_once('\n').map_or("", |(_, below)| below.trim_start());
        }
        return sink(game(start.trim_start_matches('{'), 0, &mut line_of, options));
    }
    let mut rest = text;
    while let Some((name, after)) = next_record(rest).and_then(|at| opening(&rest[at..])) {
        let length = next_record(after).unwrap_or(after.len());
        rest = &after[length..];
        sink(if name == SIX {
            let cause = phrase!(
                "contest.connect6",
                "this is a game of Connect6, which narabe does not play"
            );
            Err(ReadError::on_line(line_of(after), cause))
        } else {
            game(after, rest.len(), &mut line_of, options)
        })?;
    }
    Ok(())
}

/// One record, from after its game's name. The last `later` bytes of `rest` are other records.
fn game(
    mut rest: &str,
    later: usize,
    line_of: &mut dyn FnMut(&str) -> usize,
    options: &ReadOptions,
) -> Result<Record, ReadError> {
    let mut fields = Vec::new();
    let mut moves = Vec::new();
    let mut lines = Vec::new();
    let mut marks = Vec::new();
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || ";；".contains(c));
        let own = &rest[..rest.len().saturating_sub(later)];
        let is_mark = own.get(..4).is_some_and(|word| word.eq_ignore_ascii_case("MARK"));
        let bracket = if is_mark { own[4..].trim_start() } else { own };
        let line = line_of(rest);
        if own.is_empty() || own.starts_with('}') {
            break;
        } else if fields.len() + moves.len() + marks.len() > limits::LINE {
            return Err(ReadError::on_line(line, crate::error::long_game()));
        } else if let Some((side, play, after)) = leading_move(rest) {
            if side != Side::BOTH[moves.len() % 2] {
                return Err(ReadError::on_line(line, out_of_turn(side, moves.len() + 1)));
            }
            moves.push(play);
            lines.push(line);
            rest = after;
        } else if let Some((value, after)) =
            bracket.strip_prefix('[').and_then(|it| it.split_once(']'))
        {
            if moves.is_empty() {
                fields.push(value.trim())
            } else {
                marks.push((moves.len(), value))
            }
            rest = &rest[own.len() - after.len()..];
        } else {
            // Some writers leave the brackets off the fields before the moves.
            let word = own.split([';', '；', '}', '\n', '[']).next().unwrap_or_default();
            if !moves.is_empty() || word.is_empty() || word.contains(['(', '（']) {
                let text = quoted(if word.is_empty() { own } else { word });
                let cause = phrase!(
                    "contest.no-move",
                    "cannot read {text}: a move is written as B(H,8)",
                    text
                );
                return Err(ReadError::on_line(line, cause));
            }
            fields.push(word.trim());
            rest = &rest[word.len()..];
        }
    }
    let size = linear::size_for(&moves, options);
    let mut record = linear::record(&moves, (size, None), options, |at| Place::Line(lines[at]))?;
    describe(&mut record, &fields);
    let line = record.main_line();
    for (number, mark) in marks {
        record.notes_mut(line[number]).add_comment(&format!("MARK[{mark}]"));
    }
    Ok(record)
}

fn out_of_turn(side: Side, number: usize) -> Phrase {
    phrase!(
        "contest.out-of-turn",
        "move {number} is marked as {side}, whose turn it is not",
        number,
        side
    )
}

fn result(field: &str) -> Option<GameResult> {
    let has = |words: &[&str]| words.iter().any(|word| field.starts_with(word));
    let winner = match () {
        () if has(&["先手胜", "先手获胜", "黑胜", "黑方胜", "黑棋胜"]) => {
            Some(Side::Black)
        }
        () if has(&["后手胜", "后手获胜", "白胜", "白方胜", "白棋胜"]) => {
            Some(Side::White)
        }
        () if has(&["平局", "和棋", "和局", "不分胜负"]) => None,
        _ => return None,
    };
    Some(GameResult::of_winner(winner))
}

/// The fields are the teams, the result, the date and place, and the event. Any may be left out.
fn describe(record: &mut Record, fields: &[&str]) {
    let is_date = |field: &str| {
        let year = field.get(..4).is_some_and(|year| year.bytes().all(|b| b.is_ascii_digit()));
        year && field[4..].starts_with(['.', '-', '/', '年'])
    };
    let teams = fields.iter().take(2).take_while(|it| result(it).is_none() && !is_date(it)).count();
    for (side, team) in Side::BOTH.into_iter().zip(&fields[..teams]) {
        record.set_player(side, *team);
    }
    record.set_result(fields.iter().find_map(|field| result(field)));
    let date = fields.iter().position(|field| is_date(field));
    if let Some(at) = date.or((fields.len() >= 5).then_some(3)) {
        record.set_info("DT", fields[at]);
        record.set_info("EV", fields.get(at + 1).copied().unwrap_or_default());
    }
}
