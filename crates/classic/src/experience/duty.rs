//! What comes before the scores. Sums of small points could outweigh these, and must not.

use std::fmt;

use narabe_rules::Point;

use super::shape::Shape;
use super::sheet::{Sheet, Spot};
use crate::Cell;

/// Something that must be done whatever the scores say, the most urgent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Duty {
    /// Make a winning row. It is the only duty that level 1 knows.
    Win,
    /// Stop the opponent's four.
    BlockFour,
    /// Make an open four.
    OpenFour,
    /// Stop the opponent's open three, or gain time with a four.
    AnswerThree,
}

/// The duty as something to do: `block a four`.
impl fmt::Display for Duty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Duty::Win => "take the win",
            Duty::BlockFour => "block a four",
            Duty::OpenFour => "make an open four",
            Duty::AnswerThree => "answer an open three",
        })
    }
}

/// The most urgent duty that can be done and the cells that do it, or else every legal cell.
pub(super) fn choices(sheet: &mut Sheet<'_>, survey: &[Spot]) -> (Option<Duty>, Vec<Cell>) {
    let duties: &[Duty] = match sheet.is_bare() {
        true => &[Duty::Win],
        false => &[Duty::Win, Duty::BlockFour, Duty::OpenFour, Duty::AnswerThree],
    };
    for &duty in duties {
        let cells = match duty {
            Duty::Win => legal_cells(survey, |spot| spot.own == Shape::Win),
            Duty::BlockFour => blocks(sheet, survey),
            Duty::OpenFour => legal_cells(survey, |spot| spot.own == Shape::OpenFour),
            Duty::AnswerThree => answers(sheet, survey),
        };
        if !cells.is_empty() {
            return (Some(duty), cells);
        }
    }
    (None, legal_cells(survey, |_| true))
}

fn legal_cells(survey: &[Spot], mut wanted: impl FnMut(&Spot) -> bool) -> Vec<Cell> {
    survey.iter().filter(|spot| spot.playable().is_some() && wanted(spot)).map(|s| s.cell).collect()
}

/// The cells on which the opponent would make `shape`.
fn threats(survey: &[Spot], shape: Shape) -> Vec<Point> {
    survey.iter().filter(|spot| spot.theirs == shape).map(|spot| spot.cell.point).collect()
}

/// The cells that leave the opponent no win, or else those that at least take one away.
fn blocks(sheet: &mut Sheet<'_>, survey: &[Spot]) -> Vec<Cell> {
    let wins = threats(survey, Shape::Win);
    if wins.is_empty() {
        return Vec::new();
    }
    let on_a_win = legal_cells(survey, |spot| spot.theirs == Shape::Win);
    if wins.len() == 1 || !sheet.position().rule().closed_row_is_spoilt() {
        return on_a_win;
    }
    // In caro one stone can stop two wins, by closing the end of a row.
    let stoppers = legal_cells(survey, |spot| stops(sheet, spot.cell.point, &wins, Shape::Win));
    if stoppers.is_empty() { on_a_win } else { stoppers }
}

/// The fours, and the cells that leave the opponent no open four. Against two threes, where no
/// cell does that, it stops one of them.
fn answers(sheet: &mut Sheet<'_>, survey: &[Spot]) -> Vec<Cell> {
    let open_fours = threats(survey, Shape::OpenFour);
    if open_fours.is_empty() {
        return Vec::new();
    }
    let answers = legal_cells(survey, |spot| {
        spot.own >= Shape::BlockedFour
            || stops(sheet, spot.cell.point, &open_fours, Shape::OpenFour)
    });
    match answers.is_empty() {
        true => legal_cells(survey, |spot| spot.theirs == Shape::OpenFour),
        false => answers,
    }
}

/// Whether, after a stone on `point`, the opponent can make `shape` on none of `threats`.
fn stops(sheet: &mut Sheet<'_>, point: Point, threats: &[Point], shape: Shape) -> bool {
    let reach = sheet.position().variant().connect();
    let bears_on = |threat: &Point| {
        let across = point.column().abs_diff(threat.column());
        let up = point.row().abs_diff(threat.row());
        (across == 0 || up == 0 || across == up) && across.max(up) <= reach
    };
    let opponent = sheet.position().to_move().opponent();
    threats.iter().all(bears_on)
        && sheet.with_move(point, |sheet| {
            threats.iter().all(|&threat| threat == point || sheet.shape(threat, opponent) < shape)
        })
}
