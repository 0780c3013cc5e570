//! A numbered series of the engine's balanced openings.

use narabe_engine::opening::{Balanced, Recipe, generate};
use narabe_engine::{Engine, Timer};
use narabe_rules::Variant;

use crate::Error;

/// The searches are short, and the table is cleared for each opening.
const HASH_BYTES: usize = 1 << 20;

/// A numbered series of balanced openings. Each depends on its number and not on the ones before,
/// so they can be made in any order, or at once.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Balancer {
    /// How they are made.
    pub recipe: Recipe,
    /// Which series this is.
    pub seed: u64,
}

impl Balancer {
    /// The opening of this number. A stopped timer ends the search with an error.
    pub fn opening(
        &self,
        variant: Variant,
        number: u64,
        timer: &dyn Timer,
    ) -> Result<Balanced, Error> {
        let seed = fastrand::Rng::with_seed(self.seed).u64(..).wrapping_add(number);
        generate(&mut Engine::new(1, HASH_BYTES), variant, &self.recipe, seed, timer)
            .ok_or(Error::Unbalanced(variant))
    }
}
