//! What can happen at a table, and why it may be refused.

use narabe_rules::opening::{Action, OpeningError};
use narabe_rules::{Move, MoveError, NotationError, Point, SetupError, Side};

/// One thing that happens at a table. A game is its set-up and its steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum TableError {
    #[error("the game is over")]
    Over,
    #[error("it is the computer's turn")]
    ComputersTurn,
    #[error("no person is playing this game")]
    NoPerson,
    #[error("there is nothing to take back")]
    NothingToUndo,
    #[error("there is nothing to redo")]
    NothingToRedo,
    #[error("{0} has no stone")]
    NoStone(Point),
    #[error("the board cannot be edited until the opening is over")]
    EditInOpening,
    #[error("an opening rule starts from the empty board")]
    OpeningNeedsEmptyBoard,
    #[error("no opening rule is in force")]
    NoOpening,
    #[error("the game has changed since the computer was asked")]
    Stale,
    #[error("a game holds {0} moves and edits at most")]
    TooLong(usize),
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error(transparent)]
    Opening(#[from] OpeningError),
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Notation(#[from] NotationError),
}
