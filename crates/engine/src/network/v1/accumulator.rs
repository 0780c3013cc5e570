//! The accumulator: the network's first layer for one board, updated incrementally.
//!
//! Updates are lazy. They are applied only when an output is needed, so the moves of a line that is
//! never evaluated cost nothing here.

use narabe_rules::{Direction, Side, Size};

use super::Weights;
use crate::Score;
use crate::board::{Board, Cell, Danger, LineBits, PerCell};
use crate::network::blocks::BlockStack;
use crate::network::kernel::{InstructionSet, Kernel, KernelTask, Lanes, clipped_relu};
use crate::network::{Evaluation, Evaluator, HEAD_BITS, WIDTH, in_units, line};
use crate::pattern::Offsets;

/// The most points that one stone changes.
const MAX_CHANGES: usize = 8 * line::REACH as usize;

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

pub(in crate::network) struct Accumulator<'a> {
    network: &'a Weights,
    instructions: InstructionSet,
    lines: LineBits,
    /// For each empty point, its bias and its four lines, added and not yet clipped.
    points: Box<PerCell<Lanes>>,
    blocks: BlockStack<1>,
    states: Vec<AccumulatorState>,
    /// The undo log: the points that the states' stones changed, and their earlier vectors. The
    /// first `logged` are in use, and the rest are kept for later stones.
    changed: Vec<Cell>,
    log: Vec<Lanes>,
    logged: usize,
}

impl<'a> Accumulator<'a> {
    /// For a board on which nothing has been played yet, and at most `plies` stones will be.
    pub(in crate::network) fn new(
        network: &'a Weights,
        instructions: InstructionSet,
        board: &Board,
        size: Size,
        plies: usize,
    ) -> Accumulator<'a> {
        let mut accumulator = Accumulator {
            network,
            instructions,
            lines: board.lines().clone(),
            points: Box::default(),
            blocks: BlockStack::new(size, plies),
            states: Vec::with_capacity(plies + 1),
            changed: Vec::with_capacity(plies * MAX_CHANGES),
            log: Vec::with_capacity(plies * MAX_CHANGES),
            logged: 0,
        };
        let mut blocks = accumulator.blocks.current();
        for cell in board.empty_cells().iter() {
            let lines =
                Direction::ALL.map(|it| &network.lines[line::index(board.window(cell, it))]);
            let sum = lines
                .into_iter()
                .fold(network.point_bias, |sum, it| sum.with(it, i16::wrapping_add));
            accumulator.points[cell] = sum;
            let [block] = blocks.around(cell);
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
        let [all, clustered] = &self.blocks.pool(0, &head.threshold, kernel);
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
        self.blocks.pop();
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
        self.blocks.push();
        let mut blocks = self.blocks.current();
        let points = &mut *self.points;
        let vectors = &*self.network.lines;
        let [block] = blocks.around(stone);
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
                let [block] = blocks.around(cell);
                *block = kernel.add(*block, &change);
            }
        }
        self.logged = logged;
        self.lines.flip_stone(stone, side);
    }
}

impl Evaluator for Accumulator<'_> {
    fn evaluate(&mut self, board: &Board) -> Evaluation {
        let correction = self.instructions.run(ValueTask { accumulator: self, board });
        Evaluation::bare(Score::estimate(board.evaluate().points() + correction))
    }

    fn add_policy(&mut self, board: &Board, danger: Danger, keys: &mut [i32]) {
        self.instructions.run(PolicyTask { accumulator: self, board, danger, keys });
    }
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
        in_units(kernel.dot(&hidden, &head.to_value), Score::SCALE as i32)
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
        let tables = self.board.policy();
        for key in self.keys {
            let cell = Cell::from_index(*key as usize);
            let point = self.accumulator.points[cell].with(bias, |it, _| clipped_relu(it));
            // Points and the policy have the same scale.
            let rating = tables(cell) + (kernel.dot(&point, &weights) >> HEAD_BITS);
            *key += rating * Cell::CAPACITY as i32;
        }
    }
}
