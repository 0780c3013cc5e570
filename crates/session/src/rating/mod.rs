//! The person's rating at each game, and the level that gives them an even game.
//!
//! Only results are stored. Every rating is worked out from them, against the measured ladder.

mod estimate;
mod ladder;
mod results;

use narabe_players::Player;
use narabe_rules::Variant;
use narabe_study::puzzles::lines::Kind;

use crate::puzzles::journal;
use crate::{Storage, StorageError};
use estimate::Estimate;
pub use ladder::{Ladder, Start};
pub use results::{GameScore, RatedGame};

/// The even level is never more than this many above the highest that the person has scored against.
const LONGEST_CLIMB: u8 = 2;

/// The results of rated games, the oldest first.
#[derive(Clone, Debug, Default)]
pub struct Ratings {
    games: Vec<RatedGame>,
    /// Why some results could not be read.
    pub damage: Vec<StorageError>,
}

/// A person's rating at one game.
#[derive(Clone, Debug)]
pub struct Rating {
    /// The game, and its levels.
    pub ladder: &'static Ladder,
    /// Each result, with the rating after it.
    pub history: Vec<(RatedGame, i32)>,
    estimate: Estimate,
}

impl Ratings {
    /// The results in a storage, as they are now.
    pub fn read(storage: &dyn Storage) -> Ratings {
        let mut ratings = Ratings::default();
        for game in journal::entries(storage, Kind::RATINGS, RatedGame::read, &mut ratings.damage) {
            ratings.add(game);
        }
        ratings
    }

    /// Takes a result in, by its time: a restored backup can add old ones after new.
    pub fn add(&mut self, game: RatedGame) {
        self.games.insert(self.games.partition_point(|it| it.time <= game.time), game);
    }

    /// The rating at the game that this is a variant of.
    pub fn at(&self, variant: Variant) -> Rating {
        self.on(Ladder::of(variant))
    }

    /// The rating at each game that has a result.
    pub fn all(&self) -> Vec<Rating> {
        let all = Ladder::ALL.iter().map(|ladder| self.on(ladder));
        all.filter(|rating| !rating.history.is_empty()).collect()
    }

    fn on(&self, ladder: &'static Ladder) -> Rating {
        let mut rating = Rating::new(ladder);
        // Two running copies can each finish one game. Its first result stands.
        let mut counted = std::collections::HashSet::new();
        for game in self.games.iter().filter(|it| it.ladder == ladder) {
            if counted.insert(game.id.clone()) {
                rating.add(game.clone());
            }
        }
        rating
    }
}

impl Rating {
    /// Before the first game.
    pub fn new(ladder: &'static Ladder) -> Rating {
        Rating { ladder, history: Vec::new(), estimate: Estimate::default() }
    }

    /// Takes in the next result.
    pub fn add(&mut self, game: RatedGame) {
        self.estimate.add(self.ladder.strength(game.level, game.start), game.score.points());
        self.history.push((game, self.estimate.median().round() as i32));
    }

    /// The rating, once there is a result.
    pub fn value(&self) -> Option<i32> {
        Some(self.history.last()?.1)
    }

    /// How far off it may be: two times in three, by less than this.
    pub fn deviation(&self) -> i32 {
        self.estimate.deviation().round() as i32
    }

    /// The level whose strength is nearest to the person's. A newcomer gets the lowest.
    pub fn even_opponent(&self, start: Start) -> Player {
        let scored = self.history.iter().filter(|it| it.0.score != GameScore::Loss);
        let highest = scored.map(|it| it.0.level + LONGEST_CLIMB).max().unwrap_or(1);
        let rating = self.estimate.median();
        let distance = |level: &u8| (self.ladder.strength(*level, start) - rating).abs() as u32;
        let levels = self.ladder.levels().filter(|&level| level <= highest);
        Ladder::player(levels.min_by_key(distance).unwrap_or(1))
    }
}
