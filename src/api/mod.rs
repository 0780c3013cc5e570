//! The library: thin types over the inner crates, which leave those free to change.

pub(crate) mod error;
pub(crate) mod game;
pub(crate) mod limit;
pub(crate) mod matches;
pub(crate) mod opponent;
pub(crate) mod player;
pub(crate) mod record;
pub(crate) mod solve;
