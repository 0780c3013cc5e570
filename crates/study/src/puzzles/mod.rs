//! Puzzles: positions in which the side to move wins by force, or must stop a forced win.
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
mod defence;
mod finder;
mod hint;
pub mod import;
mod judge;
pub mod lines;
mod maker;
mod puzzle;
mod rating;
mod text;
mod theme;

use std::sync::LazyLock;

pub use attempt::{Attempt, Finish, Reply};
pub use finder::{Finder, Found};
pub use hint::{Hint, Region};
pub use judge::{MoveVerdict, Trial, judge};
pub use maker::{make, sort};
pub use puzzle::{Goal, Grade, Puzzle, PuzzleId};
pub use rating::PuzzleRating;
pub use text::{PuzzleError, from_line, named, read_puzzles, to_line, write_puzzles};
pub use theme::Theme;

/// The puzzles that come with narabe, for gomoku and renju: the wins and then the defences that
/// [`make`] made, each the easiest first, and last those of the first release.
pub fn shipped() -> &'static [Puzzle] {
    static SHIPPED: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
        let text = concat!(include_str!("shipped.txt"), include_str!("first-release.txt"));
        // A test replays their moves, which would otherwise slow every start.
        let puzzles = lines::Kind::PUZZLES.lines(text).map(|(_, line)| text::parse(line?, true));
        puzzles.collect::<Result<_, _>>().expect("the shipped puzzles are tested")
    });
    &SHIPPED
}
