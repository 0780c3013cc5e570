//! A network's card: its data, its settings and its result.

use std::fmt;

use narabe_arena::{Hypothesis, Results, Sprt};
use narabe_rules::Variant;
use serde::{Deserialize, Serialize};

use crate::network::TrainingRun;

#[derive(Serialize, Deserialize)]
pub(crate) struct Card {
    #[serde(rename = "course")]
    pub(crate) training: TrainingRun,
    #[serde(rename = "trial")]
    pub(crate) gating: GatingMatch,
}

/// A new network's match against the best one before it.
#[derive(Serialize, Deserialize)]
pub(crate) struct GatingMatch {
    pub(crate) accepted: bool,
    #[serde(flatten)]
    limit: MoveLimit,
    bounds: [f64; 2],
    llr: f64,
    #[serde(flatten)]
    whole: Outcome,
    /// By game. The first release's cards have none.
    #[serde(default)]
    parts: Vec<(String, Outcome)>,
}

/// What each side may spend on a move.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum MoveLimit {
    Nodes(u32),
    Millis(u32),
}

/// The new network's results in some games.
#[derive(Serialize, Deserialize)]
struct Outcome {
    wins: u64,
    losses: u64,
    draws: u64,
    /// With the margin of its 95% interval, where the games bound it.
    elo: Option<[f64; 2]>,
}

/// The results of all games together.
pub(crate) fn pooled(results: &[(Variant, Results)]) -> Results {
    let mut whole = Results::default();
    for (_, part) in results {
        whole.tally = whole.tally + part.tally;
        whole.pairs.0.iter_mut().zip(part.pairs.0).for_each(|(sum, pairs)| *sum += pairs);
    }
    whole
}

impl GatingMatch {
    /// From the new network's results. It is accepted if the SPRT accepts it over all games, unless
    /// in one of them it is clearly below the SPRT's lower bound.
    pub(crate) fn of(results: &[(Variant, Results)], sprt: Sprt, limit: MoveLimit) -> GatingMatch {
        let whole = pooled(results);
        // A gain of as much as the lower bound is not asked of each game.
        let floor = sprt.elo0.min(0.0);
        let fails = |(_, part): &(Variant, Results)| {
            part.pairs
                .elo()
                .and_then(|elo| Some(elo.value + elo.margin?))
                .is_some_and(|most| most < floor)
        };
        let part = |(variant, part): &(Variant, Results)| (variant.to_string(), Outcome::of(part));
        GatingMatch {
            accepted: sprt.verdict(whole.pairs) == Some(Hypothesis::H1)
                && !results.iter().any(fails),
            limit,
            bounds: [sprt.elo0, sprt.elo1],
            llr: sprt.llr(whole.pairs),
            whole: Outcome::of(&whole),
            parts: results.iter().map(part).collect(),
        }
    }
}

impl Outcome {
    fn of(results: &Results) -> Outcome {
        Outcome {
            wins: results.tally.wins,
            losses: results.tally.losses,
            draws: results.tally.draws,
            elo: results.pairs.elo().and_then(|elo| Some([elo.value, elo.margin?])),
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "+{} -{} ={}", self.wins, self.losses, self.draws)?;
        self.elo.map_or(Ok(()), |[elo, margin]| write!(f, ", {elo:+.0} +/- {margin:.0} Elo"))
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let TrainingRun { games, positions, epochs, rate, .. } = self.training;
        let GatingMatch { accepted, limit, bounds, llr, whole, parts } = &self.gating;
        writeln!(f, "{}", if *accepted { "accepted" } else { "rejected" })?;
        writeln!(f, "  {games} games, {positions} positions, {epochs} epochs at a rate of {rate}")?;
        if let [first, .., last] = self.training.losses[..] {
            let [value, policy] = [0, 1].map(|of| format!("{:.4} to {:.4}", first[of], last[of]));
            writeln!(f, "  held-out loss: value {value}, policy {policy}")?;
        }
        match limit {
            MoveLimit::Nodes(nodes) => write!(f, "  {nodes} nodes a move: ")?,
            MoveLimit::Millis(millis) => write!(f, "  {millis} ms a move: ")?,
        }
        write!(f, "{whole}; SPRT {bounds:?}: LLR {llr:.2}")?;
        parts.iter().try_for_each(|(game, outcome)| write!(f, "\n    {game}: {outcome}"))
    }
}

#[cfg(test)]
mod tests {
    use narabe_rules::Rule;

    use super::*;

    #[test]
    fn a_gain_over_all_does_not_excuse_a_clear_loss_in_one_rule() {
        let is_accepted = |renju| {
            let parts = [(Rule::Freestyle, [20, 50, 200, 200, 130]), (Rule::Renju, renju)];
            let results = parts.map(|(rule, pairs)| {
                let mut results = Results::default();
                results.pairs.0 = pairs;
                (Variant::usual(rule), results)
            });
            GatingMatch::of(&results, "0,15".parse().unwrap(), MoveLimit::Millis(20)).accepted
        };
        assert!(is_accepted([11, 20, 40, 20, 9]));
        assert!(!is_accepted([25, 30, 35, 7, 3]));
    }

    #[test]
    fn a_card_of_the_first_release_is_read() {
        let card = r#"{
            "course": {"games": 15, "positions": 700, "epochs": 1, "rate": 0.002, "losses": []},
            "trial": {"accepted": true, "nodes": 30, "bounds": [0.0, 15.0], "llr": 3.0,
                      "wins": 9, "losses": 5, "draws": 2, "elo": null}}"#;
        let text = serde_json::from_str::<Card>(card).unwrap().to_string();
        assert!(
            text.starts_with("accepted") && text.contains("30 nodes a move: +9 -5 =2"),
            "{text}"
        );
    }
}
