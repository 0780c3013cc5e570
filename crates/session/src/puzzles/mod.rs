//! Training on puzzles: what the player has done, and what comes next.

pub(crate) mod journal;
mod log;
mod trainer;

pub use log::{PuzzleLog, PuzzleStanding};
pub use trainer::{PuzzleFeedback, PuzzleFilter, Trainer};
