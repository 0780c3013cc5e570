//! Yixin's `.sav`: height, width, a count, and then the row and column of each move.

use narabe_rules::{Move, Size, quoted};

use super::linear::{self, move_at, numbered_lines};
use crate::{Place, ReadError, ReadOptions, Record};

pub(super) fn is_numbers(line: &str) -> bool {
    line.split_whitespace().all(|word| word.parse::<i64>().is_ok())
}

/// Whether the second number can be the width: in old files it is a rule's small number.
pub(crate) fn is_plausible(size: Size) -> bool {
    size.width() == size.height() || size.width() >= 5
}

pub(crate) fn read(text: &str, options: &ReadOptions) -> Result<Record, ReadError> {
    let mut words = numbered_lines(text)
        .skip_while(|(_, line)| !is_numbers(line))
        .flat_map(|(at, line)| line.split_whitespace().map(move |word| (at, word)));
    let mut line = 1;
    let mut next = |what: &str| {
        let word;
        (line, word) = words
            .next()
            .ok_or_else(|| ReadError::on_line(line, format!("the file ends before {what}")))?;
        let fault = |_| ReadError::on_line(line, format!("cannot read {} as {what}", quoted(word)));
        word.parse::<u32>().map(|number| (line, number as usize)).map_err(fault)
    };
    let ((first, height), (_, width)) = (next("the board's height")?, next("the board's width")?);
    let square = Size::new(height, height).map_err(|error| ReadError::on_line(first, error))?;
    let (at, count) = next("the number of moves")?;
    if count > Size::LONGEST.pow(2) {
        return Err(ReadError::on_line(at, format!("no board holds {count} moves")));
    }
    let mut cells = Vec::new();
    for number in 1..=count {
        let what = format!("move {number} of {count}");
        cells.push((next(&what)?, next(&what)?.1));
    }
    if let Some((line, _)) = words.next().filter(|(_, word)| is_numbers(word)) {
        return Err(ReadError::on_line(line, format!("more follows the {count} moves announced")));
    }
    let holds_moves =
        |size: &Size| size.width() > 9 || cells.iter().all(|&(_, x)| x < size.width());
    let size = Size::new(width, height).ok().filter(|&size| is_plausible(size)).filter(holds_moves);
    let size = size.unwrap_or(square);
    let play = |&((line, y), x): &((usize, usize), usize)| {
        move_at(size, x as i64, y as i64)
            .ok_or_else(|| ReadError::on_line(line, format!("{y} {x} is off the {size} board")))
    };
    let moves: Vec<Move> = cells.iter().map(play).collect::<Result<_, _>>()?;
    linear::record(&moves, (size, None), options, |at| Place::Line(cells[at].0.0))
}

pub(crate) fn write(size: Size, moves: &[Move]) -> String {
    let cells = moves.iter().filter_map(|play| play.point()).map(|point| size.xy(point));
    let lines: String = cells.map(|(x, y)| format!("{y} {x}\n")).collect();
    format!("{}\n{}\n{}\n{lines}", size.height(), size.width(), moves.len())
}
