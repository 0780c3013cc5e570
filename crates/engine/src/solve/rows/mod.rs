//! Any number in a row: the exact solver, and a general search for what it cannot finish.

mod alpha_beta;
mod exact;
mod grid;
mod pairing;
mod think;
mod value;

pub(crate) use think::think_any_row;
pub use value::{Solution, Value, exact};
