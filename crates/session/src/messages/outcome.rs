//! Results, of one game and of many.

use narabe_records::{Ending, GameResult};
use narabe_rules::Side;
use serde::{Deserialize, Serialize};

use super::named::Named;

/// Its counts are narrow, so that none that a page sends back can overflow a sum.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Tally {
    wins: u32,
    losses: u32,
    draws: u32,
}

impl From<narabe_players::Tally> for Tally {
    fn from(tally: narabe_players::Tally) -> Tally {
        let [wins, losses, draws] =
            [tally.wins, tally.losses, tally.draws].map(|it| it.try_into().unwrap_or(u32::MAX));
        Tally { wins, losses, draws }
    }
}

impl From<Tally> for narabe_players::Tally {
    fn from(Tally { wins, losses, draws }: Tally) -> narabe_players::Tally {
        narabe_players::Tally { wins: wins.into(), losses: losses.into(), draws: draws.into() }
    }
}

/// A game's result, on the board or off it.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Outcome {
    winner: Option<Named<Side>>,
    #[cfg_attr(test, ts(type = r#""board" | "resignation" | "time" | "forfeit""#))]
    by: &'static str,
}

impl From<GameResult> for Outcome {
    fn from(result: GameResult) -> Outcome {
        let by = match result {
            GameResult::Win(_, Ending::Resignation) => "resignation",
            GameResult::Win(_, Ending::Time) => "time",
            GameResult::Win(_, Ending::Forfeit) => "forfeit",
            _ => "board",
        };
        Outcome { winner: result.winner().map(Named), by }
    }
}
