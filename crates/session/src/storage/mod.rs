//! Where games, studies and puzzle progress are kept: a trait, which a folder or a browser can stand behind.

mod list;
mod memory;
mod saved;
mod studies;

use std::time::Duration;

use narabe_rules::{Phrase, Phrased};
use narabe_study::puzzles::lines::Kind;

pub use list::{GameList, GameQuery, GameSummary, ListedGame, Matchup, Stage};
pub use memory::MemoryStorage;
pub use saved::SavedGame;
pub(crate) use saved::{GameFile, timestamp};
pub use studies::{ListedStudy, Stamp, StoredStudy, StudyStorage, StudyWrite};

/// Why something cannot be read or saved. It names the place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct StorageError(pub Phrase);

impl Phrased for StorageError {
    fn phrase(&self) -> Phrase {
        self.0.clone()
    }
}

/// A text that only grows, as it was read. One that does not exist is empty.
#[derive(Clone, Debug, Default)]
pub struct Journal {
    /// Where it is, for messages.
    pub location: String,
    /// Its lines.
    pub text: String,
}

/// Saved games and studies by name, and journals by kind. Other running copies may use it at once.
pub trait Storage: Send + Sync {
    /// The time since 1970, which dates and names a game.
    fn now(&self) -> Duration;

    /// The game of this name, if there is one.
    fn read_game(&self, name: &str) -> Result<Option<SavedGame>, StorageError>;

    /// Writes a game whole, if its place still holds `previous`, which is `None` for a new one.
    /// Otherwise it writes nothing and answers `false`: this is a compare-and-swap.
    fn write_game(
        &self,
        name: &str,
        sgf: &str,
        previous: Option<&[u8]>,
    ) -> Result<bool, StorageError>;

    /// Gives a restored game the time at which it was saved. A storage that cannot leaves it as new.
    fn backdate_game(&self, _name: &str, _modified: Duration) {}

    /// Removes a game. It is no error if there is none.
    fn delete_game(&self, name: &str) -> Result<(), StorageError>;

    /// Some of the games, and the totals over all of them.
    fn list_games(&self, query: GameQuery) -> Result<GameList, StorageError>;

    /// The studies.
    fn studies(&self) -> &dyn StudyStorage;

    /// A whole journal.
    fn read_journal(&self, kind: Kind) -> Result<Journal, StorageError>;

    /// Adds all of the text to the end of a journal, or none of it.
    fn append_journal(&self, kind: Kind, text: &str) -> Result<(), StorageError>;

    /// Puts a text in a journal's place, whole or not at all. What another copy has added since it
    /// was read is lost, so this is only for entries that can be worked out again.
    fn replace_journal(&self, kind: Kind, text: &str) -> Result<(), StorageError>;
}
