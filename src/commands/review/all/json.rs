//! A summary as JSON.

use narabe_rules::{Move, Phrased, Side};
use narabe_study::review::{Fault, Figures, SummedGame};
use serde::Serialize;

use super::{Report, Skipped, Source};
use crate::commands::review::json::{rounded, to_a_tenth};
use crate::json::OpeningJson;

#[derive(Serialize)]
pub(super) struct SummaryJson<'a> {
    player: Option<&'a str>,
    #[serde(flatten)]
    total: FiguresJson,
    black: FiguresJson,
    white: FiguresJson,
    players: Vec<PlayerJson<'a>>,
    openings: Vec<OpeningRowJson>,
    faults: Vec<ThemeJson>,
    repeated: Vec<Vec<FaultJson>>,
    reviews: Vec<GameJson<'a>>,
    skipped: &'a [Skipped],
    unreviewed: usize,
}

#[derive(Serialize)]
struct FiguresJson {
    games: usize,
    wins: usize,
    losses: usize,
    draws: usize,
    accuracy: Option<f64>,
    inaccuracy: usize,
    mistake: usize,
    blunder: usize,
}

#[derive(Serialize)]
struct PlayerJson<'a> {
    name: &'a str,
    #[serde(flatten)]
    figures: FiguresJson,
}

#[derive(Serialize)]
struct OpeningRowJson {
    #[serde(flatten)]
    opening: OpeningJson,
    side: &'static str,
    #[serde(flatten)]
    figures: FiguresJson,
}

#[derive(Serialize)]
struct ThemeJson {
    kind: &'static str,
    text: String,
    count: usize,
    games: usize,
    moves: Vec<FaultJson>,
}

#[derive(Serialize)]
struct FaultJson {
    /// Which of `reviews`, from 1.
    game: usize,
    number: usize,
    r#move: Option<Move>,
    lost: f64,
}

#[derive(Serialize)]
struct GameJson<'a> {
    file: String,
    game_number: usize,
    black: SideJson<'a>,
    white: SideJson<'a>,
    result: Option<&'static str>,
    opening: Option<OpeningJson>,
    turning_point: Option<usize>,
}

#[derive(Serialize)]
struct SideJson<'a> {
    name: Option<&'a str>,
    accuracy: Option<f64>,
}

pub(super) fn of(report: &Report) -> SummaryJson<'_> {
    let summary = &report.summary;
    let player = |(name, figures)| PlayerJson { name, figures: of_figures(figures) };
    let openings = summary.openings().into_iter().map(|(opening, side, figures)| OpeningRowJson {
        opening: opening.into(),
        side: side.name(),
        figures: of_figures(figures),
    });
    let faults = summary.themes().into_iter().map(|(theme, faults)| ThemeJson {
        kind: theme.name(),
        text: theme.phrase().to_string(),
        count: faults.len(),
        games: Fault::games(&faults),
        moves: of_faults(&faults),
    });
    SummaryJson {
        player: report.player.as_deref(),
        total: FiguresJson { games: summary.games.len(), ..of_figures(summary.total) },
        black: of_figures(summary.by_side[Side::Black]),
        white: of_figures(summary.by_side[Side::White]),
        players: summary.players().into_iter().map(player).collect(),
        openings: openings.collect(),
        faults: faults.collect(),
        repeated: summary.repeated().into_iter().map(of_faults).collect(),
        reviews: summary.games.iter().zip(&report.sources).map(of_game).collect(),
        skipped: &report.skipped,
        unreviewed: report.unreviewed,
    }
}

fn of_figures(figures: Figures) -> FiguresJson {
    FiguresJson {
        games: figures.games,
        wins: figures.wins,
        losses: figures.losses,
        draws: figures.draws,
        accuracy: figures.accuracy().map(to_a_tenth),
        inaccuracy: figures.inaccuracies,
        mistake: figures.mistakes,
        blunder: figures.blunders,
    }
}

fn of_faults(faults: &[Fault]) -> Vec<FaultJson> {
    let of_fault = |&Fault { game, number, played, lost }| FaultJson {
        game: game + 1,
        number,
        r#move: played,
        lost: rounded(lost),
    };
    faults.iter().map(of_fault).collect()
}

fn of_game<'a>((game, source): (&'a SummedGame, &Source)) -> GameJson<'a> {
    let [black, white] = [0, 1].map(|side| SideJson {
        name: game.card.players[side].as_deref(),
        accuracy: game.accuracy[side].map(to_a_tenth),
    });
    GameJson {
        file: source.file.display().to_string(),
        game_number: source.number,
        black,
        white,
        result: game.card.result().map(|result| result.winner().map_or("draw", Side::name)),
        opening: game.card.opening().map(Into::into),
        turning_point: game.turning_point,
    }
}
