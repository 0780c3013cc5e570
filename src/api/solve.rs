//! Proofs.

use narabe_engine::solve::ProofLimits;
use narabe_engine::{Stopwatch, Timer};

use crate::{By, Error, Game, Limit, Solution, Variant};

const MEMORY: usize = 256 << 20;
/// Boards of up to this many points are usually solved exactly.
const SMALL_BOARD: usize = 36;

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
    solve_until(game, by, limit, &Stopwatch::start())
}

#[doc(hidden)]
pub fn solve_until(
    game: &Game,
    by: By,
    limit: Limit,
    timer: &dyn Timer,
) -> Result<Solution, Error> {
    let limits = match limit {
        Limit::Time(time) => ProofLimits::time(time),
        Limit::Nodes(nodes) => ProofLimits::nodes(nodes),
    };
    narabe_study::solve(&game.0, by, MEMORY, limits, timer).map_err(Error::new)
}

/// The kind of proof for a user who names none.
#[doc(hidden)]
pub fn usual_proof(variant: Variant) -> By {
    let is_small = variant.connect() != 5 || variant.size().area() <= SMALL_BOARD;
    if is_small { By::Exact } else { By::Threats }
}
