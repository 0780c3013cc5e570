//! ShowRenju's `.bdt`: one game a line, as `event,year=[black,white,result,moves,fifth,swap,remark]`.

use narabe_rules::{Move, Point, Side, phrase, quoted};

use super::Sink;
use super::linear::{self, numbered_lines};
use crate::error::long_line;
use crate::{GameResult, NodeId, Place, ReadError, ReadOptions, Record, limits};

/// What stands before `=[`, and the fields after it.
fn parts(line: &str) -> Option<(&str, Vec<&str>)> {
    let (heading, rest) = line.split_once("=[")?;
    let fields = Vec::from_iter(rest.strip_suffix(']')?.splitn(7, ',').map(str::trim));
    (fields.len() >= 4).then_some((heading, fields))
}

pub(super) fn is_game(line: &str) -> bool {
    let is_sound = |fields: &[&str]| {
        fields[2].len() <= 1 && fields[3].bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    parts(line.trim()).is_some_and(|(heading, fields)| heading.contains(',') && is_sound(&fields))
}

pub(crate) fn read(text: &str, options: &ReadOptions, sink: &mut Sink) -> Result<(), ReadError> {
    // A line with neither sign of a game is a title.
    let mut games = numbered_lines(text).filter(|(_, it)| it.contains("=[") || it.ends_with(",]"));
    games.try_for_each(|(at, line)| sink(game(at, line, options)))
}

fn game(at: usize, line: &str, options: &ReadOptions) -> Result<Record, ReadError> {
    if line.len() > limits::LINE {
        return Err(ReadError::on_line(at, long_line()));
    }
    let (heading, fields) = parts(line).ok_or_else(|| {
        let cause = phrase!(
            "bdt.no-game",
            "cannot read {text}: a game is written as event,year=[black,white,result,moves,fifth,swap,remark]",
            text = quoted(line)
        );
        ReadError::on_line(at, cause)
    })?;
    let play = |column: usize, row: usize| match (column, row) {
        (0, 0) => Some(Move::Pass),
        _ => Point::new(column.checked_sub(1)?, row.checked_sub(1)?).map(Move::Place),
    };
    let moves = linear::hex_moves(fields[3], play).map_err(|why| ReadError::on_line(at, why))?;
    let size = linear::size_for(&moves, options);
    let mut record = linear::record(&moves, (size, None), options, |_| Place::Line(at))?;
    let field = |at: usize| fields.get(at).copied().filter(|&text| text != "?").unwrap_or_default();
    let (event, year) = heading.rsplit_once(',').unwrap_or((heading, ""));
    record.set_player(Side::Black, field(0));
    record.set_player(Side::White, field(1));
    record.set_result(match field(2) {
        "+" => Some(GameResult::of_winner(Some(Side::Black))),
        "-" => Some(GameResult::of_winner(Some(Side::White))),
        "=" => Some(GameResult::Draw),
        _ => None,
    });
    let fifth = linear::hex_moves(field(4), play).map_or(field(4).to_owned(), narabe_rules::spaced);
    for (name, value) in [("EV", event), ("DT", year), ("ALT", &fifth), ("SWAP", field(5))] {
        record.set_info(name, value.trim());
    }
    field(6).clone_into(&mut record.notes_mut(NodeId::ROOT).comment);
    Ok(record)
}
