//! Piskvork's `.psq`, and the older `.rec` of Gomocup.

use narabe_rules::{Rule, Side, Size, quoted};

use super::Sink;
use super::linear::{self, move_at, numbered_lines};
use super::rule_names::rule_named;
use crate::{GameResult, NodeId, Place, ReadError, ReadOptions, Record};

/// The private property that holds a move's time in milliseconds.
pub(crate) const TIME: &str = "MT";

type Line<'a> = (usize, &'a str);

/// What follows the word that opens a header, if `line` is one.
fn after_signature(line: &str) -> Option<&str> {
    let (word, rest) = line.trim_start().split_at_checked("Piskvorky".len())?;
    let has_size = rest.trim_start().starts_with(|c: char| c.is_ascii_digit() || c == '-');
    (word.eq_ignore_ascii_case("Piskvorky") && has_size && rest.contains(['x', 'X', '×']))
        .then_some(rest)
}

pub(super) fn is_header(line: &str) -> bool {
    after_signature(line).is_some()
}

/// The two or three numbers of a move's line.
pub(super) fn numbers(line: &str) -> Option<Vec<i64>> {
    let fields = line.trim_end_matches([',', ';', ' ']).split([',', ';']).take(4);
    let numbers: Vec<i64> = fields.map(|field| field.trim().parse().ok()).collect::<Option<_>>()?;
    (2..=3).contains(&numbers.len()).then_some(numbers)
}

/// Whether two names stand above the moves, as in a `.rec`.
pub(super) fn has_names_first(text: &str) -> bool {
    numbered_lines(text).take_while(|line| numbers(line.1).is_none()).count() >= 2
}

/// Files joined end to end are a collection.
pub(crate) fn read_psq(
    text: &str,
    options: &ReadOptions,
    sink: &mut Sink,
) -> Result<(), ReadError> {
    let mut lines = numbered_lines(text).skip_while(|line| !is_header(line.1)).peekable();
    if lines.peek().is_none() {
        return Err(ReadError::on_line(1, "the header is missing: Piskvorky 15x15, 11:11, 0"));
    }
    while let Some(header) = lines.next() {
        let mut body = std::iter::from_fn(|| lines.next_if(|line| !is_header(line.1)));
        sink(psq_game(header, &mut body, options))?;
        body.for_each(drop);
    }
    Ok(())
}

fn psq_game<'a>(
    (line, header): Line,
    body: impl Iterator<Item = Line<'a>>,
    options: &ReadOptions,
) -> Result<Record, ReadError> {
    let mut fields = after_signature(header).unwrap_or_default().split([',', ';']).map(str::trim);
    let size =
        fields.next().unwrap_or_default().parse().map_err(|e| ReadError::on_line(line, e))?;
    let first = if fields.nth(1) == Some("1") { Side::White } else { Side::Black };
    let Body { moves, mut trailer } = Body::read(body, size)?;
    let verdict =
        trailer.last().and_then(|last| last.split_once(',')).filter(|_| trailer.len() > 1);
    let verdict = verdict.filter(|(digit, _)| ["0", "1", "2"].contains(&digit.trim()));
    trailer.truncate(trailer.len() - usize::from(verdict.is_some()));
    let rule = verdict.and_then(|(_, league)| rule_named(league));
    let mut record = timed_record(&moves, (size, rule), 1, options)?;
    if let [one, other, ..] = trailer[..]
        && (trailer.len() > 2 || other.parse::<i64>().is_err())
    {
        for (side, name) in [(first, one), (first.opponent(), other)] {
            record.set_player(side, if name == "?" { "" } else { name });
        }
    }
    if let Some((digit, league)) = verdict {
        // The digit counts from the end of the opening, whose length is not stored.
        let on_board = record.game().ok().and_then(|game| game.outcome().map(GameResult::from));
        record.set_result(if digit.trim() == "0" { Some(GameResult::Draw) } else { on_board });
        record.set_info("EV", league.trim());
    }
    Ok(record)
}

