//! Games one after another at one table, each saved as it is played.

use std::collections::VecDeque;
use std::mem;
use std::path::Path;

use crate::store::Slot;
use crate::{SavedGame, Store, StoreError, Table};
use narabe_players::Tally;

/// A table whose games are saved at every change, and counted.
///
/// A game that cannot be saved goes on. It is kept, even past its end, and saving is tried again
/// at each change.
#[derive(Debug)]
pub struct Sitting {
    table: Table,
    store: Store,
    slot: Slot,
    /// The games before this one.
    earlier: Tally,
    /// Those of them that are not saved yet, the oldest first.
    backlog: VecDeque<(Slot, Table)>,
    last_change: LastChange,
    /// Why saving began to fail, until that has been told.
    trouble: Option<StoreError>,
}

/// What has become of the last change to the game being played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum LastChange {
    None,
    Saved,
    Unsaved,
}

impl Drop for Sitting {
    fn drop(&mut self) {
        self.save_again();
    }
}

impl Sitting {
    /// Begins with a new game, which is first saved at its first change.
    pub fn new(table: Table, store: Store) -> Sitting {
        Sitting::at(table, store, Slot::new())
    }

    /// Goes on with a saved game.
    pub fn resume(saved: SavedGame, store: Store) -> Sitting {
        Sitting::at(saved.table, store, saved.slot)
    }

    fn at(table: Table, store: Store, slot: Slot) -> Sitting {
        let (earlier, backlog) = (Tally::default(), VecDeque::new());
        Sitting {
            table,
            store,
            slot,
            earlier,
            backlog,
            last_change: LastChange::None,
            trouble: None,
        }
    }

    /// The game being played.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// Does something at the table, and saves the game if that changed it.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Table) -> T) -> T {
        let revision = self.table.revision();
        let answer = change(&mut self.table);
        if self.table.revision() != revision {
            let was_unsaved = self.is_unsaved();
            self.last_change = LastChange::Unsaved;
            let error = self.save().err();
            if !was_unsaved || error.is_none() {
                self.trouble = error;
            }
        }
        answer
    }

    /// Tries once more to save whatever is unsaved, as before leaving.
    pub fn save_again(&mut self) {
        if self.save().is_ok() {
            self.trouble = None;
        }
    }

    fn save(&mut self) -> Result<(), StoreError> {
        while let Some((slot, table)) = self.backlog.front_mut() {
            self.store.save(slot, table)?;
            self.backlog.pop_front();
        }
        if self.last_change == LastChange::Unsaved {
            self.store.save(&mut self.slot, &self.table)?;
            self.last_change = LastChange::Saved;
        }
        Ok(())
    }

    /// Begins the next game, with the same set-up and colours.
    pub fn rematch(&mut self) {
        self.earlier = self.tally();
        let slot = mem::replace(&mut self.slot, Slot::new());
        if mem::replace(&mut self.last_change, LastChange::None) == LastChange::Unsaved {
            self.backlog.push_back((slot, self.table.clone()));
        }
        self.table.rematch();
        self.save_again();
    }

    /// The host's results in this sitting, this game's included.
    pub fn tally(&self) -> Tally {
        self.earlier + self.table.tally()
    }

    /// The file that this game was last saved in.
    pub fn path(&self) -> Option<&Path> {
        self.slot.path()
    }

    /// This game, if it has changed here and is saved as it stands.
    pub fn saved_game(&self) -> Option<&Table> {
        (self.last_change == LastChange::Saved).then_some(&self.table)
    }

    /// The games with a change that could not be saved, the oldest first.
    pub fn unsaved_games(&self) -> impl Iterator<Item = &Table> {
        let this = (self.last_change == LastChange::Unsaved).then_some(&self.table);
        self.backlog.iter().map(|(_, table)| table).chain(this)
    }

    /// Whether some change could not be saved.
    pub fn is_unsaved(&self) -> bool {
        self.unsaved_games().next().is_some()
    }

    /// Why saving has begun to fail. It is given once, and not at every move.
    pub fn take_trouble(&mut self) -> Option<StoreError> {
        self.trouble.take()
    }
}
