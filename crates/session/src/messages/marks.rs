//! Marks and labels on the board.

use narabe_records::Mark::{Circle, Cross, Label, Square, Triangle};
use narabe_records::{NodeId, Record};
use narabe_rules::{MoveError, Point, phrase};
use serde::{Deserialize, Serialize};

use super::named::Named;
use super::refusal::{Cause, Refusal};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub(super) enum Shape {
    Circle,
    Square,
    Triangle,
    Cross,
    Label,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Mark {
    point: Named<Point>,
    shape: Shape,
    label: Option<String>,
}

impl Mark {
    pub(super) fn of((point, mark): &(Point, narabe_records::Mark)) -> Mark {
        let (shape, label) = match mark {
            Square => (Shape::Square, None),
            Triangle => (Shape::Triangle, None),
            Cross => (Shape::Cross, None),
            Label(text) => (Shape::Label, Some(text.chars().take(3).collect())),
            _ => (Shape::Circle, None),
        };
        Mark { point: Named(*point), shape, label }
    }
}

/// Draws a mark, or rubs it out if it is there. A label is the first free letter.
pub(super) fn toggle(
    record: &mut Record,
    node: NodeId,
    point: Point,
    shape: Shape,
) -> Result<(), Refusal> {
    let size = record.variant().size();
    if !size.contains(point) {
        return Err(MoveError::OffBoard { point, size }.into());
    }
    let marks = &record.notes(node).marks;
    let was_there = marks.iter().any(|it| it.0 == point && Mark::of(it).shape == shape);
    let mut labels = ('A'..='Z').chain('a'..='z').map(|letter| Label(letter.into()));
    let mark = match shape {
        _ if was_there => None,
        Shape::Circle => Some(Circle),
        Shape::Square => Some(Square),
        Shape::Triangle => Some(Triangle),
        Shape::Cross => Some(Cross),
        Shape::Label => {
            let free = labels.find(|label| marks.iter().all(|it| it.1 != *label));
            Some(free.ok_or_else(|| {
                Refusal::new(Cause::NotAllowed, phrase!("marks.no-letter", "no letter is left"))
            })?)
        }
    };
    let marks = &mut record.notes_mut(node).marks;
    marks.retain(|it| it.0 != point);
    marks.extend(mark.map(|mark| (point, mark)));
    Ok(())
}
