//! The ratings in `narabe stats`, each with its graph.

use std::io::{self, Write};

use narabe_players::Opponent;
use narabe_session::{RatedGame, Rating, Start};
use serde::Serialize;

use crate::narration::described;
use crate::text::counted;

/// The latest games that the graph shows, and the most rows that it takes.
const MOST_COLUMNS: usize = 66;
const MOST_ROWS: i32 = 10;

#[derive(Serialize)]
pub(super) struct RatingJson {
    game: &'static str,
    rating: Option<i32>,
    deviation: i32,
    games: usize,
    /// The engine's level that `--level auto` would choose, by the person's colour.
    auto_level: AutoLevelJson,
    history: Vec<ResultJson>,
}

#[derive(Serialize)]
struct AutoLevelJson {
    black: u8,
    white: u8,
}

#[derive(Serialize)]
struct ResultJson {
    /// In seconds since 1970.
    time: u64,
    level: u8,
    start: &'static str,
    result: &'static str,
    rating: i32,
}

impl RatingJson {
    pub(super) fn of(rating: &Rating) -> RatingJson {
        let result = |(game, rating): &(RatedGame, i32)| ResultJson {
            time: game.time.as_secs(),
            level: game.level,
            start: game.start.name(),
            result: game.score.name(),
            rating: *rating,
        };
        RatingJson {
            game: rating.ladder.game,
            rating: rating.value(),
            deviation: rating.deviation(),
            games: rating.history.len(),
            auto_level: AutoLevelJson {
                black: rating.even_opponent(Start::First).level(),
                white: rating.even_opponent(Start::Second).level(),
            },
            history: rating.history.iter().map(result).collect(),
        }
    }
}

pub(super) fn write_text(out: &mut impl Write, rating: &Rating) -> io::Result<()> {
    let Some(value) = rating.value() else { return Ok(()) };
    let games = counted(rating.history.len(), "rated game");
    let (game, deviation) = (rating.ladder.game, rating.deviation());
    writeln!(out, "\nYour {game} rating is {value}, give or take {deviation}, after {games}.")?;
    for (colour, start) in [("black", Start::First), ("white", Start::Second)] {
        let even = described(Opponent::Computer(rating.even_opponent(start)));
        writeln!(out, "An even game as {colour}: {even}")?;
    }
    write_graph(out, &rating.history[rating.history.len().saturating_sub(MOST_COLUMNS)..])
}

/// A letter for each game's result, at the height of the rating after it.
fn write_graph(out: &mut impl Write, games: &[(RatedGame, i32)]) -> io::Result<()> {
    let ratings = || games.iter().map(|it| it.1);
    let (low, high) = (ratings().min().unwrap_or(0), ratings().max().unwrap_or(0));
    let fits = |step: &i32| (high - low) / step + 2 <= MOST_ROWS;
    let step = [25, 50, 100, 200].into_iter().find(fits).unwrap_or(400);
    let row_of = |rating: i32| (rating + step / 2) / step;
    let width = (MOST_COLUMNS / games.len().max(1)).min(3);
    for row in (row_of(low)..=row_of(high)).rev() {
        let cell = |(game, rating): &(RatedGame, i32)| {
            let letter = if row_of(*rating) == row { &game.score.name()[..1] } else { "" };
            format!("{:>width$}", letter.to_uppercase())
        };
        let cells = String::from_iter(games.iter().map(cell));
        writeln!(out, "{:>6} |{}", row * step, cells.trim_end())?;
    }
    writeln!(out, "{:>6} +{}", "", "-".repeat(width * games.len()))?;
    writeln!(out, "{:>6}  the rating after each win (W), draw (D) and loss (L)", "")
}
