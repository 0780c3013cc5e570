//! A storage in memory. It is also the slow twin of the folder's index.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use narabe_study::puzzles::lines::Kind;

use super::studies::{MemoryStudies, StudyStorage};
use super::{
    GameList, GameQuery, GameSummary, Journal, ListedGame, SavedGame, Stage, Storage, StorageError,
};

/// A [`Storage`] that lasts as long as it is held. Its time stands still until it is [set](MemoryStorage::set_time).
#[derive(Debug, Default)]
pub struct MemoryStorage(Mutex<Contents>, MemoryStudies);

#[derive(Debug, Default)]
struct Contents {
    now: Duration,
    games: BTreeMap<String, StoredGame>,
    journals: BTreeMap<&'static str, String>,
}

#[derive(Debug)]
struct StoredGame {
    sgf: String,
    modified: Duration,
    /// Worked out when it is first listed.
    summary: Option<Result<GameSummary, String>>,
}

impl MemoryStorage {
    /// Sets the time since 1970.
    pub fn set_time(&self, now: Duration) {
        self.contents().now = now;
    }

    /// Puts a game in, in place of any of that name.
    pub fn insert_game(&self, name: &str, sgf: String, modified: Duration) {
        self.contents().games.insert(name.to_owned(), StoredGame { sgf, modified, summary: None });
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Storage for MemoryStorage {
    fn now(&self) -> Duration {
        self.contents().now
    }

    fn read_game(&self, name: &str) -> Result<Option<SavedGame>, StorageError> {
        let contents = self.contents();
        let Some(stored) = contents.games.get(name) else { return Ok(None) };
        let mut game = SavedGame::read(stored.sgf.clone().into_bytes(), name)?;
        game.name = Some(name.to_owned());
        Ok(Some(game))
    }

    fn write_game(
        &self,
        name: &str,
        sgf: &str,
        previous: Option<&[u8]>,
    ) -> Result<bool, StorageError> {
        let mut contents = self.contents();
        let is_as_left = contents.games.get(name).map(|game| game.sgf.as_bytes()) == previous;
        if is_as_left {
            let game = StoredGame { sgf: sgf.to_owned(), modified: contents.now, summary: None };
            contents.games.insert(name.to_owned(), game);
        }
        Ok(is_as_left)
    }

    fn backdate_game(&self, name: &str, modified: Duration) {
        if let Some(game) = self.contents().games.get_mut(name) {
            game.modified = modified;
        }
    }

    fn delete_game(&self, name: &str) -> Result<(), StorageError> {
        self.contents().games.remove(name);
        Ok(())
    }

    fn list_games(&self, query: GameQuery) -> Result<GameList, StorageError> {
        let mut list = GameList::default();
        let mut games = Vec::new();
        for (name, StoredGame { sgf, modified, summary }) in &mut self.contents().games {
            let read = || SavedGame::read_table(sgf.as_bytes()).map(|it| GameSummary::of(&it));
            match summary.get_or_insert_with(read) {
                Err(damage) => list.damaged.push(SavedGame::damage(name, damage)),
                Ok(GameSummary { stage, counted }) => {
                    if let Some((matchup, tally)) = *counted {
                        let sum = list.tallies.entry(matchup).or_default();
                        *sum = *sum + tally;
                    }
                    games.push((ListedGame { name: name.clone(), modified: *modified }, *stage));
                }
            }
        }
        games.sort_by(|(a, _), (b, _)| (b.modified, &b.name).cmp(&(a.modified, &a.name)));
        list.total = games.len();
        list.unfinished = games.iter().filter(|game| game.1 == Stage::Unfinished).count();
        list.latest = games.first().map(|game| game.0.name.clone());
        games.retain(|game| query.stage.is_none_or(|stage| game.1 == stage));
        list.games =
            games.into_iter().skip(query.skip).take(query.take).map(|game| game.0).collect();
        Ok(list)
    }

    fn studies(&self) -> &dyn StudyStorage {
        &self.1
    }

    fn read_journal(&self, kind: Kind) -> Result<Journal, StorageError> {
        let text = self.contents().journals.get(kind.0).cloned().unwrap_or_default();
        Ok(Journal { location: kind.0.to_owned(), text })
    }

    fn append_journal(&self, kind: Kind, text: &str) -> Result<(), StorageError> {
        self.contents().journals.entry(kind.0).or_default().push_str(text);
        Ok(())
    }

    fn replace_journal(&self, kind: Kind, text: &str) -> Result<(), StorageError> {
        self.contents().journals.insert(kind.0, text.to_owned());
        Ok(())
    }
}
