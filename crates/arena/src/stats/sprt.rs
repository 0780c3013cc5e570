//! The generalised sequential probability ratio test, over pairs of games.

use super::{Pairs, expected_score};
use crate::Error;

/// A test of "the first player is `elo0` ahead" against "it is `elo1` ahead", in logistic Elo.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Sprt {
    /// The difference under H0.
    pub elo0: f64,
    /// The difference under H1.
    pub elo1: f64,
    /// The chance of accepting H1 when H0 holds.
    pub alpha: f64,
    /// The chance of accepting H0 when H1 holds.
    pub beta: f64,
}

/// What a finished test accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub enum Hypothesis {
    /// The difference is `elo0` or less, rather than `elo1`.
    H0,
    /// The difference is `elo1` or more, rather than `elo0`.
    H1,
}

impl Sprt {
    /// A test, if the numbers make sense.
    pub fn new(elo0: f64, elo1: f64, alpha: f64, beta: f64) -> Result<Sprt, Error> {
        if !(-1000.0 <= elo0 && elo0 < elo1 && elo1 <= 1000.0) {
            Err(Error::Plan("ELO0 must be below ELO1, and both from -1000 to 1000".into()))
        } else if ![alpha, beta].iter().all(|rate| (1e-9..0.5).contains(rate)) {
            Err(Error::Plan("the error rates must lie between 0 and 0.5".into()))
        } else {
            Ok(Sprt { elo0, elo1, alpha, beta })
        }
    }

    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub fn bounds(self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }

    /// The log-likelihood ratio of H1 to H0.
    pub fn llr(self, pairs: Pairs) -> f64 {
        if pairs.count() == 0 {
            return 0.0;
        }
        // A kind of pair that has not been seen must stay possible.
        let counts = pairs.0.map(|count| (count as f64).max(1e-3));
        let fit = |elo| best_log_likelihood(counts, expected_score(elo));
        fit(self.elo1) - fit(self.elo0)
    }

    /// What these pairs decide, if anything.
    pub fn verdict(self, pairs: Pairs) -> Option<Hypothesis> {
        let (llr, (lower, upper)) = (self.llr(pairs), self.bounds());
        (llr <= lower).then_some(Hypothesis::H0).or((llr >= upper).then_some(Hypothesis::H1))
    }
}

/// The highest log-likelihood of `counts` under any distribution with this mean, less a constant.
///
/// Lagrange's method gives each kind of pair its seen share over `1 + tilt * (score - mean)`, for
/// the one tilt at which those shares have that mean. The usual normal approximation is avoided
/// because it decides at once when the first few pairs are all alike.
fn best_log_likelihood(counts: [f64; 5], mean: f64) -> f64 {
    let sum = |term: &dyn Fn(f64) -> f64| -> f64 {
        counts.iter().zip(Pairs::SCORES).map(|(count, score)| count * term(score - mean)).sum()
    };
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..50 {
        let tilt = f64::midpoint(low, high);
        if sum(&|gap| gap / (1.0 + tilt * gap)) > 0.0 { low = tilt } else { high = tilt }
    }
    -sum(&|gap| (f64::midpoint(low, high) * gap).ln_1p())
}
