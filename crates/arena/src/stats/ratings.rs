//! One rating for each player of a tournament: the Bradley-Terry fit.

use narabe_players::Tally;

use super::{ELO_PER_LOGIT, Elo, Z_95, expected_score};

/// The most likely ratings, with a mean of 0. The encounters must link all the players.
///
/// Each encounter is given one extra draw, which keeps a clean sweep finite. The margins take
/// games as independent and decisive, so they err on the wide side.
pub(crate) fn ratings(players: usize, encounters: &[([usize; 2], Tally)]) -> Vec<Elo> {
    let share = 1.0 / players as f64;
    let mut logits = vec![0.0; players];
    let mut inverse = Vec::new();
    for _ in 0..200 {
        // Only differences are known. Adding `share` everywhere pins the mean.
        let mut information = vec![vec![share; players]; players];
        let mut gradient = vec![0.0; players];
        for &([a, b], tally) in encounters {
            let games = tally.games() as f64 + 1.0;
            let expected = expected_score((logits[a] - logits[b]) * ELO_PER_LOGIT);
            let gained = tally.points() + 0.5 - games * expected;
            let weight = games * expected * (1.0 - expected);
            for (one, other, sign) in [(a, b, 1.0), (b, a, -1.0)] {
                gradient[one] += sign * gained;
                information[one][one] += weight;
                information[one][other] -= weight;
            }
        }
        inverse = inverted(information);
        let steps: Vec<f64> =
            inverse.iter().map(|row| row.iter().zip(&gradient).map(|(a, b)| a * b).sum()).collect();
        let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
        // Newton's step overshoots when it is long.
        logits.iter_mut().zip(steps).for_each(|(logit, step)| *logit += step / longest.max(1.0));
        if longest < 1e-9 {
            break;
        }
    }
    let rating = |player: usize| Elo {
        value: logits[player] * ELO_PER_LOGIT,
        margin: Some(Z_95 * (inverse[player][player] - share).sqrt() * ELO_PER_LOGIT),
    };
    (0..players).map(rating).collect()
}

/// Gauss-Jordan in place. The matrix is positive definite, so it needs no pivoting.
fn inverted(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for k in 0..matrix.len() {
        let pivot = std::mem::replace(&mut matrix[k][k], 1.0);
        matrix[k].iter_mut().for_each(|cell| *cell /= pivot);
        let pivot_row = matrix[k].clone();
        for (_, row) in matrix.iter_mut().enumerate().filter(|&(index, _)| index != k) {
            let factor = std::mem::take(&mut row[k]);
            row.iter_mut().zip(&pivot_row).for_each(|(cell, above)| *cell -= factor * above);
        }
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With the extra draw, these are odds of `odds` to 1 over `100 * (odds + 1)` games.
    fn at_odds(odds: u64) -> Tally {
        Tally { wins: 100 * odds - 1, losses: 99, draws: 1 }
    }

    #[test]
    fn consistent_odds_are_recovered() {
        let fit = ratings(3, &[([0, 1], at_odds(3)), ([1, 2], at_odds(3)), ([0, 2], at_odds(9))]);
        let step = 400.0 * 3f64.log10();
        for (elo, wanted) in fit.iter().zip([step, 0.0, -step]) {
            assert!((elo.value - wanted).abs() < 1e-6, "{fit:?}");
        }
    }

    #[test]
    fn two_players_share_the_binomial_margin() {
        let of_difference = Z_95 * ELO_PER_LOGIT / (400.0f64 * 0.75 * 0.25).sqrt();
        for elo in ratings(2, &[([0, 1], at_odds(3))]) {
            assert!((elo.margin.unwrap() - of_difference / 2.0).abs() < 1e-6, "{elo:?}");
        }
    }

    #[test]
    fn a_ladder_of_clean_sweeps_stays_finite() {
        let sweep = Tally { wins: 1000, losses: 0, draws: 0 };
        let rungs: Vec<_> = (0..12).map(|rung| ([rung + 1, rung], sweep)).collect();
        for pair in ratings(13, &rungs).windows(2) {
            assert!((pair[1].value - pair[0].value - 400.0 * 2001f64.log10()).abs() < 1e-3);
        }
    }
}
