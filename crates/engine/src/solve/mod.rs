//! Proofs: wins by continuous fours or threats, and the exact value of small boards.

mod budget;
mod rows;
mod table;

pub use budget::Limits;
#[allow(unused_imports, reason = "for the engine's `think`")]
pub(crate) use rows::think_any_row;
pub use rows::{Solution, Value, exact};
