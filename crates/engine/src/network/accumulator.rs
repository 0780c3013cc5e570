//! The accumulator: the network's first layer for one board, updated incrementally.
//!
//! Updates are lazy. They are applied only when an output is needed, so the moves of a line that is
//! never evaluated cost nothing here.

use std::hint::black_box;

use narabe_rules::{Direction, Side, Size};

use super::kernel::{InstructionSet, Kernel, KernelTask, Lanes, clipped_relu};
use super::{BLOCK, HEAD_BITS, NetworkWeights, WIDTH, line};
use crate::Score;
use crate::board::{Board, Cell, Danger, LineBits, PerCell};
use crate::pattern::Offsets;

const MAX_BLOCKS_ACROSS: usize = Size::LONGEST.div_ceil(BLOCK);
/// The most points that one stone changes.
const MAX_CHANGES: usize = 8 * line::REACH as usize;
static NO_BLOCKS: [Lanes; MAX_BLOCKS_ACROSS] = [Lanes([0; WIDTH]); MAX_BLOCKS_ACROSS];

/// One position on the path from the root to the position last evaluated.
#[derive(Clone, Copy)]
struct AccumulatorState {
    key: u64,
    /// The stone that led here, and the length of the log before it.
    stone: (Cell, Side),
    logged: usize,
    /// The hidden layer, once it has been needed.
    hidden: Option<Lanes>,
}

pub(crate) struct Accumulator<'a> {
    network: &'a NetworkWeights,
    instructions: InstructionSet,
    lines: LineBits,
    /// For each empty point, its bias and its four lines, added and not yet clipped.
    points: Box<PerCell<Lanes>>,
    across: usize,
    blocks_per_state: usize,
    blocks: Vec<Lanes>,
    states: Vec<AccumulatorState>,
    /// The undo log: the points that the states' stones changed, and their earlier vectors. The
    /// first `logged` are in use, and the rest are kept for later stones.
    changed: Vec<Cell>,
    log: Vec<Lanes>,
    logged: usize,
}

