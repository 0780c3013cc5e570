//! What a player learns from: proofs, the review of a game, and puzzles.
//!
//! This is an inner crate of `narabe`, and may change with any release. Programs should use `narabe`.

mod solving;

pub mod analysis;
pub mod coach;
pub mod drill;
pub mod lessons;
pub mod log;
pub mod puzzles;
pub mod review;
pub mod threats;

pub use solving::{By, Solution, Verdict, solve};
