//! What comes before the scores. Sums of small points could outweigh these, and must not.

use narabe_rules::{Phrase, Phrased, Point, phrase};

use super::grid::{ScoreGrid, ScoredCell};
use super::shape::Shape;
use crate::Cell;

/// Something that must be done whatever the scores say, the most urgent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    /// Make a winning row. It is the only priority that level 1 knows.
    Win,
    /// Stop the opponent's four.
    BlockFour,
    /// Make an open four.
    OpenFour,
    /// Stop the opponent's open three, or gain time with a four.
    AnswerThree,
}

impl Priority {
    /// The most urgent first.
    pub const ALL: [Priority; 4] =
        [Priority::Win, Priority::BlockFour, Priority::OpenFour, Priority::AnswerThree];

    /// `win`, `block-four`, `open-four` or `answer-three`.
    pub const fn name(self) -> &'static str {
        match self {
            Priority::Win => "win",
            Priority::BlockFour => "block-four",
            Priority::OpenFour => "open-four",
            Priority::AnswerThree => "answer-three",
        }
    }
}

/// The priority as something to do: `make an open four`.
impl Phrased for Priority {
    fn phrase(&self) -> Phrase {
        match self {
            Priority::Win => phrase!("priority.win", "take the win"),
            Priority::BlockFour => {
                phrase!("priority.block-four", "block a row that is about to win")
            }
            Priority::OpenFour => phrase!("priority.open-four", "make an open four"),
            Priority::AnswerThree => phrase!("priority.answer-three", "answer an open three"),
        }
    }
}

/// The most urgent priority that can be done and the cells that do it, or else every legal cell.
pub(super) fn choices(
    grid: &mut ScoreGrid<'_>,
    survey: &[ScoredCell],
) -> (Option<Priority>, Vec<Cell>) {
    let priorities: &[Priority] = match grid.is_bare() {
        true => &[Priority::Win],
        false => &Priority::ALL,
    };
    for &priority in priorities {
        let cells = match priority {
            Priority::Win => legal_cells(survey, |scored| scored.own == Shape::Win),
            Priority::BlockFour => blocks(grid, survey),
            Priority::OpenFour => legal_cells(survey, |scored| scored.own == Shape::OpenFour),
            Priority::AnswerThree => answers(grid, survey),
        };
        if !cells.is_empty() {
            return (Some(priority), cells);
        }
    }
    (None, legal_cells(survey, |_| true))
}

fn legal_cells(survey: &[ScoredCell], mut wanted: impl FnMut(&ScoredCell) -> bool) -> Vec<Cell> {
    survey
        .iter()
        .filter(|scored| scored.playable().is_some() && wanted(scored))
        .map(|s| s.cell)
        .collect()
}

/// The cells on which the opponent would make `shape`.
fn threats(survey: &[ScoredCell], shape: Shape) -> Vec<Point> {
    survey.iter().filter(|scored| scored.theirs == shape).map(|scored| scored.cell.point).collect()
}

/// The cells that leave the opponent no win, or else those that at least take one away.
fn blocks(grid: &mut ScoreGrid<'_>, survey: &[ScoredCell]) -> Vec<Cell> {
    let wins = threats(survey, Shape::Win);
    if wins.is_empty() {
        return Vec::new();
    }
    let on_a_win = legal_cells(survey, |scored| scored.theirs == Shape::Win);
    if wins.len() == 1 || !grid.position().rule().closed_row_is_spoilt() {
        return on_a_win;
    }
    // In caro one stone can stop two wins, by closing the end of a row.
    let stoppers = legal_cells(survey, |scored| stops(grid, scored.cell.point, &wins, Shape::Win));
    if stoppers.is_empty() { on_a_win } else { stoppers }
}

/// The fours, and the cells that leave the opponent no open four. Against two threes, where no
/// cell does that, it stops one of them.
fn answers(grid: &mut ScoreGrid<'_>, survey: &[ScoredCell]) -> Vec<Cell> {
    let open_fours = threats(survey, Shape::OpenFour);
    if open_fours.is_empty() {
        return Vec::new();
    }
    let answers = legal_cells(survey, |scored| {
        scored.own >= Shape::BlockedFour
            || stops(grid, scored.cell.point, &open_fours, Shape::OpenFour)
    });
    match answers.is_empty() {
        true => legal_cells(survey, |scored| scored.theirs == Shape::OpenFour),
        false => answers,
    }
}

/// Whether, after a stone on `point`, the opponent can make `shape` on none of `threats`.
fn stops(grid: &mut ScoreGrid<'_>, point: Point, threats: &[Point], shape: Shape) -> bool {
    let reach = grid.position().variant().connect();
    let bears_on = |threat: &Point| {
        let across = point.column().abs_diff(threat.column());
        let up = point.row().abs_diff(threat.row());
        (across == 0 || up == 0 || across == up) && across.max(up) <= reach
    };
    let opponent = grid.position().to_move().opponent();
    threats.iter().all(bears_on)
        && grid.with_move(point, |grid| {
            threats.iter().all(|&threat| threat == point || grid.shape(threat, opponent) < shape)
        })
}
