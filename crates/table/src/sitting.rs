//! Games one after another at one table, each saved as it is played.

use std::path::Path;

use crate::store::Slot;
use crate::{SavedGame, Store, StoreError, Table, Tally};

/// A table whose games are saved at every change, and counted.
///
/// A game that cannot be saved goes on, and saving is tried again at each change.
#[derive(Debug)]
pub struct Sitting {
    table: Table,
    store: Store,
    slot: Slot,
    /// The games before this one.
    earlier: Tally,
    is_unsaved: bool,
    /// Why saving began to fail, until that has been told.
    trouble: Option<StoreError>,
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
        Sitting { table, store, slot, earlier: Tally::default(), is_unsaved: false, trouble: None }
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
            let error = self.store.save(&mut self.slot, &self.table).err();
            let was_unsaved = std::mem::replace(&mut self.is_unsaved, error.is_some());
            if !was_unsaved || error.is_none() {
                self.trouble = error;
            }
        }
        answer
    }

    /// Begins the next game, with the same set-up and colours.
    pub fn rematch(&mut self) {
        self.earlier = self.tally();
        self.table.rematch();
        self.slot = Slot::new();
    }

    /// The host's results in this sitting, this game's included.
    pub fn tally(&self) -> Tally {
        self.earlier + Tally::of(&self.table)
    }

    /// The file that this game was last saved in.
    pub fn path(&self) -> Option<&Path> {
        self.slot.path()
    }

    /// Whether the last change could not be saved.
    pub fn is_unsaved(&self) -> bool {
        self.is_unsaved
    }

    /// Why saving has begun to fail. It is given once, and not at every move.
    pub fn take_trouble(&mut self) -> Option<StoreError> {
        self.trouble.take()
    }
}
