//! The search: iterative deepening over a principal variation search (PVS), with a quiescence
//! search for wins by continuous fours. It counts in integers alone, so that it visits the same
//! nodes on every machine.

mod eval_cache;
mod limits;
mod move_picker;
mod node;
mod pv;
mod quiescence;
mod root;
mod selectivity;
mod shortlist;
mod transposition;
mod tuning;

use narabe_rules::Position;

pub(crate) use eval_cache::EvalCache;
pub(crate) use limits::SearchLimits;
use move_picker::{History, MovePicker};
use pv::PrincipalVariation;
pub(crate) use transposition::TranspositionTable;
pub(crate) use tuning::Tuning;

use crate::Score;
use crate::board::{Board, Cell};
use crate::network::{Evaluation, Evaluator, Weights};

/// The remaining depth, in fractions of a ply.
type Depth = i32;
const PLY: Depth = 64;
/// No line goes further from the root.
const MAX_PLY: usize = 160;

/// The search stack's entry for one ply.
struct StackEntry {
    moves: MovePicker,
    /// The principal variation from here, at PV nodes.
    pv: PrincipalVariation,
    static_eval: Score,
    /// For the side to move: the surprisal of the last free move if that was the other side's, or
    /// its negative.
    surprisal: i32,
}

/// One thread's search. All of its memory is allocated when it is made.
pub(crate) struct Searcher<'a> {
    board: Board,
    evaluator: Box<dyn Evaluator + 'a>,
    eval_cache: &'a EvalCache,
    tt: &'a TranspositionTable,
    limits: &'a SearchLimits<'a>,
    tuning: Tuning,
    history: Box<History>,
    stack: Vec<StackEntry>,
    nodes: u64,
    /// The node count when the limits were last polled, and when they are polled next.
    nodes_reported: u64,
    next_poll: u64,
    /// Once this is set, every score that comes back is meaningless.
    stopped: bool,
    /// The depth of the iteration under way, and the selective depth: the furthest ply reached.
    root_depth: Depth,
    seldepth: usize,
}

impl<'a> Searcher<'a> {
    pub(crate) fn new(
        position: &Position,
        network: &'a Weights,
        eval_cache: &'a EvalCache,
        tt: &'a TranspositionTable,
        limits: &'a SearchLimits<'a>,
        tuning: Tuning,
    ) -> Searcher<'a> {
        let frame = |_| StackEntry {
            moves: MovePicker::with_capacity(position.size().area()),
            pv: PrincipalVariation::default(),
            static_eval: Score::EVEN,
            surprisal: 0,
        };
        let board = network.board(position);
        Searcher {
            evaluator: network.evaluator(&board, position.size(), MAX_PLY),
            eval_cache,
            board,
            tt,
            limits,
            tuning,
            history: Box::default(),
            stack: (0..=MAX_PLY).map(frame).collect(),
            nodes: 0,
            nodes_reported: 0,
            next_poll: 0,
            stopped: false,
            root_depth: 0,
            seldepth: 0,
        }
    }

    /// Makes a move, searches, and unmakes it. Gives the score for the side that moved (negamax).
    #[inline(always)]
    fn after(&mut self, cell: Cell, search: impl FnOnce(&mut Self) -> Score) -> Score {
        let key = self.board.key_after(cell);
        self.tt.prefetch(key);
        self.eval_cache.prefetch(key);
        self.board.play(cell);
        self.nodes += 1;
        if self.nodes >= self.next_poll {
            self.poll_limits();
        }
        let score = -search(self);
        self.board.undo();
        score
    }

    #[inline]
    fn evaluate(&mut self) -> Evaluation {
        self.eval_cache.get_or(self.board.key(), || self.evaluator.evaluate(&self.board))
    }

    #[cold]
    fn poll_limits(&mut self) {
        let allowed = self.limits.spend(self.nodes - self.nodes_reported);
        self.nodes_reported = self.nodes;
        self.next_poll = self.nodes + allowed;
        self.stopped |= allowed == 0;
    }

    /// Makes `cell`, and the best line after it, the best line from `ply`.
    fn update_pv(&mut self, ply: usize, cell: Cell) {
        let (here, later) = self.stack.split_at_mut(ply + 1);
        here[ply].pv.set(cell, &later[0].pv);
    }
}
