//! Puzzles: positions in which the side to move wins by force.
//!
//! [`shipped`] gives narabe's own, a [`Finder`] finds more in any game, and an [`Attempt`] is one
//! try at a puzzle.
//!
//! ```
//! use narabe_engine::Stopwatch;
//! use narabe_study::puzzles::{Attempt, Finish, shipped};
//!
//! let mut attempt = Attempt::new(shipped()[0].clone());
//! for &point in shipped()[0].solution().iter().step_by(2) {
//!     attempt.play(point, &Stopwatch::start())?;
//! }
//! assert_eq!(attempt.finish(), Some(Finish::Solved));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod attempt;
mod finder;
pub mod import;
mod judge;
pub mod lines;
mod maker;
mod puzzle;
mod text;

use std::sync::LazyLock;

pub use attempt::{Attempt, Finish, Reply};
pub use finder::{Finder, Found};
pub use judge::{MoveVerdict, judge};
pub use maker::make;
pub use puzzle::{Grade, Puzzle, PuzzleId};
pub use text::{PuzzleError, from_line, named, read_puzzles, to_line, write_puzzles};

/// The puzzles that come with narabe, for gomoku and renju, the easiest first.
pub fn shipped() -> &'static [Puzzle] {
    static SHIPPED: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
        read_puzzles(include_str!("shipped.txt")).expect("the shipped puzzles are tested")
    });
    &SHIPPED
}
