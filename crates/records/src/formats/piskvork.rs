//! Piskvork's `.psq`, and the older `.rec` of Gomocup.

use narabe_rules::{Rule, Side, Size, phrase, quoted};

use super::Sink;
use super::linear::{self, move_at, numbered_lines};
use super::rule_names::rule_named;
use crate::loss::{Loss, Losses};
use crate::{Ending, GameResult, NodeId, Place, ReadError, ReadOptions, Record};

/// The private property that holds a move's time in milliseconds.
pub(crate) const TIME: &str = "MT";

/// What starts a person's name. Piskvork takes any other name for the path of an engine.
const PERSON: &str = "homo-";
/// The most bytes of a name. Piskvork would read the rest of a longer line as the next name.
const LONGEST_NAME: usize = 240;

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
        let cause =
            phrase!("piskvork.no-header", "the header is missing: Piskvorky 15x15, 11:11, 0");
        return Err(ReadError::on_line(1, cause));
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
        set_players(&mut record, first, [one, other]);
    }
    if let Some((digit, league)) = verdict {
        // The digit counts from the end of the opening, whose length is not stored.
        let on_board = record.game().ok().and_then(|game| game.outcome().map(GameResult::from));
        let result = if digit.trim() == "0" { Some(GameResult::Draw) } else { on_board };
        record.set_result(record.result().or(result));
        record.set_info("EV", league.trim());
    }
    Ok(record)
}

pub(crate) fn read_rec(text: &str, options: &ReadOptions) -> Result<Record, ReadError> {
    let size = options.size.map_or_else(|| Size::new(20, 20), Ok).map_err(ReadError::new)?;
    let is_name = |line: &Line| numbers(line.1).is_none();
    let Body { moves, .. } = Body::read(numbered_lines(text).skip_while(is_name), size)?;
    if moves.is_empty() {
        let cause = phrase!("piskvork.no-move", "there is no move: a .rec has lines such as 7,7,0");
        return Err(ReadError::on_line(1, cause));
    }
    let mut record = timed_record(&moves, (size, None), 0, options)?;
    let mut names = ["", ""];
    for line in numbered_lines(text).take_while(is_name) {
        check_is_no_move(line)?;
        names = [names[1], line.1];
    }
    if !names[0].is_empty() {
        let is_return = options.name.as_deref().is_some_and(is_return_game);
        let first = if is_return { Side::White } else { Side::Black };
        set_players(&mut record, first, names);
    }
    Ok(record)
}

/// Whether the second player of a `.rec` of this name made the first move. Gomocup 2005 kept each
/// pair's names in one order, and named its files `0102AlBe02.rec`: the even games are the returns.
fn is_return_game(file_name: &str) -> bool {
    let stem = file_name.as_bytes().split_at_checked(10).filter(|(_, rest)| rest.starts_with(b"."));
    stem.is_some_and(|(stem, _)| {
        stem[..4].iter().chain(&stem[8..]).all(u8::is_ascii_digit) && stem[9] % 2 == 0
    })
}

/// `first` is the colour of the first name.
fn set_players(record: &mut Record, first: Side, names: [&str; 2]) {
    for (side, line) in [first, first.opponent()].into_iter().zip(names) {
        let person = line.split_at_checked(PERSON.len());
        let name = match person.filter(|(start, _)| start.eq_ignore_ascii_case(PERSON)) {
            // Piskvork only numbers people.
            Some((_, "1" | "2")) => "",
            Some((_, name)) => name.trim(),
            None if line == "?" => "",
            None => line,
        };
        record.set_player(side, name);
    }
}

/// The lines of moves, and the first few of those after them.
struct Body<'a> {
    moves: Vec<(usize, Vec<i64>)>,
    trailer: Vec<&'a str>,
}

impl<'a> Body<'a> {
    fn read(lines: impl Iterator<Item = Line<'a>>, size: Size) -> Result<Body<'a>, ReadError> {
        let mut body = Body { moves: Vec::new(), trailer: Vec::new() };
        let mut end = None;
        for line in lines {
            match (numbers(line.1), end) {
                // Stopping here would pass off a damaged game as a short one.
                (Some(_), Some(end)) => return Err(no_move(end)),
                (Some(_), None) if body.moves.len() > size.area() + 1 => break,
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
    let text = quoted(text);
    let cause =
        phrase!("piskvork.bad-move", "{text} is not a move: that takes column,row,time", text);
    ReadError::on_line(line, cause)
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
        let [x, y] = [numbers[0], numbers[1]];
        move_at(size, x.saturating_sub(origin), y.saturating_sub(origin)).ok_or_else(|| {
            let point = format!("{x},{y}");
            let cause =
                phrase!("piskvork.off-board", "{point} is off the {size} board", point, size);
            ReadError::on_line(*line, cause)
        })
    };
    let mut moves: Vec<_> = lines.iter().map(play).collect::<Result<_, _>>()?;
    // Gomocup's judge keeps a last move on an occupied point, which forfeited the game.
    let ends_on_stone = moves.split_last().is_some_and(|(last, before)| before.contains(last));
    let forfeit = moves.pop_if(|_| ends_on_stone);
    let mut record = linear::record(&moves, (size, rule), options, |at| Place::Line(lines[at].0))?;
    for (node, (_, numbers)) in record.main_line().into_iter().skip(1).zip(lines) {
        if let Some(time) = numbers.get(2).filter(|&&time| time > 0) {
            record.notes_mut(node).set_property(TIME, time.to_string());
        }
    }
    if let Some(point) = forfeit {
        let loser = Side::BOTH[moves.len() % 2];
        let on_board = record.game().ok().and_then(|game| game.outcome().map(GameResult::from));
        record.set_result(on_board.or(Some(GameResult::Win(loser.opponent(), Ending::Forfeit))));
        let number = moves.len() + 1;
        record.warn(phrase!(
            "piskvork.occupied",
            "move {number} is left out: {loser} played {point}, which is occupied",
            number,
            loser,
            point
        ));
    }
    Ok(record)
}

/// The `.psq` of a main line of stones. Both seats are people's, or Piskvork would start engines.
pub(crate) fn write(record: &Record, losses: &mut Losses) -> String {
    let size = record.variant().size();
    let mut text = format!("Piskvorky {size}, 0:0, 0\r\n");
    for node in record.line_from(NodeId::ROOT) {
        if let Some(point) = record.turn(node).and_then(|turn| turn.play.point()) {
            let time = record.property(node, TIME).and_then(|time| time.parse::<u32>().ok());
            let (x, y) = size.xy(point);
            text += &format!("{},{},{}\r\n", x + 1, y + 1, time.unwrap_or(0));
        }
    }
    let names = Side::BOTH.map(|side| record.player(side).map(str::trim));
    if names != [None, None] {
        for (seat, name) in (1..).zip(names) {
            if name.is_some_and(|name| name.len() > LONGEST_NAME) {
                losses.add(Loss::Players);
            }
            let name = match name {
                None => seat.to_string(),
                // The space tells these from the numbers of people without a name.
                Some(number @ ("1" | "2")) => format!(" {number}"),
                Some(name) => name[..name.floor_char_boundary(LONGEST_NAME)].to_owned(),
            };
            text += &format!("{PERSON}{}\r\n", name.replace(char::is_control, " "));
        }
        text += "-1\r\n";
    }
    text
}
