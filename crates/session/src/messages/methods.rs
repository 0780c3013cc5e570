//! The classic methods on show: the examples, experience's defects and the win table.

use narabe_classic::wintable;
use narabe_rules::{Game, Point, Side};
use serde::Serialize;

use super::named::{Named, names};
use super::phrase::PhraseView;
use super::place::{Board, Place};
use crate::methods::{Defect, Example, Scene};

/// What there is to see without setting up a position.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Exhibits {
    examples: Vec<ExampleView>,
    defects: Vec<DefectView>,
}

/// A search of minimax's that is worth a look.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Example"))]
struct ExampleView {
    title: PhraseView,
    place: Place,
    only: Vec<Named<Point>>,
}

/// A defect of experience's bare method.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Defect"))]
struct DefectView {
    title: PhraseView,
    story: PhraseView,
    point: Named<Point>,
    /// The position, after the one before the edit if there is one.
    boards: Vec<Board>,
    /// For each of those, the moves of level 1 and level 2.
    moves: Vec<Vec<Named<Point>>>,
}

impl Exhibits {
    pub(super) fn all() -> Exhibits {
        let example = |Example { title, search }| ExampleView {
            title: PhraseView::of(&title),
            place: Place::of(&search.game),
            only: names(search.only),
        };
        let defect = |defect: &Defect| {
            let scenes = || defect.before.iter().chain([&defect.scene]);
            DefectView {
                title: PhraseView::of(&defect.title),
                story: PhraseView::of(&defect.story),
                point: Named(defect.point),
                boards: scenes().map(|it| Board::of(&it.game)).collect(),
                moves: scenes().map(|it: &Scene| names(it.moves)).collect(),
            }
        };
        Exhibits {
            examples: Example::all().into_iter().map(example).collect(),
            defects: Defect::all().iter().map(defect).collect(),
        }
    }
}

/// A line of the win table. Each pair is Black's and White's.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TableLine {
    points: Vec<Named<Point>>,
    counts: Vec<usize>,
    /// What it adds to each of its empty cells, or null where it is dead.
    weights: Vec<Option<i32>>,
}

/// The lines in the order of their numbers, which start at 1.
pub(super) fn win_table(game: &Game) -> Vec<TableLine> {
    let line = |row: wintable::Row| TableLine {
        counts: Side::BOTH.map(|side| row.count[side]).into(),
        weights: Side::BOTH.map(|side| row.is_live[side].then_some(row.weight[side])).into(),
        points: names(row.points),
    };
    wintable::rows(game.position()).into_iter().map(line).collect()
}
