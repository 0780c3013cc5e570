//! Every computer player behind one interface, with its time and opening policy and its reasons.
//!
//! This is an inner crate of `narabe`, and may change with any release. Programs should use `narabe`.

mod clock;
mod computer;
mod explanation;
mod heat;
mod level_words;
mod note;
mod opening;
mod opponent;
mod outside;
mod scoring;
mod tally;
mod thought;

pub use clock::{TimeControl, move_budget};
pub use computer::{Computer, RootMoves, ThinkLimits};
pub use explanation::shapes::{LineShape, line_shapes, new_wins, threat_at};
pub use explanation::{Reason, Tactic, counted};
pub use heat::{Aspect, Heat, HeatGrade, HeatMap};
pub use narabe_classic::experience::Weights;
pub use narabe_engine::opening::{Balanced, Recipe};
pub use narabe_engine::{Network, Score, Stopwatch, Timer};
pub use note::ThoughtNote;
pub use opening::advice;
pub use opponent::{Method, Opponent, OpponentError, Player};
pub use outside::{
    Opinion, OutsideEngine, OutsideEngines, OutsideError, OutsideFault, OutsideName,
};
pub use scoring::{Breakdown, Scoring};
pub use tally::Tally;
pub use thought::{PrincipalVariation, Reasoning, Thought};
