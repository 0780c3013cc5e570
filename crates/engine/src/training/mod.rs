//! What the trainer needs of the engine's insides. It is no part of the API.

mod adam;
mod tables;

use narabe_rules::{Point, Position};

pub use tables::{TableFit, fit_tables};

use crate::search::Tuning;
use crate::{Engine, Score};

/// A game to learn from.
pub struct Lesson {
    /// The position after the opening.
    pub start: Position,
    /// The moves from there.
    pub steps: Vec<Step>,
}

/// One position of a [`Lesson`].
#[derive(Clone, Copy)]
pub struct Step {
    /// The move that leads to the next step.
    pub played: Point,
    /// The search's choice.
    pub best: Point,
    /// The search's score.
    pub score: Score,
    /// The mover's chance, with hindsight.
    pub chance: f32,
}

/// One of the numbers that shape the search.
#[derive(Clone, Copy, Debug)]
pub struct Tunable {
    /// Its name in the table.
    pub name: &'static str,
    /// Its value.
    pub value: i32,
    /// A change that is just large enough to matter.
    pub step: i32,
}

/// The numbers that shape the search, as they are shipped.
pub fn tunables() -> Vec<Tunable> {
    let mut tuning = Tuning::default();
    let numbers = tuning.numbers().into_iter();
    numbers.map(|(name, value, step)| Tunable { name, value: *value, step }).collect()
}

/// Gives an engine other values for [`tunables`], in their order.
pub fn tune(engine: &mut Engine, values: &[i32]) {
    for ((_, number, _), &value) in engine.tuning.numbers().into_iter().zip(values) {
        *number = value;
    }
}
