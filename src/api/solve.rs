//! Proofs.

use narabe_engine::Stopwatch;
use narabe_engine::solve::ProofLimits;

use crate::{By, Error, Game, Limit, Solution};

const MEMORY: usize = 256 << 20;

/// Proves what the game holds for the side to move. It never guesses: at the limit, it says so.
///
/// Fours and threats are refused unless five in a row win. They take up to 256 MB.
///
/// ```
/// use narabe::{By, Game, Limit, Variant, Verdict, solve};
///
/// let game = Game::new(Variant::TIC_TAC_TOE);
/// assert_eq!(solve(&game, By::Exact, Limit::Nodes(100_000))?.verdict, Verdict::Draw);
/// # Ok::<(), narabe::Error>(())
/// ```
pub fn solve(game: &Game, by: By, limit: Limit) -> Result<Solution, Error> {
    let limits = match limit {
        Limit::Time(time) => ProofLimits::time(time),
        Limit::Nodes(nodes) => ProofLimits::nodes(nodes),
    };
    narabe_study::solve(&game.0, by, MEMORY, limits, &Stopwatch::start()).map_err(Error::new)
}
