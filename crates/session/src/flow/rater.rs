//! Storing the results of a flow's rated games, and saying what each does to the rating.

use std::sync::Arc;
use std::time::Duration;

use narabe_players::ThinkLimits;
use narabe_rules::{Phrase, phrase};
use narabe_study::puzzles::lines::Kind;

use crate::puzzles::journal;
use crate::rating::{RatedGame, Rating, Ratings};
use crate::storage::{Storage, StorageError};
use crate::table::{Aid, Table};

pub(super) struct Rater {
    storage: Arc<dyn Storage>,
    /// At the table's game, as it was when that began or ended. Only a game that counts has it.
    rating: Option<Rating>,
    /// The results that the storage has refused so far, and why.
    pending: Vec<RatedGame>,
    trouble: Option<StorageError>,
    /// Why some stored results could not be read, when they last were.
    damage: Option<StorageError>,
}

impl Rater {
    pub(super) fn new(storage: Arc<dyn Storage>) -> Rater {
        Rater { storage, rating: None, pending: Vec::new(), trouble: None, damage: None }
    }

    fn read(&mut self, table: &Table) -> Rating {
        let mut ratings = Ratings::read(&*self.storage);
        self.damage = ratings.damage.pop();
        self.pending.iter().for_each(|game| ratings.add(game.clone()));
        ratings.at(table.game().variant())
    }

    /// Gives a new game its even opponent if it wants one, and enters it under its name.
    pub(super) fn begin(&mut self, table: &mut Table, id: &str) {
        if table.setup().is_even {
            table.seat_guest(self.read(table).even_opponent(table.setup().start_of_person()));
        }
        table.enter_for_rating(id);
        self.take_up(table);
    }

    /// Reads the rating that a game starts from.
    pub(super) fn take_up(&mut self, table: &Table) {
        self.rating = table.rated_as().map(|_| self.read(table));
    }

    /// Counts a game that has just ended, unless it has been counted before.
    pub(super) fn count(&mut self, table: &Table) {
        let Some(game) = table.rated_result(self.storage.now()) else { return };
        let mut rating = self.read(table);
        if rating.history.iter().all(|it| it.0.id != game.id) {
            rating.add(game.clone());
            self.pending.push(game);
        }
        self.rating = Some(rating);
    }

    /// Tries to store the results that are not stored yet.
    pub(super) fn flush(&mut self) {
        if !self.pending.is_empty() {
            let lines = Vec::from_iter(self.pending.iter().map(ToString::to_string));
            self.trouble = journal::add(&*self.storage, Kind::RATINGS, &lines).err();
            self.pending.retain(|_| self.trouble.is_some());
        }
    }

    /// A sentence on what the game does to the rating, if one person plays the computer.
    pub(super) fn note(&self, table: &Table) -> Option<Phrase> {
        table.setup().solo_seat()?;
        let history = self.rating.as_ref().map_or(&[][..], |rating| &rating.history);
        let counted = history.iter().rposition(|it| Some(it.0.id.as_str()) == table.rated_as());
        let is_result = |at: usize| {
            let game = &history[at].0;
            table.rated_result(game.time).as_ref() == Some(game)
        };
        Some(match (counted, table.rated_level(), &self.trouble) {
            (Some(_), _, Some(cause)) => {
                phrase!("rating.unsaved", "The result is not stored yet: {cause}", cause)
            }
            (Some(at), ..) if !is_result(at) => {
                phrase!("rating.counted", "The game's first result is rated, and stands.")
            }
            (Some(0), ..) => {
                phrase!("rating.first", "Your first rating is {rating}.", rating = history[0].1)
            }
            (Some(at), ..) => {
                let (before, after) = (history[at - 1].1, history[at].1);
                let change = format!("{:+}", after - before);
                phrase!(
                    "rating.change",
                    "Your rating: {before} → {after} ({change}).",
                    before,
                    after,
                    change
                )
            }
            (None, Err(cause), _) => phrase!("rating.unrated", "Not rated: {cause}.", cause),
            (None, Ok(_), _) if table.result().is_some() => return None,
            (None, Ok(_), _) => match (history.last(), &self.damage) {
                (Some(&(_, rating)), _) => {
                    phrase!("rating.rated", "A rated game. Your rating is {rating}.", rating)
                }
                (None, Some(cause)) => {
                    phrase!("rating.unread", "Your rating cannot be read: {cause}", cause)
                }
                (None, None) => phrase!("rating.none-yet", "A rated game. You have no rating yet."),
            },
        })
    }
}

/// Notes limits under which the engine would play below its level.
pub(super) fn note_limits(table: &mut Table, limits: &ThinkLimits) {
    let Ok(level) = table.rated_level() else { return };
    let needed = Duration::from_millis(if level < 8 { 50 } else { 500 });
    let is_short = limits.time.is_some_and(|time| time < needed);
    if is_short || limits.nodes.is_some() || limits.depth.is_some() {
        table.note_aid(Aid::Limits);
    }
}
