//! Asking the computer for a move or a hint, and taking its answer.

use std::time::Duration;

use super::{Table, TableError};
use crate::{Answer, Question};
use narabe_players::{Method, Player, ThinkLimits};

const HINT_TIME: Duration = Duration::from_millis(800);

impl Table {
    /// What to ask the computer, if it is a computer's turn.
    ///
    /// Unless `limits` say otherwise, it takes its [usual time](Player::usual_time), or less if
    /// its clock is low, and varies its play from game to game.
    pub fn question(&self, limits: &ThinkLimits) -> Option<Question> {
        let seat = self.actor()?;
        let player = self.setup.sitter(seat).player()?;
        let mut limits = limits.clone();
        let time = limits.time.unwrap_or(player.usual_time());
        let share = self.setup.clock.map(|control| control.share(self.clocks[seat as usize]));
        limits.time = Some(share.map_or(time, |share| share.min(time)));
        // One seed gives a whole game, and a different draw at each move of it.
        let seed = limits.seed.unwrap_or_else(|| fastrand::u64(..));
        let mut draws = fastrand::Rng::with_seed(seed);
        limits.seed = (0..=self.log.len()).map(|_| draws.u64(..)).last();
        Some(self.ask(player, limits))
    }

    /// What to ask the computer for a hint, if it is a person's turn: the engine's best.
    pub fn hint_question(&self) -> Result<Question, TableError> {
        match self.actor() {
            None => Err(TableError::Over),
            Some(_) if !self.awaits_person() => Err(TableError::ComputersTurn),
            Some(_) => {
                let limits = ThinkLimits { time: Some(HINT_TIME), ..ThinkLimits::default() };
                Ok(self.ask(Method::Engine.strongest(), limits))
            }
        }
    }

    /// Takes the steps of an answer, unless the game has changed since the question.
    pub fn accept(&mut self, answer: &Answer) -> Result<(), TableError> {
        if answer.revision != self.revision {
            return Err(TableError::Stale);
        }
        answer.steps.iter().try_for_each(|&step| self.take(step))
    }

    fn ask(&self, player: Player, limits: ThinkLimits) -> Question {
        let (position, opening) = (self.game().position().clone(), self.opening().cloned());
        Question { revision: self.revision, player, position, opening, limits }
    }
}
