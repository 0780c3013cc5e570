//! What `narabe.match` and `narabe.run_engine` call. Each player is an `Opponent` or a
//! `FunctionPlayer`.

use narabe::{Match, MatchGame};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

use crate::errors::{SetupError, raise};
use crate::game::Game;
use crate::interrupt::Interrupt;
use crate::limit::limit;
use crate::player::Chooser;
use crate::points::result_name;

/// Black's player, White's, the result, the moves and the forfeit.
type PlayedGame = (String, String, &'static str, Game, Option<String>);

/// The players' names, the first one's wins, losses and draws, and the games.
type PlayedMatch = ((String, String), u64, u64, u64, Vec<PlayedGame>);

/// `openings` is "balanced", or one opening a line.
#[pyfunction]
pub(crate) fn play_match(
    players: (Bound<'_, PyAny>, Bound<'_, PyAny>),
    start: &Game,
    games: i64,
    openings: Option<&str>,
    time: Option<f64>,
    nodes: Option<i64>,
    seed: u64,
) -> PyResult<PlayedMatch> {
    let py = players.0.py();
    let negative = |_| raise::<SetupError>("games cannot be negative");
    let mut plan = Match::new(start.game.variant()).games(games.try_into().map_err(negative)?);
    if let Some(limit) = limit(time, nodes)? {
        plan = plan.limit(limit);
    }
    let plan = match openings {
        None => plan,
        Some("balanced") => plan.balanced_openings(),
        Some(lines) => plan.openings(lines).map_err(raise::<SetupError>)?,
    };
    let (first, second) = (Chooser::of(players.0)?, Chooser::of(players.1)?);
    let result = Interrupt::detach(py, |stop| {
        plan.seed(seed).play_until(&mut first.until(stop), &mut second.until(stop), stop)
    })?;
    let result = result.map_err(raise::<SetupError>)?;
    let games = result.games.into_iter().map(
        |MatchGame { black, white, winner, game, forfeit, .. }| {
            (black, white, result_name(winner), game.into(), forfeit)
        },
    );
    Ok((result.players.into(), result.wins, result.losses, result.draws, games.collect()))
}

#[pyfunction]
pub(crate) fn serve_protocol(player: Bound<'_, PyAny>) -> PyResult<()> {
    let py = player.py();
    let player = Chooser::of(player)?;
    let served = Interrupt::detach(py, |stop| narabe::run_engine_until(player.until(stop), stop))?;
    served.map_err(raise::<PyOSError>)
}