impl<'a> Accumulator<'a> {
    /// For a board on which nothing has been played yet, and at most `plies` stones will be.
    pub(crate) fn new(
        network: &'a NetworkWeights,
        board: &Board,
        size: Size,
        plies: usize,
    ) -> Accumulator<'a> {
        let across = size.width().div_ceil(BLOCK);
        let blocks_per_state = across * size.height().div_ceil(BLOCK);
        let mut accumulator = Accumulator {
            network,
            instructions: InstructionSet::available().last().unwrap_or(InstructionSet::Scalar),
            lines: board.lines().clone(),
            points: Box::default(),
            across,
            blocks_per_state,
            blocks: Vec::with_capacity((plies + 1) * blocks_per_state),
            states: Vec::with_capacity(plies + 1),
            changed: Vec::with_capacity(plies * MAX_CHANGES),
            log: Vec::with_capacity(plies * MAX_CHANGES),
            logged: 0,
        };
        accumulator.blocks.resize(blocks_per_state, Lanes::default());
        for cell in board.empty_cells().iter() {
            let lines =
                Direction::ALL.map(|it| &network.lines[line::index(board.window(cell, it))]);
            let sum = lines
                .into_iter()
                .fold(network.point_bias, |sum, it| sum.with(it, i16::wrapping_add));
            accumulator.points[cell] = sum;
            let block = &mut accumulator.blocks[block_of(cell, across)];
            *block = block.with(&sum, |block, point| block + clipped_relu(point));
        }
        accumulator.states.push(AccumulatorState {
            key: board.key(),
            stone: (Cell::default(), Side::Black),
            logged: 0,
            hidden: None,
        });
        accumulator
    }

    /// The static evaluation for the side to move: the tables' evaluation plus the value head's
    /// output.
    #[inline]
    pub(crate) fn evaluate(&mut self, board: &Board) -> Score {
        let correction = self.instructions.run(ValueTask { accumulator: self, board });
        Score::estimate(board.evaluate().points() + correction)
    }

    /// Adds the policy head's output to each move's key, which holds its rating above its cell's
    /// index.
    #[inline]
    pub(crate) fn add_policy(&mut self, board: &Board, danger: Danger, keys: &mut [i32]) {
        self.instructions.run(PolicyTask { accumulator: self, board, danger, keys });
    }

    #[cfg(test)]
    pub(super) fn using(self, instructions: InstructionSet) -> Accumulator<'a> {
        Accumulator { instructions, ..self }
    }

    /// Brings the accumulator up to date with `board`, and gives the hidden layer's activations.
    #[inline(always)]
    fn hidden(&mut self, board: &Board, kernel: impl Kernel) -> Lanes {
        while let [_, .., top] = self.states[..]
            && board.key_at(self.states.len() - 1) != Some(top.key)
        {
            self.pop_stone(top.stone, top.logged, kernel);
        }
        while let Some((cell, side, key)) = board.move_at(self.states.len() - 1) {
            self.states.push(AccumulatorState {
                key,
                stone: (cell, side),
                logged: self.logged,
                hidden: None,
            });
            self.push_stone(cell, side, kernel);
        }
        let top = self.states.len() - 1;
        if let Some(hidden) = self.states[top].hidden {
            return hidden;
        }

        let head = &self.network.heads[board.to_move()];
        // The kernels read their inputs two at a time. If the compiler saw that, it would keep
        // the sums in such pieces all through the pooling, at three times the cost.
        let [all, clustered] = &black_box(self.pool(&head.threshold, kernel));
        let mut sums = [0; WIDTH];
        kernel.apply(&head.to_hidden[0], all, &mut sums);
        kernel.apply(&head.to_hidden[1], clustered, &mut sums);
        let hidden = kernel
            .requantised(&sums)
            .with(&head.hidden_bias, |sum, bias| sum.saturating_add(bias).max(0));
        *self.states[top].hidden.insert(hidden)
    }

    #[inline(always)]
    fn pop_stone(&mut self, (cell, side): (Cell, Side), logged: usize, kernel: impl Kernel) {
        for (&cell, old) in self.changed[logged..self.logged].iter().zip(&self.log[logged..]) {
            self.points[cell] = kernel.copy(old);
        }
        self.logged = logged;
        self.blocks.truncate(self.blocks.len() - self.blocks_per_state);
        self.states.pop();
        self.lines.flip_stone(cell, side);
    }

    #[inline(always)]
    fn push_stone(&mut self, stone: Cell, side: Side, kernel: impl Kernel) {
        // The log grows here and not in the loop, where a call would make V8 spill its registers.
        let mut logged = self.logged;
        if self.log.len() < logged + MAX_CHANGES {
            self.changed.resize(logged + MAX_CHANGES, Cell::default());
            self.log.resize(logged + MAX_CHANGES, Lanes::default());
        }
        let log = &mut self.log[..];
        let changed = &mut self.changed[..log.len()];
        let across = self.across;
        let first = self.blocks.len();
        self.blocks.extend_from_within(first - self.blocks_per_state..);
        let blocks = &mut self.blocks[first..];
        let points = &mut *self.points;
        let vectors = &*self.network.lines;
        let block = &mut blocks[block_of(stone, across)];
        *block = block.with(&points[stone], |block, point| block.wrapping_sub(clipped_relu(point)));
        for direction in Direction::ALL {
            let before = self.lines.window(stone, direction);
            let after = before.with(0, side);
            for offset in before.empty(Offsets::within(line::REACH)) {
                let cell = stone.step(direction, offset);
                let old = kernel.copy(&points[cell]);
                changed[logged] = cell;
                log[logged] = old;
                logged += 1;
                let rest = kernel.sub(old, &vectors[line::index(before.moved(offset))]);
                let new = kernel.add(rest, &vectors[line::index(after.moved(offset))]);
                points[cell] = new;
                let change = kernel.clipped_change(new, &old);
                let block = &mut blocks[block_of(cell, across)];
                *block = kernel.add(*block, &change);
            }
        }
        self.logged = logged;
        self.lines.flip_stone(stone, side);
    }

    /// Sum pooling: the sum of all blocks, and that of what the mean of each 2×2 blocks has above
    /// the threshold. The squares overlap, and reach one block past the edges.
    #[inline(always)]
    fn pool(&self, threshold: &Lanes, kernel: impl Kernel) -> [Lanes; 2] {
        let rows =
            self.blocks[self.blocks.len() - self.blocks_per_state..].chunks_exact(self.across);
        let mut all = Lanes::default();
        let mut clustered = Lanes::default();
        let mut gather = |square: Lanes| {
            clustered = kernel.saturating_add(clustered, &kernel.excess(square, threshold));
        };
        let mut below = &NO_BLOCKS[..self.across];
        for row in rows.chain([below]) {
            let mut left = Lanes::default();
            for (block, under) in row.iter().zip(below) {
                all = kernel.saturating_add(all, block);
                let pair = kernel.add(*block, under);
                gather(kernel.add(pair, &left));
                left = pair;
            }
            gather(left);
            below = row;
        }
        [all, clustered]
    }
}

#[inline(always)]
fn block_of(cell: Cell, across: usize) -> usize {
    cell.row() / BLOCK * across + cell.column() / BLOCK
}

struct ValueTask<'a, 'b> {
    accumulator: &'a mut Accumulator<'b>,
    board: &'a Board,
}

impl KernelTask for ValueTask<'_, '_> {
    type Output = i32;

    #[inline(always)]
    fn run(self, kernel: impl Kernel) -> i32 {
        let hidden = self.accumulator.hidden(self.board, kernel);
        let head = &self.accumulator.network.heads[self.board.to_move()];
        ((kernel.dot(&hidden, &head.to_value) >> HEAD_BITS) * Score::SCALE as i32) >> HEAD_BITS
    }
}

struct PolicyTask<'a, 'b> {
    accumulator: &'a mut Accumulator<'b>,
    board: &'a Board,
    danger: Danger,
    keys: &'a mut [i32],
}

impl KernelTask for PolicyTask<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run(self, kernel: impl Kernel) {
        let hidden = self.accumulator.hidden(self.board, kernel);
        let head = &self.accumulator.network.heads[self.board.to_move()];
        let mut sums = [0; WIDTH];
        kernel.apply(&head.to_policy, &hidden, &mut sums);
        let bias = &head.policy_bias[usize::from(self.danger != Danger::None)];
        let weights = kernel.saturating_add(kernel.requantised(&sums), bias);
        for key in self.keys {
            let point = self.accumulator.points[Cell::from_index(*key as usize)]
                .with(bias, |it, _| clipped_relu(it));
            // Points and the policy have the same scale.
            *key += (kernel.dot(&point, &weights) >> HEAD_BITS) * Cell::CAPACITY as i32;
        }
    }
}