pub(crate) fn read_rec(text: &str, options: &ReadOptions) -> Result<Record, ReadError> {
    let size = options.size.map_or_else(|| Size::new(20, 20), Ok).map_err(ReadError::new)?;
    let is_name = |line: &Line| numbers(line.1).is_none();
    let Body { moves, .. } = Body::read(numbered_lines(text).skip_while(is_name), size)?;
    if moves.is_empty() {
        return Err(ReadError::on_line(1, "there is no move: a .rec has lines such as 7,7,0"));
    }
    let mut record = timed_record(&moves, (size, None), 0, options)?;
    let mut names = ["", ""];
    for line in numbered_lines(text).take_while(is_name) {
        check_is_no_move(line)?;
        names = [names[1], line.1];
    }
    if !names[0].is_empty() {
        record.set_player(Side::Black, names[0]);
        record.set_player(Side::White, names[1]);
    }
    Ok(record)
}

/// The lines of moves, and the first few of those after them.
struct Body<'a> {
    moves: Vec<(usize, Vec<i64>)>,
    trailer: Vec<&'a str>,
}

impl<'a> Body<'a> {
    fn read(lines: impl Iterator<Item = Line<'a>>, size: Size) -> Result<Body<'a>, ReadError> {
        let (mut body, mut end) = (Body { moves: Vec::new(), trailer: Vec::new() }, None);
        for line in lines {
            match (numbers(line.1), end) {
                // Stopping here would pass off a damaged game as a short one.
                (Some(_), Some(end)) => return Err(no_move(end)),
                (Some(_), None) if body.moves.len() > size.area() => break,
                (Some(numbers), None) => body.moves.push((line.0, numbers)),
                (None, _) => {
                    if end.is_none() {
                        check_is_no_move(line)?;
                        end = Some(line);
                    }
                    body.trailer.extend((body.trailer.len() < 4).then_some(line.1));
                }
            }
        }
        Ok(body)
    }
}

fn no_move((line, text): Line) -> ReadError {
    ReadError::on_line(line, format!("{} is not a move: that takes column,row,time", quoted(text)))
}

/// Refuses a line that starts as a move does, where a name should be.
fn check_is_no_move(line: Line) -> Result<(), ReadError> {
    match line.1.split_once(',') {
        Some((first, _)) if first.trim().bytes().all(|b| b.is_ascii_digit()) => Err(no_move(line)),
        _ => Ok(()),
    }
}

/// `origin` is the number of the first column and row.
fn timed_record(
    lines: &[(usize, Vec<i64>)],
    (size, rule): (Size, Option<Rule>),
    origin: i64,
    options: &ReadOptions,
) -> Result<Record, ReadError> {
    let play = |(line, numbers): &(usize, Vec<i64>)| {
        let (x, y) = (numbers[0], numbers[1]);
        move_at(size, x.saturating_sub(origin), y.saturating_sub(origin))
            .ok_or_else(|| ReadError::on_line(*line, format!("{x},{y} is off the {size} board")))
    };
    let moves: Vec<_> = lines.iter().map(play).collect::<Result<_, _>>()?;
    let mut record = linear::record(&moves, (size, rule), options, |at| Place::Line(lines[at].0))?;
    for (node, (_, numbers)) in record.main_line().into_iter().skip(1).zip(lines) {
        if let Some(time) = numbers.get(2).filter(|&&time| time > 0) {
            record.notes_mut(node).set_property(TIME, time.to_string());
        }
    }
    Ok(record)
}

/// The `.psq` of one line of stones.
pub(crate) fn write(record: &Record) -> String {
    let size = record.variant().size();
    let mut text = format!("Piskvorky {size}, 11:11, 0\r\n");
    for node in record.subtree(NodeId::ROOT) {
        if let Some(point) = record.turn(node).and_then(|turn| turn.play.point()) {
            let time = record.notes(node).property(TIME).and_then(|time| time.parse::<u32>().ok());
            let (x, y) = size.xy(point);
            text += &format!("{},{},{}\r\n", x + 1, y + 1, time.unwrap_or(0));
        }
    }
    let names = Side::BOTH.map(|side| record.player(side));
    if names != [None, None] {
        for name in names.map(|name| name.unwrap_or("?").replace(char::is_control, " ")) {
            // A name must not read as a move or a header.
            let is_plain = !is_header(&name)
                && numbers(&name).is_none()
                && check_is_no_move((0, &name)).is_ok();
            text += &if is_plain { format!("{name}\r\n") } else { format!("\"{name}\"\r\n") };
        }
        text += "-1\r\n";
    }
    text
}
