//! Proofs: wins by continuous fours or threats, and the exact value of small boards.
//!
//! A [`Solver`] proves forced wins at five in a row, and [`exact`] solves a position of any
//! variant outright. Neither ever guesses: out of time, they say so.

mod budget;
mod five;
mod rows;
mod table;

pub use budget::ProofLimits;
#[cfg(feature = "training")]
pub(crate) use five::has_narrow_vcf;
pub use five::{NotFive, Proof, ProofMethod, ProofStatus, Solver};
pub(crate) use rows::think_any_row;
pub use rows::{Solution, Value, exact};
