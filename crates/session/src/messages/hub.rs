//! The games and studies that are open, which belong to no session: any page can join one.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use narabe_players::{OutsideEngines, Weights};
use narabe_rules::{Position, phrase, quoted};

use super::refusal::{Cause, Refusal};
use super::setup::Bookmark;
use crate::studies::Shelf;
use crate::{GameFlow, SavedGame, Storage, Table};

/// No file's name is longer.
const LONGEST_NAME: usize = 255;

/// What the sessions of one host share. They must all count time from the same moment.
#[derive(Clone)]
pub struct Hub {
    storage: Arc<dyn Storage>,
    outside: OutsideEngines,
    /// Never locked by one who holds a game's lock.
    games: Arc<Mutex<Vec<OpenGame>>>,
    /// Never locked together with a game.
    shelf: Arc<Mutex<Shelf>>,
}

/// A game in the hub. Each page that has joined it holds a clone.
#[derive(Clone)]
pub(super) struct OpenGame(Arc<Mutex<GameFlow>>);

impl OpenGame {
    pub(super) fn flow(&self) -> MutexGuard<'_, GameFlow> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// How many pages have joined it.
    pub(super) fn pages(&self) -> usize {
        Arc::strong_count(&self.0) - 1
    }

    pub(super) fn is(&self, other: &OpenGame) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Hub {
    /// A hub with no open game, whose games, studies and puzzles go to `storage`.
    pub fn new(storage: Arc<dyn Storage>) -> Hub {
        let shelf = Arc::new(Mutex::new(Shelf::new(Arc::clone(&storage))));
        Hub { storage, outside: OutsideEngines::default(), games: Arc::default(), shelf }
    }

    /// The same, whose pages may choose these engines. The host's workers must have them too.
    #[must_use]
    pub fn with_outside(self, outside: OutsideEngines) -> Hub {
        Hub { outside, ..self }
    }

    /// The outside engines that its pages may choose.
    pub fn outside(&self) -> &OutsideEngines {
        &self.outside
    }

    /// Leaves every game, as at the end of the program, and gives the SGF of those that cannot be saved.
    pub fn shut_down(&self, now: Duration) -> Vec<String> {
        let leave = |game: &OpenGame| {
            let mut flow = game.flow();
            flow.leave(now);
            Vec::from_iter(flow.unsaved_games().map(str::to_owned))
        };
        self.games().iter().flat_map(leave).collect()
    }

    /// Writes every open study whole, as at the end of the program, and gives the SGF of those that
    /// cannot be saved.
    pub fn shut_down_studies(&self) -> Vec<String> {
        self.shelf().shut_down()
    }

    pub(super) fn shelf(&self) -> MutexGuard<'_, Shelf> {
        self.shelf.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn storage(&self) -> &Arc<dyn Storage> {
        &self.storage
    }

    fn games(&self) -> MutexGuard<'_, Vec<OpenGame>> {
        self.games.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn begin(&self, table: Table, weights: Option<&Weights>) -> OpenGame {
        open(&mut self.games(), GameFlow::new(table, Arc::clone(&self.storage)), weights)
    }

    /// The bookmark's game if it is open, or else as it was saved, or else as the bookmark has it.
    pub(super) fn resume(
        &self,
        bookmark: &Bookmark,
        weights: Option<&Weights>,
        now: Duration,
    ) -> Result<OpenGame, Refusal> {
        let id = bookmark.game.as_deref().filter(|id| id.len() <= LONGEST_NAME);
        let is_it = |game: &&OpenGame| {
            let flow = game.flow();
            [bookmark.name.as_deref(), id].into_iter().flatten().any(|name| flow.is_named(name))
        };
        let mut games = self.games();
        if let Some(game) = games.iter().find(is_it) {
            return Ok(game.clone());
        }
        let (saved, is_unsaved) = self.saved_game(bookmark, id)?;
        let mut flow = GameFlow::resume(saved, Arc::clone(&self.storage));
        flow.restore(id, bookmark.earlier.into(), bookmark.paused.unwrap_or(false));
        if is_unsaved {
            flow.save(now);
        }
        Ok(open(&mut games, flow, weights))
    }

    /// The later of the saved game and the bookmark's record, and whether it has yet to be saved.
    fn saved_game(
        &self,
        bookmark: &Bookmark,
        id: Option<&str>,
    ) -> Result<(SavedGame, bool), Refusal> {
        let stored = bookmark.name.as_deref().or(id).map(|name| self.read(name));
        let Some(text) = &bookmark.record else {
            let no_game =
                || Refusal::missing(phrase!("missing.bookmark", "there is no game to resume"));
            return Ok((stored.ok_or_else(no_game)??, false));
        };
        let kept = SavedGame::read(text.clone().into_bytes(), "record");
        let kept = kept.map_err(|error| Refusal::new(Cause::Unreadable, error));
        let was_unsaved = bookmark.name.is_none();
        Ok(match (stored.and_then(Result::ok), kept) {
            // The saved game may hold a move whose reply never reached the page.
            (Some(stored), Ok(kept)) if !was_unsaved || continues(&stored.table, &kept.table) => {
                (stored, false)
            }
            (Some(stored), Err(_)) => (stored, false),
            (Some(mut stored), Ok(kept)) if continues(&kept.table, &stored.table) => {
                stored.table = kept.table;
                (stored, true)
            }
            (_, kept) => (kept?, was_unsaved),
        })
    }

    pub(super) fn read(&self, name: &str) -> Result<SavedGame, Refusal> {
        let missing =
            || phrase!("missing.saved-game", "there is no saved game {name}", name = quoted(name));
        self.storage.read_game(name)?.ok_or_else(|| Refusal::missing(missing()))
    }

    /// Deletes a saved game. A page that is playing it gets a fresh one.
    pub(super) fn delete(&self, name: &str, now: Duration) -> Result<(), Refusal> {
        let games = self.games();
        let mut playing = games.iter().map(OpenGame::flow).find(|flow| flow.is_saved_as(name));
        self.storage.delete_game(name)?;
        playing.iter_mut().for_each(|flow| flow.abandon(now));
        Ok(())
    }

    /// Ends the rating of any open game at this position, and tells whether there was one.
    pub(super) fn note_analysis(&self, position: &Position, now: Duration) -> bool {
        self.games().iter().filter(|game| game.flow().note_analysis(position, now)).count() > 0
    }

    /// Suspends the games that no page has joined, and closes them once they are saved.
    pub(super) fn tidy(&self, now: Duration) {
        self.games().retain(|game| {
            game.pages() > 0 || {
                let mut flow = game.flow();
                flow.suspend(now);
                flow.trouble().is_some()
            }
        });
    }

    /// When it is time to try again to save a game that no page has joined.
    pub(super) fn alarm(&self) -> Option<Duration> {
        self.games()
            .iter()
            .filter(|game| game.pages() == 0)
            .filter_map(|it| it.flow().alarm())
            .min()
    }
}

fn open(games: &mut Vec<OpenGame>, mut flow: GameFlow, weights: Option<&Weights>) -> OpenGame {
    if let Some(weights) = weights {
        flow.set_weights(weights.clone());
    }
    let game = OpenGame(Arc::new(Mutex::new(flow)));
    games.push(game.clone());
    game
}

/// Whether a game has all the steps of another, and perhaps more.
fn continues(later: &Table, earlier: &Table) -> bool {
    later.steps().take(earlier.steps().len()).eq(earlier.steps())
}
