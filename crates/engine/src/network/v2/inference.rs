//! The heads of format 2: from the accumulator to a score, and to the moves' ratings.

use narabe_rules::{Direction, Size};

use super::accumulator::Accumulator;
use super::weights::Weights;
use super::{BANKS, features};
use crate::Score;
use crate::board::{Board, Cell, Danger};
use crate::fixed_point::{self, FIXED_ONE};
use crate::network::kernel::{
    ByteKernel, Gate, InstructionSet, Kernel, KernelTask, Lanes, Layer, Messages, PointGates,
    PolicyWeights,
};
use crate::network::{Evaluation, Evaluator, Spread, WIDTH, in_units};
use crate::tables::TableWeights;

pub(in crate::network) struct Inference<'a> {
    weights: &'a Weights,
    instructions: InstructionSet,
    accumulator: Accumulator<'a>,
}

impl<'a> Inference<'a> {
    /// For a board on which nothing has been played yet, and at most `plies` stones will be.
    pub(in crate::network) fn new(
        weights: &'a Weights,
        instructions: InstructionSet,
        board: &Board,
        size: Size,
        plies: usize,
    ) -> Inference<'a> {
        let accumulator = instructions.run(StartTask { weights, board, size, plies });
        Inference { weights, instructions, accumulator }
    }

    /// The first hidden layer's activations.
    #[inline(always)]
    fn hidden(&mut self, board: &Board, kernel: impl Kernel) -> Lanes {
        if let Some(hidden) = *self.accumulator.follow(board, kernel) {
            return hidden;
        }
        let head = &self.weights.heads[board.to_move()];
        let mut sums = [0; WIDTH];
        for bank in 0..BANKS {
            let pooled = &self.accumulator.blocks.pool(bank, &head.threshold[bank], kernel);
            kernel.apply(&head.to_first[0][bank], &pooled[0], &mut sums);
            kernel.apply(&head.to_first[1][bank], &pooled[1], &mut sums);
        }
        kernel.apply(&head.from_attacks, &self.attacks(board, kernel), &mut sums);
        let [ours, theirs] = features::threat_masks(board);
        let bias = kernel.saturating_add(head.by_threats[0][ours], &head.by_threats[1][theirs]);
        let bias = kernel.saturating_add(bias, &head.by_rule[features::rule(board)]);
        let hidden = kernel.relu(kernel.saturating_add(kernel.requantised(&sums), &bias));
        *self.accumulator.hidden().insert(hidden)
    }

    /// The messages to the mover's attacks, summed, and those to the other side's.
    #[inline(always)]
    fn attacks(&self, board: &Board, kernel: impl Kernel) -> Lanes {
        let us = board.to_move();
        let head = &self.weights.heads[us];
        let mut both = [Messages::default(); 2];
        for (number, side) in [us, us.opponent()].into_iter().enumerate() {
            let mut sums = Messages::default();
            for cell in board.attacks(side).iter() {
                let gates = gates(&head.gates[1 + number], board, cell);
                let bias = &head.attack_bias[board.threat(cell, side) as usize][number];
                let messages =
                    kernel.bytes().messages(self.accumulator.neighbourhood(cell), gates, bias);
                sums = kernel.bytes().gather(sums, messages);
            }
            both[number] = sums;
        }
        std::hint::black_box(Lanes::from_perspectives(both[0], both[1]))
    }
}

impl Evaluator for Inference<'_> {
    fn evaluate(&mut self, board: &Board) -> Evaluation {
        self.instructions.run(ValueTask { inference: self, board })
    }

    fn add_policy(&mut self, board: &Board, danger: Danger, keys: &mut [i32]) {
        self.instructions.run(PolicyTask { inference: self, board, danger, keys });
    }
}

#[inline(always)]
fn gates<'a>(table: &'a [Gate; features::GATES], board: &Board, cell: Cell) -> PointGates<'a> {
    let pairs = board.point_shapes(cell).0;
    let gate = |line: usize| &table[features::gate(pairs[line], Direction::ALL[line])];
    PointGates { own: &table[features::OWN_GATE].near, lines: [gate(0), gate(1), gate(2), gate(3)] }
}

