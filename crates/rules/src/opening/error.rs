//! Why an opening rule or an action is refused.

use super::{Action, OpeningRule, Zone};
use crate::{MoveError, NotationError, Point, Variant};

/// Why an opening rule or an action is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum OpeningError {
    #[error(
        "{0} is not an opening rule: choose free, pro, long-pro, swap, swap2, rif, yamaguchi, \
         soosorv-8 or taraguchi-10"
    )]
    UnknownRule(String),
    #[error("the {rule} opening does not suit {variant}: it needs {needs}")]
    Unsuited { rule: OpeningRule, variant: Variant, needs: &'static str },
    #[error("{0} is not an action in an opening, such as h8, swap, stay, n=3, offer:h9 or keep:h9")]
    UnknownAction(String),
    #[error("cannot read {text}: {wanted}")]
    Unreadable { text: String, wanted: String },
    #[error("{action} is not what is asked: {wanted}")]
    NotAsked { action: Action, wanted: String },
    #[error("{0} comes after the end of the opening")]
    Over(Action),
    #[error("move {number} goes {zone}, and {point} is not")]
    OutOfZone { number: usize, point: Point, zone: Zone },
    #[error("the number of fifth moves runs from 1 to {most}, not {named}")]
    Number { named: usize, most: usize },
    #[error("{0} is offered already")]
    OfferedTwice(Point),
    #[error("{point} is the same as {offered} by symmetry")]
    Alike { point: Point, offered: Point },
    #[error("{0} is not one of the fifth moves offered")]
    NotOffered(Point),
    #[error("action {number} of the opening: {cause}")]
    InTranscript { number: usize, cause: Box<OpeningError> },
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error(transparent)]
    Notation(#[from] NotationError),
}
