//! Training on puzzles: what the player has done, and what comes next.

mod feedback;
pub(crate) mod journal;
mod log;
mod trainer;

pub use feedback::PuzzleFeedback;
pub use log::{PuzzleLog, PuzzleStanding};
pub use trainer::{PuzzleFilter, Trainer};
