//! Plays matches and self-play on this machine, or as tasks on a cluster.
//!
//! This is an inner crate of `narabe`, and may change with any release. Programs should use `narabe`.
//!
//! The arena and self-play know no cluster, and the cluster knows no game: this crate joins them.
//! A program that makes a [`Dispatcher`] must call [`serve_task`] when it is run as `PROGRAM task`.

mod dispatcher;
mod task;

pub use dispatcher::{Dispatcher, local_cores};
pub use task::serve_task;

type AnyError = Box<dyn std::error::Error + Send + Sync>;
