//! Counts of games and of pairs, and the Elo difference that they give.

use serde::Serialize;

use super::{ELO_PER_LOGIT, Z_95};

/// An Elo figure, and the half-width of its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Elo {
    /// The estimate.
    pub value: f64,
    /// `None` while the results are too few or too alike to bound it.
    pub margin: Option<f64>,
}

/// How many pairs of games gave a player 0, ½, 1, 1½ and 2 points.
///
/// The two games of a pair share an opening, so they are not independent, and pairs are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Pentanomial(pub [u64; 5]);

impl Pentanomial {
    /// The share of the points in each kind of pair.
    pub(super) const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

    /// How many pairs.
    pub fn count(self) -> u64 {
        self.0.iter().sum()
    }

    /// How far the player is ahead. There is no figure while one side has all the points.
    pub fn elo(self) -> Option<Elo> {
        let (mean, error) = self.mean_and_error()?;
        let bounds = elo_of(mean - Z_95 * error).zip(elo_of(mean + Z_95 * error));
        let margin = bounds.filter(|_| error > 0.0).map(|(low, high)| (high - low) / 2.0);
        Some(Elo { value: elo_of(mean)?, margin })
    }

    /// The likelihood of superiority: the chance that the player is the stronger one. Pairs that
    /// cannot bound the Elo difference give no figure.
    pub fn superiority(self) -> Option<f64> {
        let (mean, error) = self.elo()?.margin.and(self.mean_and_error())?;
        Some(normal_below((mean - 0.5) / error))
    }

    fn mean_and_error(self) -> Option<(f64, f64)> {
        let count = Some(self.count()).filter(|&count| count > 0)? as f64;
        let average = |of: &dyn Fn(f64) -> f64| {
            self.0.iter().zip(Pentanomial::SCORES).map(|(&n, s)| n as f64 * of(s)).sum::<f64>()
                / count
        };
        let mean = average(&|score| score);
        Some((mean, (average(&|score| (score - mean).powi(2)) / count).sqrt()))
    }
}

fn elo_of(score: f64) -> Option<f64> {
    (0.0 < score && score < 1.0).then(|| ELO_PER_LOGIT * (score / (1.0 - score)).ln())
}

/// The normal distribution function: ½ + φ(z) (z + z³/3 + z⁵/(3·5) + …).
fn normal_below(z: f64) -> f64 {
    let z = z.clamp(-8.0, 8.0);
    let mut term = z;
    let mut sum = z;
    for odd in (3..300).step_by(2) {
        term *= z * z / f64::from(odd);
        sum += term;
    }
    (0.5 + sum * (-z * z / 2.0).exp() / std::f64::consts::TAU.sqrt()).clamp(0.0, 1.0)
}
