//! What the trainer needs of the engine's internals. It is no part of the API.

mod adam;
mod network;
mod samples;
mod tables;
mod vector;

pub use network::{NetworkFit, can_go_on_from, fit_network};
pub use samples::{Sample, TrainingGame};
pub use tables::{TableFit, fit_tables};

use crate::search::Tuning;
use crate::{Engine, Score};

/// The file of the network that is built in.
pub static SHIPPED_NETWORK: &[u8] = crate::network::built_in::FULL_FILE;

/// A score as a chance, on the scale on which estimates are trained.
pub fn trained_chance(score: Score) -> f32 {
    score.chance_at(Score::SCALE) as f32
}

/// A tunable parameter of the search.
#[derive(Clone, Copy, Debug)]
pub struct Tunable {
    /// Its name in the table.
    pub name: &'static str,
    /// Its value.
    pub value: i32,
    /// A change that is just large enough to matter.
    pub step: i32,
}

/// The search's tunable parameters, as they are shipped.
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
