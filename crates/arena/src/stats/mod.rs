//! What a set of results says about the players' strength.

mod elo;
mod ratings;
mod sprt;

pub use elo::{Elo, Pentanomial};
pub(crate) use ratings::ratings;
pub use sprt::{Hypothesis, Sprt};

/// Standard deviations to each side of a 95% interval.
const Z_95: f64 = 1.959_963_984_540_054;

/// Elo points to a natural-log unit of odds.
const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;

/// The score, from 0 to 1, of a player who is `elo` ahead.
fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + (-elo / ELO_PER_LOGIT).exp())
}
