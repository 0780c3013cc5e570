//! The search: iterative deepening over a principal variation search, whose leaves look for wins
//! by continuous fours. It counts in integers alone, so that it goes the same way on every machine.

mod fours;
mod hash;
mod limits;
mod line;
mod node;
mod order;
mod root;
mod tuning;

use narabe_rules::Position;

pub(crate) use hash::HashTable;
pub(crate) use limits::SearchLimits;
use line::Variation;
use order::{History, MoveList};
pub(crate) use tuning::Tuning;

use crate::Score;
use crate::board::{Board, Cell};
use crate::network::{Accumulator, Network};
use crate::tables::TableWeights;

/// How far a search still has to go, in fractions of a ply.
type Depth = i32;
const PLY: Depth = 64;
/// No line goes further from the root.
const LONGEST_LINE: usize = 160;

/// What is kept for each ply of the line being searched.
struct Frame {
    moves: MoveList,
    /// The best line from here, at principal nodes.
    line: Variation,
    estimate: Score,
}

/// One thread's search. All of its memory is set aside when it is made.
pub(crate) struct Searcher<'a> {
    board: Board,
    accumulator: Accumulator<'a>,
    hash: &'a HashTable,
    limits: &'a SearchLimits<'a>,
    tuning: Tuning,
    history: Box<History>,
    frames: Vec<Frame>,
    nodes: u64,
    /// The count of nodes when the limits were last asked, and when they are asked next.
    nodes_told: u64,
    nodes_allowed: u64,
    /// Once this is set, every score that comes back is meaningless.
    stopped: bool,
    /// The depth of the iteration under way, and the furthest ply that was reached.
    root_depth: Depth,
    deepest: usize,
}

impl<'a> Searcher<'a> {
    pub(crate) fn new(
        position: &Position,
        network: &'a Network,
        hash: &'a HashTable,
        limits: &'a SearchLimits<'a>,
        tuning: Tuning,
    ) -> Searcher<'a> {
        let frame = |_| Frame {
            moves: MoveList::with_room(position.size().area()),
            line: Variation::default(),
            estimate: Score::EVEN,
        };
        let board = Board::new(position);
        Searcher {
            accumulator: Accumulator::new(&network.weights, &board, position.size(), LONGEST_LINE),
            board,
            hash,
            limits,
            tuning,
            history: Box::default(),
            frames: (0..=LONGEST_LINE).map(frame).collect(),
            nodes: 0,
            nodes_told: 0,
            nodes_allowed: 0,
            stopped: false,
            root_depth: 0,
            deepest: 0,
        }
    }

    /// Plays `cell`, and gives what `search` finds after it as a score for the side that played.
    #[inline(always)]
    fn after(&mut self, cell: Cell, search: impl FnOnce(&mut Self) -> Score) -> Score {
        self.hash.prefetch(self.board.key_after(cell));
        self.board.play(cell);
        self.nodes += 1;
        if self.nodes >= self.nodes_allowed {
            self.ask_limits();
        }
        let score = -search(self);
        self.board.undo();
        score
    }

    /// The estimate. The network is asked only if the tables' is near enough to the window to matter.
    #[inline]
    fn evaluate(&mut self, alpha: Score, beta: Score, margin: i32) -> Score {
        let rough = self.board.evaluate();
        if rough - margin >= beta || rough + margin <= alpha {
            rough
        } else {
            self.accumulator.evaluate(&self.board)
        }
    }

    #[cold]
    fn ask_limits(&mut self) {
        let allowed = self.limits.spend(self.nodes - self.nodes_told);
        self.nodes_told = self.nodes;
        self.nodes_allowed = self.nodes + allowed;
        self.stopped |= allowed == 0;
    }

    /// Makes `cell`, and the best line after it, the best line from `ply`.
    fn extend_line(&mut self, ply: usize, cell: Cell) {
        let (here, later) = self.frames.split_at_mut(ply + 1);
        here[ply].line.set(cell, &later[0].line);
    }
}

/// The natural logarithm of a positive number, in the policy's units, to within a sixteenth.
#[inline(always)]
fn ln(number: u32) -> i32 {
    let whole = number.ilog2();
    let fraction = (u64::from(number) << 8 >> whole) as u32 - 256;
    (whole * 256 + fraction) as i32 * TableWeights::PER_NAT / 369
}
