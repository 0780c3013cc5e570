//! The referee: points, boards, games, wins, fouls and notation. It does no I/O.
//!
//! This is an inner crate of `narabe`, and may change with any release. Programs should use `narabe`.
//!
//! The code here follows the written rules step by step. Faster judges elsewhere, such as the
//! engine's tables, are tested against it.
//!
//! ```
//! use narabe_rules::{Game, Side, Variant, parse_moves};
//!
//! let mut game = Game::new(Variant::TIC_TAC_TOE);
//! for turn in parse_moves("b2 a1 b3 a2 b1")? {
//!     game.play(turn)?;
//! }
//! assert_eq!(game.outcome().and_then(|outcome| outcome.winner()), Some(Side::Black));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod diagram;
mod foul;
mod game;
mod key;
mod notation;
mod outcome;
mod phrase;
mod point;
mod position;
mod serialize;
mod side;
mod size;
mod symmetry;
mod variant;
mod win;

pub mod opening;

pub use diagram::DiagramError;
pub use foul::Foul;
pub use game::{Game, Move, MoveError};
pub use key::{PositionHashes, PositionKey};
pub use notation::{
    NotationError, parse_moves, parse_points, parse_typed_move, quoted, quoted_up_to, spaced,
};
pub use outcome::Outcome;
pub use phrase::{Argument, Phrase, Phrased, ToArgument};
pub use point::{Direction, Point};
pub use position::{Position, SetupError};
pub use side::{PerSide, Side};
pub use size::Size;
pub use symmetry::Symmetry;
pub use variant::{Rule, Variant, VariantError};
