//! A network's card: its data, its settings and its result.

use std::fmt;

use narabe_arena::{Hypothesis, Results, Sprt};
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
    nodes: u32,
    bounds: [f64; 2],
    llr: f64,
    wins: u64,
    losses: u64,
    draws: u64,
    /// With the margin of its 95% interval, where the games bound it.
    elo: Option<[f64; 2]>,
}

impl GatingMatch {
    /// From the new network's results.
    pub(crate) fn of(results: &Results, sprt: Sprt, nodes: u32) -> GatingMatch {
        GatingMatch {
            accepted: sprt.verdict(results.pairs) == Some(Hypothesis::H1),
            nodes,
            bounds: [sprt.elo0, sprt.elo1],
            llr: sprt.llr(results.pairs),
            wins: results.tally.wins,
            losses: results.tally.losses,
            draws: results.tally.draws,
            elo: results.pairs.elo().and_then(|elo| Some([elo.value, elo.margin?])),
        }
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let TrainingRun { games, positions, epochs, rate, .. } = self.training;
        let GatingMatch { accepted, nodes, bounds, llr, wins, losses, draws, elo } = self.gating;
        writeln!(f, "{}", if accepted { "accepted" } else { "rejected" })?;
        writeln!(f, "  {games} games, {positions} positions, {epochs} epochs at a rate of {rate}")?;
        if let [first, .., last] = self.training.losses[..] {
            let [value, policy] = [0, 1].map(|of| format!("{:.4} to {:.4}", first[of], last[of]));
            writeln!(f, "  held-out loss: value {value}, policy {policy}")?;
        }
        write!(f, "  +{wins} -{losses} ={draws} at {nodes} nodes a move")?;
        if let Some([elo, margin]) = elo {
            write!(f, ", {elo:+.0} +/- {margin:.0} Elo")?;
        }
        write!(f, "; SPRT {bounds:?}: LLR {llr:.2}")
    }
}
