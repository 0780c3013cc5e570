//! Forced wins at five in a row.

mod line;
mod proof_numbers;
mod solver;
mod vcf;
mod vct;
mod zone;

pub use solver::{NotFive, Proof, ProofMethod, ProofStatus, Solver};
#[cfg(feature = "training")]
pub(crate) use vcf::has_narrow_vcf;

use crate::board::{Board, Cell, ThreatStatus};

/// The length of a win: the attacker's moves, with the one that makes five.
type WinLength = u16;
/// As a limit on [`WinLength`], none at all.
const ANY_LENGTH: WinLength = WinLength::MAX;

/// A forced win for the side to move.
#[derive(Clone, Copy, Debug, Default)]
struct ForcedWin {
    first: Cell,
    /// No defence lasts longer.
    moves: WinLength,
}

/// Which of the attacker's moves a search tries. The defender's are always tried in full.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Breadth {
    /// Those that build on each other. This finds most wins at little cost.
    Narrow,
    /// All, so that finding no win proves that there is none.
    Full,
}

/// What is left of a limit after one of the attacker's moves.
fn one_less(limit: WinLength) -> WinLength {
    if limit == ANY_LENGTH { limit } else { limit - 1 }
}

/// The cell on which the side to move makes five, if there is one.
fn five_cell(board: &Board) -> Option<Cell> {
    let side = board.to_move();
    board.sums(side).has_five().then(|| zone::five_cells(board, side).next())?
}

/// If the side to move has no five and faces one, its legal blocks. There may be none.
fn blocks(board: &Board) -> Option<impl Iterator<Item = Cell> + use<>> {
    board.sums(board.to_move().opponent()).has_five().then(|| {
        let cells = match board.threat_status() {
            ThreatStatus::MustBlock(first, second) => [Some(first), second],
            _ => [None, None],
        };
        cells.into_iter().flatten()
    })
}

/// Plays a stone, or passes for `None`, looks, and takes it back.
#[inline]
fn after<T>(
    board: &mut Board,
    cell: impl Into<Option<Cell>>,
    look: impl FnOnce(&mut Board) -> T,
) -> T {
    match cell.into() {
        Some(cell) => board.play(cell),
        None => board.pass(),
    }
    let seen = look(board);
    board.undo();
    seen
}
