//! The generalised sequential probability ratio test, over pairs of games.

use std::str::FromStr;

use super::{Pentanomial, expected_score};
use crate::MatchError;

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
    pub fn new(elo0: f64, elo1: f64, alpha: f64, beta: f64) -> Result<Sprt, MatchError> {
        if !(-1000.0 <= elo0 && elo0 < elo1 && elo1 <= 1000.0) {
            Err(MatchError::Plan("ELO0 must be below ELO1, and both from -1000 to 1000".into()))
        } else if ![alpha, beta].iter().all(|rate| (1e-9..0.5).contains(rate)) {
            Err(MatchError::Plan("the error rates must lie between 0 and 0.5".into()))
        } else {
            Ok(Sprt { elo0, elo1, alpha, beta })
        }
    }

    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub fn bounds(self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }

    /// The log-likelihood ratio of H1 to H0.
    pub fn llr(self, pairs: Pentanomial) -> f64 {
        if pairs.count() == 0 {
            return 0.0;
        }
        // A kind of pair that has not been seen must stay possible.
        let counts = pairs.0.map(|count| (count as f64).max(1e-3));
        let fit = |elo| best_log_likelihood(counts, expected_score(elo));
        fit(self.elo1) - fit(self.elo0)
    }

    /// What these pairs decide, if anything.
    pub fn verdict(self, pairs: Pentanomial) -> Option<Hypothesis> {
        let llr = self.llr(pairs);
        let (lower, upper) = self.bounds();
        (llr <= lower).then_some(Hypothesis::H0).or((llr >= upper).then_some(Hypothesis::H1))
    }
}

/// `ELO0,ELO1` with error rates of 0.05, or `ELO0,ELO1,ALPHA,BETA`.
impl FromStr for Sprt {
    type Err = MatchError;

    fn from_str(text: &str) -> Result<Sprt, MatchError> {
        let words = text.split([',', ' ', '[', ']']).filter(|word| !word.is_empty());
        match words.map(str::parse).collect::<Result<Vec<f64>, _>>().as_deref() {
            Ok(&[elo0, elo1]) => Sprt::new(elo0, elo1, 0.05, 0.05),
            Ok(&[elo0, elo1, alpha, beta]) => Sprt::new(elo0, elo1, alpha, beta),
            _ => Err(MatchError::Plan(
                "write two Elo figures, such as 0,10, or add error rates: 0,10,0.05,0.1".into(),
            )),
        }
    }
}

/// The highest log-likelihood of `counts` under any distribution with this mean, less a constant.
///
/// Lagrange's method gives each kind of pair its seen share over `1 + multiplier * (score - mean)`, for
/// the one multiplier at which those shares have that mean. The usual normal approximation is avoided
/// because it decides at once when the first few pairs are all alike.
fn best_log_likelihood(counts: [f64; 5], mean: f64) -> f64 {
    let sum = |term: &dyn Fn(f64) -> f64| -> f64 {
        counts
            .iter()
            .zip(Pentanomial::SCORES)
            .map(|(count, score)| count * term(score - mean))
            .sum()
    };
    // Bisection.
    let mut low = -1.0 / (1.0 - mean);
    let mut high = 1.0 / mean;
    for _ in 0..50 {
        let multiplier = f64::midpoint(low, high);
        if sum(&|gap| gap / (1.0 + multiplier * gap)) > 0.0 {
            low = multiplier
        } else {
            high = multiplier
        }
    }
    -sum(&|gap| (f64::midpoint(low, high) * gap).ln_1p())
}
