//! The saved games, which a page knows by name and never by path.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

use narabe_rules::{Side, quoted};
use serde::Serialize;

use super::named::Named;
use super::place::{Board, Variant};
use super::refusal::Refusal;
use super::table_view::{Outcome, Tally};
use crate::{SavedGame, Seat, Store};
use narabe_players::Opponent;

const PAGE: usize = 24;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Games {
    /// One page of them, the newest first.
    games: Vec<PastGame>,
    total: usize,
    tallies: Vec<Standing>,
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
}

/// The person's results at one game against one opponent.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Standing {
    game: &'static str,
    variant: Variant,
    opponent: Named<Opponent>,
    tally: Tally,
}

pub(super) fn list(store: &Store, skip: usize) -> Result<Games, Refusal> {
    let listing = store.list()?;
    let past = |game: &SavedGame| {
        let (table, age) = (&game.table, game.modified.duration_since(SystemTime::UNIX_EPOCH));
        Some(PastGame {
            name: name_of(&game.path)?,
            modified: age.unwrap_or_default().as_millis() as u64,
            board: Board::of(table.game()),
            host: Named(table.setup().host),
            guest: Named(table.setup().guest),
            host_side: Named(table.side_of(Seat::Host)),
            result: table.result().map(Outcome::from),
        })
    };
    let standing =
        |((variant, opponent), tally): ((narabe_rules::Variant, _), narabe_players::Tally)| {
            let (game, variant) = (variant.name(), variant.into());
            Standing { game, variant, opponent: Named(opponent), tally: tally.into() }
        };
    Ok(Games {
        games: listing.games.iter().skip(skip).take(PAGE).filter_map(past).collect(),
        total: listing.games.len(),
        tallies: listing.tallies().into_iter().map(standing).collect(),
        damaged: listing.damaged.len(),
    })
}

pub(super) fn name_of(path: &Path) -> Option<String> {
    Some(path.file_stem()?.to_string_lossy().into_owned())
}

/// The name is only compared with those in the folder, so no name can lead out of it.
pub(super) fn open(store: &Store, name: &str) -> Result<SavedGame, Refusal> {
    let paths = fs::read_dir(store.folder()?).into_iter().flatten().flatten().map(|it| it.path());
    let mut games =
        paths.filter(|it| it.extension().is_some_and(|it| it.eq_ignore_ascii_case("sgf")));
    let path = games.find(|path| name_of(path).as_deref() == Some(name));
    Ok(store
        .open(&path.ok_or_else(|| Refusal::missing(&format!("saved game {}", quoted(name))))?)?)
}
