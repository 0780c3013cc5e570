//! What a player can do in an opening, and how it is written.

use std::fmt;
use std::str::FromStr;

use super::OpeningError;
use crate::{Point, quoted};

/// One answer to [`Ask::Choice`](super::Ask::Choice).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Choice {
    /// Exchange colours with the other player. The stones keep theirs.
    Swap,
    /// Keep one's colour.
    Stay,
    /// In swap2: add a white and a black stone, and let the opener pick a colour.
    AddTwo,
    /// In Taraguchi-10: keep Black, and offer ten fifth moves.
    OfferTen,
}

impl Choice {
    /// `swap`, `stay`, `add-two` or `offer-ten`.
    pub const fn name(self) -> &'static str {
        match self {
            Choice::Swap => "swap",
            Choice::Stay => "stay",
            Choice::AddTwo => "add-two",
            Choice::OfferTen => "offer-ten",
        }
    }
}

/// One step of an opening. It is written, and read, as a single word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// `h8`: a stone of the colour to move.
    Place(Point),
    /// `swap`, `stay`, `add-two` or `offer-ten`.
    Choose(Choice),
    /// `n=3`: the number of fifth moves to be offered.
    Name(usize),
    /// `offer:h9`: one of the fifth moves.
    Offer(Point),
    /// `keep:h9`: the offered move that stays on the board.
    Keep(Point),
}

impl Action {
    /// The stone that this action puts on the board, if any.
    pub const fn stone(self) -> Option<Point> {
        match self {
            Action::Place(point) | Action::Keep(point) => Some(point),
            _ => None,
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Action::Place(point) => point.fmt(f),
            Action::Choose(choice) => f.pad(choice.name()),
            Action::Name(number) => f.pad(&format!("n={number}")),
            Action::Offer(point) => f.pad(&format!("offer:{point}")),
            Action::Keep(point) => f.pad(&format!("keep:{point}")),
        }
    }
}

impl FromStr for Action {
    type Err = OpeningError;

    fn from_str(text: &str) -> Result<Action, OpeningError> {
        let word = text.trim().to_ascii_lowercase();
        let action = match word.split_once([':', '=']) {
            Some(("n", number)) => number.parse().ok().map(Action::Name),
            Some(("offer", point)) => point.parse().ok().map(Action::Offer),
            Some(("keep", point)) => point.parse().ok().map(Action::Keep),
            _ => [Choice::Swap, Choice::Stay, Choice::AddTwo, Choice::OfferTen]
                .into_iter()
                .find(|choice| choice.name() == word)
                .map(Action::Choose)
                .or_else(|| word.parse().ok().map(Action::Place)),
        };
        action.ok_or_else(|| OpeningError::UnknownAction(quoted(text)))
    }
}
