//! Minimax: try every move, every reply and so on, and assume that both sides choose their best.
//!
//! It knows nothing but who has won. A finished game is worth `cells + 1 - stones` to its winner
//! and the negative of that to the loser, so it wins as soon and loses as late as it can. A draw
//! is worth 0, and so is a game that is still going when it has looked as far as its IQ allows.

mod frame;
mod moves;
mod report;
mod search;
mod trace;

use narabe_rules::{Game, MoveError, Point, Position, Variant};

pub use frame::{Bound, Child, Frame, Jumps, Ply, Progress, Valued};
pub use report::{Branch, Report};
pub use search::{Ending, Pruning};
use search::{Observer, Options, Search};
pub use trace::{Sketched, Trace, TraceError};

use crate::{Level, Stopped, is_over};

/// Up to this many cells, every move is tried to the full depth, which takes a few milliseconds.
const SMALL_BOARD: usize = 16;

/// Chooses a move by looking `iq` plies ahead.
///
/// Above 16 cells it tries only cells near stones, and looks one ply further at a time until the
/// game is decided or `stop` says so. A high IQ can take long there: give it a time limit.
pub fn think(position: &Position, iq: Level, stop: &dyn Fn() -> bool) -> Report {
    choose(position, iq, Options::PLAYER, stop, &mut ())
}

/// The same move and values by the plain recursion, which visits every position.
///
/// That takes long on any board but 3×3, so there it looks one ply further at a time.
pub fn think_without_pruning(position: &Position, iq: Level, stop: &dyn Fn() -> bool) -> Report {
    choose(position, iq, Options { pruning: Pruning::None, only: &[] }, stop, &mut ())
}

fn choose(
    position: &Position,
    iq: Level,
    options: Options<'_>,
    stop: &dyn Fn() -> bool,
    observer: &mut impl Observer,
) -> Report {
    let ends_when_decided = position.size().area() > SMALL_BOARD;
    look(position, iq.get(), options, ends_when_decided, stop, observer)
}

/// Whether the last of equal moves in reading order is taken, and not the best by the win table.
pub fn ties_go_by_reading_order(variant: Variant) -> bool {
    variant.size() == Variant::TIC_TAC_TOE.size()
}

/// Unfolds one node of the tree: the report on the position that `path` leads to.
///
/// `depth` is the root report's. The new values are for the player to move after `path`, so the
/// best of them is the negative of the value of the branch that led there. A leaf has no branches.
pub fn unfold(
    root: &Position,
    depth: u32,
    path: &[Point],
    stop: &dyn Fn() -> bool,
) -> Result<Report, MoveError> {
    let mut node = root.clone();
    if let Some(&first) = path.first() {
        let mut game = Game::from_position(node).map_err(|_| MoveError::GameOver(first.into()))?;
        path.iter().try_for_each(|&point| game.play(point))?;
        node = game.position().clone();
    }
    let plies_left = depth.min(Level::MAX.get()).saturating_sub(path.len() as u32);
    Ok(look(&node, plies_left, Options::PLAYER, false, stop, &mut ()))
}

fn look(
    position: &Position,
    plies: u32,
    options: Options<'_>,
    ends_when_decided: bool,
    stop: &dyn Fn() -> bool,
    observer: &mut impl Observer,
) -> Report {
    if plies == 0 || is_over(position) {
        return leaf(position);
    }
    let quick_board = match options.pruning {
        Pruning::Full => SMALL_BOARD,
        Pruning::AlphaBeta | Pruning::None => Variant::TIC_TAC_TOE.size().area(),
    };
    let first = if position.size().area() <= quick_board { plies } else { 1 };
    let mut report = leaf(position);
    for depth in first..=plies {
        // The first search always runs to its end, so that there is a move to play.
        let stop = || depth > first && stop();
        match Search::new(position, options, &stop, observer).report(depth) {
            Ok(deeper) => report = deeper,
            Err(Stopped) => return Report { cut_short: true, ..report },
        }
        if ends_when_decided && report.score != 0 {
            break;
        }
    }
    report
}

/// The report on a position from which nothing is tried.
fn leaf(position: &Position) -> Report {
    let game = Game::from_position(position.clone()).ok();
    let prize = (position.size().area() + 1 - position.stone_count()) as i32;
    let score = match game.and_then(|game| game.outcome()?.winner()) {
        Some(winner) if winner == position.to_move() => prize,
        Some(_) => -prize,
        None => 0,
    };
    Report {
        best: None,
        score,
        line: Vec::new(),
        depth: 0,
        cut_short: false,
        nodes: 1,
        moves: Vec::new(),
    }
}
