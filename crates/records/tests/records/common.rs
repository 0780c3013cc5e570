//! What the tests of this crate share.

use std::ops::Range;

use narabe_records::{ReadOptions, Record, read};
use narabe_rules::{Move, Point, Variant};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

pub(crate) fn open(file: impl AsRef<[u8]>) -> Record {
    read(file.as_ref(), &ReadOptions::default()).unwrap().into_first().unwrap()
}

/// The message for a file whose first game does not open.
pub(crate) fn refusal(file: impl AsRef<[u8]>) -> String {
    let games = read(file.as_ref(), &ReadOptions::default());
    games.and_then(|games| games.into_first()).unwrap_err().to_string()
}

/// Each game's main line, or its error.
pub(crate) fn lines(file: impl AsRef<[u8]>) -> Vec<String> {
    let games = read(file.as_ref(), &ReadOptions::default()).unwrap().games;
    games.iter().map(|game| game.as_ref().map_or_else(ToString::to_string, line)).collect()
}

pub(crate) fn line(record: &Record) -> String {
    let moves: Vec<String> = record.moves_to(record.end()).iter().map(Move::to_string).collect();
    moves.join(" ")
}

pub(crate) fn at(name: &str) -> Point {
    name.parse().unwrap()
}

/// Seeded, with this many cases unless `PROPTEST_CASES` says otherwise.
pub(crate) fn config(cases: u32) -> ProptestConfig {
    let usual = ProptestConfig::default();
    let cases = if std::env::var_os("PROPTEST_CASES").is_some() { usual.cases } else { cases };
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..usual }
}

/// Moves on different points of 15×15.
pub(crate) fn game_moves(length: Range<usize>) -> impl Strategy<Value = Vec<Move>> {
    proptest::collection::vec(any::<Index>(), length).prop_map(|picks| {
        let mut free = Vec::from_iter(Variant::GOMOKU.size().points());
        picks.iter().map(|pick| free.swap_remove(pick.index(free.len())).into()).collect()
    })
}
