//! Every computer player behind one interface, with its time and opening policy and its reasons.
//!
//! This is an inner crate of `narabe`, and may change with any release. Programs should use `narabe`.

mod clock;
mod computer;
mod heat;
mod opening;
mod opponent;
mod tally;

pub use clock::{TimeControl, move_budget};
pub use computer::{Computer, Reasoning, ThinkLimits, Thought};
pub use heat::{Aspect, Grade, Heat, HeatMap};
pub use narabe_classic::experience::Weights;
pub use narabe_engine::opening::{Balanced, Recipe};
pub use narabe_engine::{Network, Score, Stopwatch, Timer};
pub use opponent::{Method, Opponent, OpponentError, Player};
pub use tally::Tally;
