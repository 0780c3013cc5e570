//! A flow's game as it is saved: its names, its record, and whether the storage has taken it.

use std::time::Duration;

use narabe_players::Tally;

use super::GameFlow;
use crate::storage::StorageError;
use crate::table::{Aid, Clocks};

/// It differs whenever the game's SGF does.
pub(super) type Stage = (u64, Clocks, Option<Aid>);

impl GameFlow {
    /// The name of the saved game, if it holds this game as it stands.
    pub fn saved_name(&self) -> Option<&str> {
        let file = &self.saver.file;
        (file.exists() && !self.saver.is_pending()).then(|| file.name())
    }

    /// The game as it is saved, or would be.
    pub fn sgf(&self) -> String {
        match &self.saved {
            Some((stage, sgf)) if *stage == self.stage() => sgf.clone(),
            _ => self.saver.file.sgf(&self.table, self.earlier),
        }
    }

    fn stage(&self) -> Stage {
        (self.table.revision(), self.table.clocks(), self.table.aid())
    }

    /// Why games are not being saved, for as long as that lasts.
    pub fn trouble(&self) -> Option<&StorageError> {
        self.saver.trouble()
    }

    /// The SGF of each game with a change that could not be saved, the oldest first.
    pub fn unsaved_games(&self) -> impl Iterator<Item = &str> {
        self.saver.unsaved()
    }

    /// Whether this is the game of that name, saved or not.
    pub(crate) fn is_named(&self, name: &str) -> bool {
        self.id == name || self.saver.file.name() == name
    }

    /// Whether the saved game of that name is this one, at some stage.
    pub(crate) fn is_saved_as(&self, name: &str) -> bool {
        self.saver.file.exists() && self.saver.file.name() == name
    }

    /// Gives a resumed game what a page remembers of it, and a saved game does not.
    pub(crate) fn restore(&mut self, id: Option<&str>, earlier: Tally, is_paused: bool) {
        if let Some(id) = id {
            self.saver.file.rename(id);
            id.clone_into(&mut self.id);
        }
        if self.earlier.games() == 0 {
            self.earlier = earlier;
        }
        self.is_paused = is_paused && !self.table.setup().has_person();
    }

    /// Begins afresh, since the saved game has been deleted.
    pub(crate) fn abandon(&mut self, now: Duration) {
        self.saver.discard();
        self.begin_next();
        self.changed(now);
    }

    /// Saves the game, if it has begun or has been saved before.
    pub(crate) fn save(&mut self, now: Duration) {
        if self.table.has_begun() || self.saver.file.exists() {
            let sgf = self.sgf();
            self.saved = Some((self.stage(), sgf.clone()));
            self.saver.save(sgf, now);
        } else {
            self.saver.discard();
            self.saver.retry(now);
        }
    }
}
