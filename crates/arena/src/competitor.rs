//! What the referee asks of a player, and how a player can fail.

use std::time::Duration;

use narabe_rules::opening::{Action, Opening};
use narabe_rules::{Game, Move};

use crate::clock::MatchClock;
use crate::{MatchError, ReportedScore, Termination};

/// A running player.
pub(crate) trait Competitor {
    /// Gets ready for a game. This is not on the clock.
    fn new_game(&mut self, number: u64) -> Result<(), NoAnswer>;

    /// Takes one or more steps under an opening rule.
    fn decide(
        &mut self,
        opening: &Opening,
        clock: &MatchClock,
    ) -> Result<(Vec<Action>, SearchStats), NoAnswer>;

    /// The move that came with a decision to keep White, as it does in the protocol's swap2.
    fn announced(&mut self) -> Option<(Move, SearchStats)> {
        None
    }

    /// Chooses a move, which the referee has yet to judge.
    fn choose(&mut self, game: &Game, clock: &MatchClock) -> Result<(Move, SearchStats), NoAnswer>;

    /// Throws away a state that a forfeit has put in doubt.
    fn discard(&mut self);
}

/// What an answer took, and what the player made of the position.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct SearchStats {
    pub(crate) time: Duration,
    pub(crate) nodes: Option<f64>,
    pub(crate) depth: Option<u32>,
    pub(crate) score: Option<ReportedScore>,
}

impl SearchStats {
    /// The time in milliseconds, to a whole microsecond.
    pub(crate) fn millis(&self) -> f64 {
        self.time.as_micros() as f64 / 1000.0
    }
}

/// Why there is no answer.
#[derive(Debug)]
pub(crate) enum NoAnswer {
    /// The player loses the game. The text goes after its name.
    Forfeit(Termination, String),
    /// The match was stopped, and this game does not count.
    Stopped,
    /// The match cannot go on.
    Failed(MatchError),
}

impl NoAnswer {
    pub(crate) fn illegal(error: impl std::fmt::Display) -> NoAnswer {
        NoAnswer::Forfeit(Termination::Illegal, format!("broke the rules: {error}"))
    }
}
