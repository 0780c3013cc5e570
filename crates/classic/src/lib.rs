//! Three classic ways to play n-in-a-row, each exact and able to say why it chose its move.
//!
//! This is an inner crate of `narabe`, and may change with any release. Programs should use `narabe`.
//!
//! - [`minimax`] looks ahead, and knows nothing but who has won.
//! - [`experience`] scores each cell by rules of thumb.
//! - [`wintable`] counts stones on every line that could win.
//!
//! Each has a `think` that takes a position and gives a report, which holds the facts behind its
//! choice. They keep nothing between calls and use no chance, so an edited board gets the same
//! answer as one set up afresh. None reads a clock: a search ends early when its `stop` says so.
//!
//! ```
//! use narabe_classic::{Level, experience, minimax, wintable};
//! use narabe_rules::{Position, Variant};
//!
//! let empty = Position::new(Variant::TIC_TAC_TOE);
//! assert_eq!(minimax::think(&empty, Level::MAX, &|| false).score, 0);
//! assert_eq!(wintable::think(&empty).winning_lines, 8);
//!
//! let weights = experience::Weights::default();
//! let report = experience::think(&empty, Level::new(2)?, &weights, &|| false);
//! assert_eq!(report.best, Some(empty.size().centre()));
//! # Ok::<(), narabe_classic::LevelError>(())
//! ```

mod cell;
pub mod experience;
mod level;
pub mod minimax;
pub mod wintable;

pub use cell::Cell;
pub use level::{Level, LevelError};

use narabe_rules::Position;

/// Whether a side has a winning row, or the board is full.
fn is_over(position: &Position) -> bool {
    position.winner().is_some() || position.is_full()
}

/// A search was told to stop before it had an answer.
struct Stopped;
