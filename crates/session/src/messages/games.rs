//! The saved games, which a page knows by name and never by path.

use narabe_players::Opponent;
use narabe_rules::Side;
use serde::Serialize;

use super::named::Named;
use super::outcome::{Outcome, Tally};
use super::phrase::PhraseView;
use super::place::{Board, Variant};
use super::rating::{self, RatingView};
use super::refusal::Refusal;
use crate::{GameQuery, ListedGame, Matchup, Ratings, Seat, Storage};

const PAGE: usize = 24;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Games {
    /// One page of them, the newest first.
    games: Vec<PastGame>,
    total: usize,
    tallies: Vec<Standing>,
    ratings: Vec<RatingView>,
    /// Why some results of rated games could not be read.
    rating_damage: Vec<PhraseView>,
    /// How many files could not be read.
    damaged: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PastGame {
    name: String,
    /// In milliseconds since 1970.
    modified: u64,
    board: Board,
    host: Named<Opponent>,
    guest: Named<Opponent>,
    host_side: Named<Side>,
    result: Option<Outcome>,
    /// All that were played, those before an edit too.
    moves: usize,
    changed_weights: bool,
}

/// The person's results at one game against one opponent.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Standing {
    game: &'static str,
    variant: Variant,
    opponent: Named<Opponent>,
    changed_weights: bool,
    tally: Tally,
}

pub(super) fn list(storage: &dyn Storage, skip: usize) -> Result<Games, Refusal> {
    let list = storage.list_games(GameQuery { stage: None, skip, take: PAGE })?;
    // A game that has just been changed or removed is left for the next list.
    let past = |ListedGame { name, modified }: ListedGame| {
        let table = storage.read_game(&name).ok()??.table;
        Some(PastGame {
            name,
            modified: modified.as_millis() as u64,
            board: Board::of(table.game()),
            host: Named(table.setup().host),
            guest: Named(table.setup().guest),
            host_side: Named(table.side_of(Seat::Host)),
            result: table.result().map(Outcome::from),
            moves: table.moves().len(),
            changed_weights: Seat::BOTH.into_iter().any(|seat| table.has_changed_weights(seat)),
        })
    };
    let standing = |(matchup, tally): (Matchup, narabe_players::Tally)| Standing {
        game: matchup.variant.name(),
        variant: matchup.variant.into(),
        opponent: Named(matchup.opponent),
        changed_weights: matchup.changed_weights,
        tally: tally.into(),
    };
    let ratings = Ratings::read(storage);
    Ok(Games {
        games: list.games.into_iter().filter_map(past).collect(),
        total: list.total,
        tallies: list.tallies.into_iter().map(standing).collect(),
        ratings: rating::views(&ratings),
        rating_damage: PhraseView::all(&ratings.damage),
        damaged: list.damaged.len(),
    })
}
