//! The engine: line patterns, evaluation, search and solvers. It does no I/O.

#[allow(dead_code, unused_imports)]
mod board;
mod level;
#[allow(dead_code)]
mod pattern;
mod report;
mod request;
mod score;
#[allow(dead_code)]
mod tables;
mod watch;

pub mod opening;
pub mod solve;

pub use level::{Level, LevelError};
pub use pattern::Threat;
pub use report::{Line, Report};
pub use request::{Request, Time};
pub use score::Score;
pub use watch::{Stopwatch, Watch};
