//! What can happen at a table, and why it may be refused.

use narabe_rules::opening::{Action, OpeningError};
use narabe_rules::{
    Move, MoveError, NotationError, Phrase, Phrased, Point, SetupError, Side, phrase,
};

/// One thing that happens at a table. A game is its set-up and its steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Step {
    /// A move. Under an opening rule, a point is placed, offered or kept, whichever is asked.
    Play(Move),
    /// An action under an opening rule.
    Open(Action),
    /// Adds, recolours or removes a stone. The turn stays as it is.
    Edit(Point, Option<Side>),
    /// Gives the turn to a side.
    GiveTurn(Side),
    /// The two seats exchange colours.
    SwapSides,
    /// The person gives up. Of two people, it is the one whose turn it is.
    Resign,
    /// The clock of the seat whose turn it is has run out.
    OutOfTime,
}

/// Why a table refuses something.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the phrases say it")]
#[error("{}", self.phrase())]
pub enum TableError {
    Over,
    ComputersTurn,
    NoPerson,
    NotWatched,
    NothingToUndo,
    NothingToRedo,
    NoStone(Point),
    EditInOpening,
    OpeningNeedsEmptyBoard,
    NoOpening,
    EvenNeedsEngine,
    CoachNeedsOnePerson,
    Stale,
    TooLong(usize),
    Move(MoveError),
    Opening(OpeningError),
    Setup(SetupError),
    Notation(NotationError),
}

impl Phrased for TableError {
    fn phrase(&self) -> Phrase {
        match self {
            TableError::Over => phrase!("table.over", "the game is over"),
            TableError::ComputersTurn => {
                phrase!("table.computers-turn", "it is the computer's turn")
            }
            TableError::NoPerson => phrase!("table.no-person", "no person is playing this game"),
            TableError::NotWatched => {
                phrase!("table.not-watched", "only two computers can be paused")
            }
            TableError::NothingToUndo => phrase!("table.no-undo", "there is nothing to take back"),
            TableError::NothingToRedo => phrase!("table.no-redo", "there is nothing to redo"),
            TableError::NoStone(point) => phrase!("table.no-stone", "{point} has no stone", point),
            TableError::EditInOpening => phrase!(
                "table.edit-in-opening",
                "the board cannot be edited until the opening is over"
            ),
            TableError::OpeningNeedsEmptyBoard => {
                phrase!("table.needs-empty-board", "an opening rule starts from the empty board")
            }
            TableError::NoOpening => phrase!("table.no-opening", "no opening rule is in force"),
            TableError::EvenNeedsEngine => {
                phrase!(
                    "table.even-needs-engine",
                    "the level auto is for a person against the engine"
                )
            }
            TableError::CoachNeedsOnePerson => {
                phrase!("table.coach-needs-one", "the coach is for one person against the computer")
            }
            TableError::Stale => phrase!("table.stale", "the game has moved on"),
            TableError::TooLong(most) => {
                phrase!("table.too-long", "a game holds {most} moves and edits at most", most)
            }
            TableError::Move(cause) => cause.phrase(),
            TableError::Opening(cause) => cause.phrase(),
            TableError::Setup(cause) => cause.phrase(),
            TableError::Notation(cause) => cause.phrase(),
        }
    }
}

macro_rules! wraps {
    ($($variant:ident($error:ty)),*) => {$(
        impl From<$error> for TableError {
            fn from(cause: $error) -> TableError {
                TableError::$variant(cause)
            }
        }
    )*};
}

wraps!(Move(MoveError), Opening(OpeningError), Setup(SetupError), Notation(NotationError));
