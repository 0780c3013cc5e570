//! The games that the engine learns from: how they are played, and the shards that hold them.
//!
//! This crate serves `narabe selfplay` and the trainer, and is no part of the API.

mod batch;
mod play;
mod shard;

pub use batch::{Batch, BatchError, ShardSource};
pub use play::{ScoredMove, SelfPlayGame, SelfPlayPlan, opening, play};
pub use shard::{Shard, ShardError};
