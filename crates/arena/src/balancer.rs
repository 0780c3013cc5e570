//! A numbered series of the engine's balanced openings.

use narabe_players::{Balanced, Computer, Recipe, Timer};
use narabe_rules::Variant;

use crate::MatchError;

/// The searches are short, and the table is cleared for each opening.
const HASH_BYTES: usize = 1 << 20;

/// A numbered series of balanced openings. Each depends on its number and not on the ones before,
/// so they can be made in any order, or at once.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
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
    ) -> Result<Balanced, MatchError> {
        let seed = fastrand::Rng::with_seed(self.seed).u64(..).wrapping_add(number);
        Computer::new(1, HASH_BYTES)
            .balanced_opening(variant, &self.recipe, seed, timer)
            .ok_or(MatchError::Unbalanced(variant))
    }
}
