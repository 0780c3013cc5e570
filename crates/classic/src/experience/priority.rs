//! What comes before the scores. Sums of small points could outweigh these, and must not.

use narabe_rules::{Phrase, Phrased, Point, phrase};

use super::grid::{Prospect, ScoreGrid};
use super::shape::Shape;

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
pub(super) fn choices(grid: &mut ScoreGrid<'_>) -> (Option<Priority>, Vec<Point>) {
    match most_urgent(grid, &grid.prospects()) {
        Some((priority, points)) => (Some(priority), points),
        None => (None, grid.legal_points()),
    }
}

/// The most urgent priority that can be done, and the cells that do it in reading order.
pub(super) fn most_urgent(
    grid: &mut ScoreGrid<'_>,
    prospects: &[Prospect],
) -> Option<(Priority, Vec<Point>)> {
    let priorities: &[Priority] = match grid.is_bare() {
        true => &[Priority::Win],
        false => &Priority::ALL,
    };
    priorities.iter().find_map(|&priority| {
        let points = match priority {
            Priority::Win => legal_cells(grid, prospects, |it| it.own == Shape::Win),
            Priority::BlockFour => blocks(grid, prospects),
            Priority::OpenFour => legal_cells(grid, prospects, |it| it.own == Shape::OpenFour),
            Priority::AnswerThree => answers(grid, prospects),
        };
        (!points.is_empty()).then_some((priority, points))
    })
}

pub(super) fn legal_cells(
    grid: &ScoreGrid<'_>,
    prospects: &[Prospect],
    wanted: fn(&Prospect) -> bool,
) -> Vec<Point> {
    prospects.iter().filter(|it| wanted(it) && grid.is_legal(it.point)).map(|it| it.point).collect()
}

/// The cells on which the opponent would make `shape`.
fn threats(prospects: &[Prospect], shape: Shape) -> Vec<Point> {
    prospects.iter().filter(|it| it.theirs == shape).map(|it| it.point).collect()
}

/// The cells that leave the opponent no win, or else those that at least take one away.
fn blocks(grid: &mut ScoreGrid<'_>, prospects: &[Prospect]) -> Vec<Point> {
    let wins = threats(prospects, Shape::Win);
    // In caro one stone can stop two wins, by closing the end of a row.
    if wins.len() > 1 && grid.position().rule().closed_row_is_spoilt() {
        let stoppers = grid.stoppers(&wins, Shape::Win);
        let stoppers = grid.playable(&stoppers);
        if !stoppers.is_empty() {
            return stoppers;
        }
    }
    wins.into_iter().filter(|&point| grid.is_legal(point)).collect()
}

/// The fours, and the cells that leave the opponent no open four. Against two threes, where no
/// cell does that, it stops one of them.
fn answers(grid: &mut ScoreGrid<'_>, prospects: &[Prospect]) -> Vec<Point> {
    let open_fours = threats(prospects, Shape::OpenFour);
    if open_fours.is_empty() {
        return Vec::new();
    }
    let mut answers = grid.stoppers(&open_fours, Shape::OpenFour);
    for four in prospects.iter().filter(|it| it.own >= Shape::BlockedFour) {
        answers.set(grid.position().size().index(four.point), true);
    }
    let answers = grid.playable(&answers);
    match answers.is_empty() {
        true => legal_cells(grid, prospects, |it| it.theirs == Shape::OpenFour),
        false => answers,
    }
}
