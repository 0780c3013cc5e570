//! The engine: line patterns, evaluation, search and solvers. It does no I/O.
//!
//! This is an inner crate of `narabe`, and may change with any release. Programs should use
//! `narabe`.

mod board;
mod engine;
mod fixed_point;
mod level;
mod network;
mod pattern;
mod report;
mod request;
mod root_moves;
mod score;
mod search;
mod simd;
mod survey;
mod tables;
mod timer;

pub mod bench;
pub mod opening;
pub mod solve;
#[cfg(feature = "training")]
#[doc(hidden)]
pub mod training;

pub use engine::Engine;
pub use level::{Level, LevelError};
pub use network::built_in::supply_network;
pub use network::{Network, NetworkError};
pub use pattern::Threat;
pub use report::{Line, Report};
pub use request::{Request, Time};
pub use score::Score;
pub use survey::{Prospect, survey};
pub use timer::{Stopwatch, Timer};
