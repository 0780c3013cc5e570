//! Why an opening rule or an action is refused.

use super::{Action, OpeningRule, Zone};
use crate::{MoveError, NotationError, Phrase, Phrased, Point, Variant, phrase};

/// Why an opening rule or an action is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
#[error("{}", self.phrase())]
pub enum OpeningError {
    UnknownRule(String),
    Unsuited {
        rule: OpeningRule,
        variant: Variant,
        needs: Phrase,
    },
    UnknownAction(String),
    Unreadable {
        text: String,
        wanted: Phrase,
    },
    NotAsked {
        action: Action,
        asked: Phrase,
    },
    Over(Action),
    OutOfZone {
        number: usize,
        point: Point,
        zone: Zone,
    },
    Number {
        named: usize,
        most: usize,
    },
    OfferedTwice(Point),
    Alike {
        point: Point,
        offered: Point,
    },
    NotOffered(Point),
    InTranscript {
        number: usize,
        cause: Box<OpeningError>,
    },
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error(transparent)]
    Notation(#[from] NotationError),
}

impl Phrased for OpeningError {
    fn phrase(&self) -> Phrase {
        match self {
            OpeningError::UnknownRule(text) => phrase!(
                "opening.unknown-rule",
                "{text} is not an opening rule: choose free, pro, long-pro, swap, swap2, rif, yamaguchi, soosorv-8 or taraguchi-10",
                text
            ),
            OpeningError::Unsuited { rule, variant, needs } => phrase!(
                "opening.unsuited",
                "the {rule} opening does not suit {variant}: it needs {needs}",
                rule,
                variant,
                needs
            ),
            OpeningError::UnknownAction(text) => phrase!(
                "opening.unknown-action",
                "{text} is not an action in an opening, such as h8, swap, stay, n=3, offer:h9 or keep:h9",
                text
            ),
            OpeningError::Unreadable { text, wanted } => {
                phrase!("opening.unreadable", "cannot read {text}: {wanted}", text, wanted)
            }
            OpeningError::NotAsked { action, asked } => phrase!(
                "opening.not-asked",
                "{action} is not what is asked: {asked}",
                action,
                asked
            ),
            OpeningError::Over(action) => {
                phrase!("opening.over", "{action} comes after the end of the opening", action)
            }
            OpeningError::OutOfZone { number, point, zone } => phrase!(
                "opening.out-of-zone",
                "move {number} goes {zone}, and {point} is not",
                number,
                point,
                zone
            ),
            OpeningError::Number { named, most } => phrase!(
                "opening.number",
                "the number of fifth moves runs from 1 to {most}, not {named}",
                named,
                most
            ),
            OpeningError::OfferedTwice(point) => {
                phrase!("opening.offered-twice", "{point} is offered already", point)
            }
            OpeningError::Alike { point, offered } => phrase!(
                "opening.alike",
                "{point} is the same as {offered} by symmetry",
                point,
                offered
            ),
            OpeningError::NotOffered(point) => phrase!(
                "opening.not-offered",
                "{point} is not one of the fifth moves offered",
                point
            ),
            OpeningError::InTranscript { number, cause } => phrase!(
                "opening.in-transcript",
                "action {number} of the opening: {cause}",
                number,
                cause
            ),
            OpeningError::Move(error) => error.phrase(),
            OpeningError::Notation(error) => error.phrase(),
        }
    }
}
