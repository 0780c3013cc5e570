//! The help that a person can have in a game, and what it does to their rating.

use std::time::Duration;

use narabe_rules::{Phrase, Position};
use narabe_study::coach::Warning;

use super::GameFlow;
use crate::table::{Aid, Question, TableError};

impl GameFlow {
    /// A sentence on what the game does or has done to the rating, if one person plays the computer.
    pub fn rating_note(&self) -> Option<Phrase> {
        self.rater.note(&self.table)
    }

    /// What the person's last move overlooks. The game and its clocks then wait, until they
    /// [take it back](super::GameCommand::TakeBack) or [play on](super::GameCommand::PlayOn).
    pub fn warning(&self) -> Option<&Warning> {
        self.coached.as_ref().filter(|it| it.0 == self.table.revision())?.1.as_ref()
    }

    /// Whether the coach has yet to look at the person's last move.
    pub fn awaits_coach(&self) -> bool {
        let has_looked = self.coached.as_ref().is_some_and(|it| it.0 == self.table.revision());
        !has_looked && self.table.move_to_check().is_some()
    }

    /// What to ask the computer for a hint, if it is a person's turn. The game is then not rated.
    pub fn hint_question(&mut self, now: Duration) -> Result<Question, TableError> {
        let question = self.table.hint_question()?;
        self.note_aid(Aid::Hint, now);
        Ok(question)
    }

    /// Notes that a position is being analysed, and tells whether that ends this game's rating.
    pub(crate) fn note_analysis(&mut self, position: &Position, now: Duration) -> bool {
        let is_in_play = self.table.has_begun() && self.table.result().is_none();
        is_in_play && self.table.game().position() == position && self.note_aid(Aid::Analysis, now)
    }

    fn note_aid(&mut self, aid: Aid, now: Duration) -> bool {
        let was_rated = self.table.rated_level().is_ok();
        if was_rated {
            self.table.note_aid(aid);
            self.save(now);
            self.version += 1;
        }
        was_rated
    }
}
