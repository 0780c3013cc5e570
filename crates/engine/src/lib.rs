//! The engine: line patterns, evaluation, search and solvers. It does no I/O.

mod level;
mod report;
mod request;
mod score;
mod watch;

pub mod opening;
pub mod solve;

pub use level::{Level, LevelError};
pub use report::{Line, Report};
pub use request::{Request, Time};
pub use score::Score;
pub use watch::{Stopwatch, Watch};
