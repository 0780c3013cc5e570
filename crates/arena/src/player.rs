//! What the referee asks of a player, and how a player can fail.

use std::time::Duration;

use narabe_rules::opening::{Action, Opening};
use narabe_rules::{Game, Move};

use crate::clock::Clock;
use crate::{Error, Reason};

/// A running player.
pub(crate) trait Player {
    /// Gets ready for a game. This is not on the clock.
    fn new_game(&mut self, number: u64) -> Result<(), Halt>;

    /// Takes one or more steps under an opening rule.
    fn decide(&mut self, opening: &Opening, clock: &Clock) -> Result<(Vec<Action>, Effort), Halt>;

    /// The move that came with a decision to keep White, as it does in the protocol's swap2.
    fn announced(&mut self) -> Option<Move> {
        None
    }

    /// Chooses a move, which the referee has yet to judge.
    fn choose(&mut self, game: &Game, clock: &Clock) -> Result<(Move, Effort), Halt>;

    /// Throws away a state that a forfeit has put in doubt.
    fn discard(&mut self);
}

/// What an answer took.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Effort {
    pub(crate) time: Duration,
    pub(crate) nodes: Option<f64>,
    pub(crate) depth: Option<u32>,
}

/// Why there is no answer.
#[derive(Debug)]
pub(crate) enum Halt {
    /// The player loses the game. The text goes after its name.
    Forfeit(Reason, String),
    /// The match was stopped, and this game does not count.
    Stopped,
    /// The match cannot go on.
    Failed(Error),
}

impl Halt {
    pub(crate) fn illegal(error: impl std::fmt::Display) -> Halt {
        Halt::Forfeit(Reason::Illegal, format!("broke the rules: {error}"))
    }
}
