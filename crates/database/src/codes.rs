//! Moves, results, dates and variants as the tables hold them.

use narabe_rules::{Move, Point, PositionHashes, Side, Variant};
use narabe_session::database::{Results, Winner};
use rusqlite::{Connection, OptionalExtension};
use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// A move in its position's canonical orientation, or the end of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct MoveCode(pub(crate) u16);

impl MoveCode {
    const PASS: MoveCode = MoveCode(32 * 32);
    /// It sorts after every move.
    pub(crate) const END: MoveCode = MoveCode(32 * 32 + 1);

    pub(crate) fn of(hashes: &PositionHashes, play: Move) -> MoveCode {
        let point = play.point().map(|point| hashes.canonical_point(point));
        point.map_or(MoveCode::PASS, |it| MoveCode((32 * it.column() + it.row()) as u16))
    }
}

/// The codes of all moves in one position.
pub(crate) fn codes_of(
    hashes: &PositionHashes,
    points: impl Iterator<Item = Point>,
) -> impl Iterator<Item = (MoveCode, Move)> {
    points.map(Move::Place).chain([Move::Pass]).map(|play| (MoveCode::of(hashes, play), play))
}

/// How a game ended: 0 if that is not known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct WinnerCode(pub(crate) u8);

impl WinnerCode {
    pub(crate) fn of(result: Option<narabe_records::GameResult>) -> WinnerCode {
        WinnerCode(match result.map(narabe_records::GameResult::winner) {
            None => 0,
            Some(Some(Side::Black)) => 1,
            Some(Some(Side::White)) => 2,
            Some(None) => 3,
        })
    }

    pub(crate) fn winner(self) -> Option<Winner> {
        [Winner::Black, Winner::White, Winner::Draw]
            .get(usize::from(self.0).checked_sub(1)?)
            .copied()
    }

    /// So many games that ended this way.
    pub(crate) fn results(self, games: u64) -> Results {
        let won = |winner| if self.winner() == Some(winner) { games } else { 0 };
        Results {
            games,
            black: won(Winner::Black),
            white: won(Winner::White),
            draws: won(Winner::Draw),
        }
    }
}

/// A date as `20190305`. Whatever part is not known is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Day(pub(crate) u32);

impl Day {
    /// Reads `2019-03-05`, `2019.??.??`, `20190305`, `5.3.2019`, `2019年3月5日` or `March 2019`.
    pub(crate) fn read(text: &str) -> Day {
        let runs = text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
        let runs = Vec::from_iter(runs.take(8));
        let is_year = |run: &&str| {
            matches!(run.len(), 4 | 6 | 8 | 12 | 14) && ("1500".."3000").contains(&&run[..4])
        };
        let Some(at) = runs.iter().position(is_year) else { return Day(0) };
        let number = |text: Option<&str>| text.and_then(|it| it.parse::<u32>().ok()).unwrap_or(0);
        let run = |at: usize| number(runs.get(at).copied());
        let (month, day) = match at {
            _ if runs[at].len() > 4 => (number(runs[at].get(4..6)), number(runs[at].get(6..8))),
            0 => (run(1), run(2)),
            2 if run(1) > 12 => (run(0), run(1)),
            2 => (run(1), run(0)),
            _ => (0, 0),
        };
        let month = if month <= 12 { month } else { 0 };
        let day = if month > 0 && day <= 31 { day } else { 0 };
        Day(10_000 * number(Some(&runs[at][..4])) + 100 * month + day)
    }

    pub(crate) fn year(self) -> u16 {
        (self.0 / 10_000) as u16
    }

    /// Itself, and the vaguer dates that it falls in.
    pub(crate) fn vaguer(self) -> [Day; 4] {
        [self.0, self.0 / 100 * 100, self.0 / 10_000 * 10_000, 0].map(Day)
    }

    /// Whether the two could be the same day.
    pub(crate) fn agrees_with(self, other: Day) -> bool {
        self.vaguer().contains(&other) || other.vaguer().contains(&self)
    }
}

fn variant_name(variant: Variant) -> String {
    format!("{} {} {}", variant.rule().name(), variant.size(), variant.connect())
}

/// Reads a variant's name in the table.
pub(crate) fn read_variant(name: &str) -> Result<Variant> {
    let read = || {
        let [rule, size, connect] = Vec::from_iter(name.split(' '))[..] else { return None };
        let rule = rule.parse::<Variant>().ok()?.rule();
        Variant::new(rule, size.parse().ok()?, connect.parse().ok()?).ok()
    };
    read().ok_or_else(|| Error::damaged(format!("{name} is no game")))
}

/// A variant's row, if it has one.
pub(crate) fn find_variant(connection: &Connection, variant: Variant) -> Result<Option<i64>> {
    let mut find = connection.prepare_cached("SELECT id FROM variants WHERE name = ?")?;
    Ok(find.query_one([variant_name(variant)], |row| row.get(0)).optional()?)
}

/// A variant's row, which is added if need be.
pub(crate) fn variant_id(connection: &Connection, variant: Variant) -> Result<i64> {
    if let Some(id) = find_variant(connection, variant)? {
        return Ok(id);
    }
    connection.execute("INSERT INTO variants (name) VALUES (?)", [variant_name(variant)])?;
    Ok(connection.last_insert_rowid())
}

/// Spreads a number over all 64 bits, one to one. It is the finaliser of MurmurHash3.
pub(crate) fn scatter(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 33).wrapping_mul(0xff51_afd7_ed55_8ccd);
    bits = (bits ^ bits >> 33).wrapping_mul(0xc4ce_b9fe_1a85_ec53);
    bits ^ bits >> 33
}
