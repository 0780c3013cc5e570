//! The games that the engine learns from: how they are played, and the shards that hold them.
//!
//! This crate serves `narabe selfplay` and the trainer, and is no part of the API.

mod play;
mod shard;

pub use play::{Plan, Played, Turn, opening, play};
pub use shard::{Shard, ShardError};
