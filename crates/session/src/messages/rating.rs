//! The person's ratings, and what a new game would be like.

use narabe_players::Opponent;
use narabe_rules::phrase;
use serde::Serialize;

use super::named::Named;
use super::phrase::PhraseView;
use crate::{Rating, Ratings, Setup, Storage};

/// A graph is no wider in pixels.
const LONGEST_HISTORY: usize = 200;

/// The rating at one game.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct RatingView {
    game: &'static str,
    /// Two times in three it is off by less than this.
    deviation: i32,
    games: usize,
    /// The rating after each of the latest games. The last is the present one.
    history: Vec<i32>,
}

pub(super) fn views(ratings: &Ratings) -> Vec<RatingView> {
    let view = |rating: &Rating| {
        let games = rating.history.len();
        let latest = &rating.history[games.saturating_sub(LONGEST_HISTORY)..];
        RatingView {
            game: rating.ladder.game,
            deviation: rating.deviation(),
            games,
            history: latest.iter().map(|it| it.1).collect(),
        }
    };
    ratings.all().iter().map(view).collect()
}

/// What a set-up would bring.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Forecast {
    /// With `auto`, the even opponent.
    guest: Named<Opponent>,
    /// How its level plays.
    about: Option<PhraseView>,
    /// Why a person's game against the computer would not be rated.
    unrated: Option<PhraseView>,
}

pub(super) fn forecast(storage: &dyn Storage, mut setup: Setup) -> Forecast {
    if setup.is_even {
        let rating = Ratings::read(storage).at(setup.start.variant());
        setup.guest = Opponent::Computer(rating.even_opponent(setup.start_of_person()));
    }
    let unrated = setup.solo_seat().and(setup.rated_level().err());
    Forecast {
        guest: Named(setup.guest),
        about: setup.guest.player().map(|player| PhraseView::of(&player.level_about())),
        unrated: unrated
            .map(|cause| PhraseView::of(&phrase!("rating.unrated", "Not rated: {cause}.", cause))),
    }
}
