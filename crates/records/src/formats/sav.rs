//! Yixin's `.sav`: height, width, a count, and then the row and column of each move.

use narabe_rules::{Move, Phrase, Size, phrase, quoted};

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
    let mut next = |what: &Phrase| {
        let word;
        (line, word) = words.next().ok_or_else(|| {
            ReadError::on_line(line, phrase!("sav.ends", "the file ends before {what}", what))
        })?;
        let fault = |_| {
            ReadError::on_line(
                line,
                phrase!("sav.no-number", "cannot read {text} as {what}", text = quoted(word), what),
            )
        };
        word.parse::<u32>().map(|number| (line, number as usize)).map_err(fault)
    };
    let (first, height) = next(&phrase!("sav.height", "the board's height"))?;
    let (_, width) = next(&phrase!("sav.width", "the board's width"))?;
    let square = Size::new(height, height).map_err(|error| ReadError::on_line(first, error))?;
    let (at, count) = next(&phrase!("sav.count", "the number of moves"))?;
    if count > Size::LONGEST.pow(2) {
        return Err(ReadError::on_line(
            at,
            phrase!("sav.too-many", "no board holds {count} moves", count),
        ));
    }
    let mut cells = Vec::new();
    for number in 1..=count {
        let what = phrase!("sav.move", "move {number} of {count}", number, count);
        cells.push((next(&what)?, next(&what)?.1));
    }
    if let Some((line, _)) = words.next().filter(|(_, word)| is_numbers(word)) {
        let cause = phrase!("sav.excess", "more follows the {count} moves announced", count);
        return Err(ReadError::on_line(line, cause));
    }
    let holds_moves =
        |size: &Size| size.width() > 9 || cells.iter().all(|&(_, x)| x < size.width());
    let size = Size::new(width, height).ok().filter(|&size| is_plausible(size)).filter(holds_moves);
    let size = size.unwrap_or(square);
    let play = |&((line, y), x): &((usize, usize), usize)| {
        let cause = || phrase!("sav.off-board", "{y} {x} is off the {size} board", y, x, size);
        move_at(size, x as i64, y as i64).ok_or_else(|| ReadError::on_line(line, cause()))
    };
    let moves: Vec<Move> = cells.iter().map(play).collect::<Result<_, _>>()?;
    linear::record(&moves, (size, None), options, |at| Place::Line(cells[at].0.0))
}

pub(crate) fn write(size: Size, moves: &[Move]) -> String {
    let cells = moves.iter().filter_map(|play| play.point()).map(|point| size.xy(point));
    let lines: String = cells.map(|(x, y)| format!("{y} {x}\n")).collect();
    format!("{}\n{}\n{}\n{lines}", size.height(), size.width(), moves.len())
}