#[inline(always)]
fn dense(layer: &Layer, bias: &Lanes, inputs: &Lanes, kernel: impl Kernel) -> Lanes {
    let mut sums = [0; WIDTH];
    kernel.apply(layer, inputs, &mut sums);
    kernel.saturating_add(kernel.requantised(&sums), bias)
}

struct StartTask<'a, 'b> {
    weights: &'a Weights,
    board: &'b Board,
    size: Size,
    plies: usize,
}

impl<'a> KernelTask for StartTask<'a, '_> {
    type Output = Accumulator<'a>;

    #[inline(always)]
    fn run(self, kernel: impl Kernel) -> Accumulator<'a> {
        Accumulator::new(self.weights, self.board, self.size, self.plies, kernel)
    }
}

struct ValueTask<'a, 'b> {
    inference: &'a mut Inference<'b>,
    board: &'a Board,
}

impl KernelTask for ValueTask<'_, '_> {
    type Output = Evaluation;

    #[inline(always)]
    fn run(self, kernel: impl Kernel) -> Evaluation {
        // As after the pooling, the compiler must not see how the next layer reads this one.
        let first = &std::hint::black_box(self.inference.hidden(self.board, kernel));
        let head = &self.inference.weights.heads[self.board.to_move()];
        let second = &kernel.relu(dense(&head.to_second, &head.second_bias, first, kernel));
        let [from_first, from_second] = &head.to_value;
        let value = kernel.dot(first, from_first).wrapping_add(kernel.dot(second, from_second));
        let points = in_units(value, Score::SCALE as i32);
        let [to_draw, to_downside, to_upside] = &head.to_forecasts;
        let draw = forecast(second, to_draw, kernel);
        // The odds of the less likely case, a draw or a decision, give the chance of a decision.
        let [odds, one] =
            [fixed_point::exp_negative(draw.abs()), FIXED_ONE].map(|it| it as i32 >> 6);
        Evaluation {
            score: Score::estimate(points * if draw > 0 { odds } else { one } / (one + odds)),
            downside: Spread::from_log(forecast(second, to_downside, kernel)),
            upside: Spread::from_log(forecast(second, to_upside, kernel)),
        }
    }
}

/// In the policy's units.
#[inline(always)]
fn forecast(hidden: &Lanes, weights: &Lanes, kernel: impl Kernel) -> i32 {
    in_units(kernel.dot(hidden, weights), TableWeights::PER_NAT)
}

struct PolicyTask<'a, 'b> {
    inference: &'a mut Inference<'b>,
    board: &'a Board,
    danger: Danger,
    keys: &'a mut [i32],
}

impl KernelTask for PolicyTask<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run(self, kernel: impl Kernel) {
        let PolicyTask { inference, board, danger, keys } = self;
        let hidden = &std::hint::black_box(inference.hidden(board, kernel));
        let head = &inference.weights.heads[board.to_move()];
        let bias = &head.policy_bias[danger as usize];
        let weights = &std::hint::black_box(PolicyWeights::new(
            &dense(&head.to_policy[0], &bias[0], hidden, kernel),
            &dense(&head.to_policy[1], &bias[1], hidden, kernel),
        ));
        let displacements = features::displacements(board);
        let table = &inference.weights.stored.head.displacements;
        let placed =
            |(row, lane): (usize, usize)| i32::from(table[row % table.len()][lane % WIDTH]);
        for key in keys {
            let cell = Cell::from_index(*key as usize);
            let gates = gates(&head.gates[0], board, cell);
            let around = inference.accumulator.neighbourhood(cell);
            let [from_last, from_own] = displacements(cell);
            let messages = kernel.bytes().messages(around, gates, &weights.message_bias);
            let rating = kernel.bytes().rating(around, messages, weights) >> PolicyWeights::SHIFT;
            *key += (rating + placed(from_last) + placed(from_own)) * Cell::CAPACITY as i32;
        }
    }
}
