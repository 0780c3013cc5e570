//! The engine under opening rules: balanced stones, the choice of sides, and fifth moves.

mod balance;
mod decide;
mod fifths;
mod generate;
mod judge;
mod nearby;

pub use balance::balance_two;
pub use decide::decide;
pub use generate::{Balanced, Recipe, generate};

#[cfg(test)]
mod tests;
