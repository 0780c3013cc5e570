//! A Bayesian estimate of a rating: its posterior on a grid, under Elo's logistic model.

const STEP: f64 = 25.0;
/// Each stands for the middle of a step, from 0 to 3,600.
const POINTS: usize = 144;

/// The prior peaks at a beginner's rating, and falls off exponentially. Its long upper tail lets
/// each early win move the estimate by a level or two, however high it has got.
const BEGINNER: f64 = 500.0;
const TAIL_BELOW: f64 = 200.0;
const TAIL_ABOVE: f64 = 1000.0;
/// People improve, so each game blurs the estimate. One pass has a deviation of 20 points.
const BLURS_PER_GAME: usize = 2;

/// The probability of each rating.
#[derive(Clone, Debug)]
pub(super) struct Estimate([f64; POINTS]);

impl Default for Estimate {
    fn default() -> Estimate {
        let mut prior = Estimate([1.0; POINTS]);
        prior.weigh(&|rating| {
            let tail = if rating < BEGINNER { TAIL_BELOW } else { TAIL_ABOVE };
            (-(rating - BEGINNER).abs() / tail).exp()
        });
        prior
    }
}

impl Estimate {
    /// Takes in a game against an opponent of some strength, in which 0, ½ or 1 point was scored.
    pub(super) fn add(&mut self, opponent: f64, points: f64) {
        (0..BLURS_PER_GAME).for_each(|_| self.blur());
        self.weigh(&|rating| {
            // Elo's odds, 10^(lead / 400). The likelihood is win^points × loss^(1 - points).
            let log_odds = (rating - opponent) * std::f64::consts::LN_10 / 400.0;
            (points * log_odds).exp() / (1.0 + log_odds.exp())
        });
    }

    pub(super) fn median(&self) -> f64 {
        self.quantile(0.5)
    }

    /// Half the width of the middle 68%.
    pub(super) fn deviation(&self) -> f64 {
        (self.quantile(0.84) - self.quantile(0.16)) / 2.0
    }

    fn weigh(&mut self, likelihood: &dyn Fn(f64) -> f64) {
        for (at, weight) in self.0.iter_mut().enumerate() {
            *weight *= likelihood((at as f64 + 0.5) * STEP);
        }
        let sum: f64 = self.0.iter().sum();
        self.0.iter_mut().for_each(|weight| *weight /= sum);
    }

    fn blur(&mut self) {
        let old = self.0;
        for (at, weight) in self.0.iter_mut().enumerate() {
            *weight = (old[at.saturating_sub(1)] + old[at] + old[(at + 1).min(POINTS - 1)]) / 3.0;
        }
    }

    fn quantile(&self, mut share: f64) -> f64 {
        let mut at = 0;
        while at + 1 < POINTS && self.0[at] < share {
            share -= self.0[at];
            at += 1;
        }
        (at as f64 + share / self.0[at]) * STEP
    }
}
