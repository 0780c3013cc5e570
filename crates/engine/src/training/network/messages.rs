//! The messages to a point from its neighbours, in floating point, forward and backward.

use std::array::from_fn;

use narabe_rules::Direction;

use super::points::{Points, Row};
use crate::board::{Board, Cell};
use crate::network::v2::features::{self, OWN_GATE};
use crate::network::v2::file::Gates;
use crate::network::{PERSPECTIVE, WIDTH};
use crate::training::vector::{add, clipped, times, unclipped};

pub(super) type Messages = [f32; PERSPECTIVE];

/// The steps to a point's near neighbours on a line, and to its far ones. One that leaves the board
/// wraps around to a cell that no board has.
const NEAR: [i32; 4] = [-2, -1, 1, 2];
const FAR: [i32; 2] = [-3, 3];

/// A point that gets messages, and the gates of its lines.
#[derive(Clone, Copy)]
pub(super) struct Receiver {
    cell: Cell,
    gates: [u16; 4],
}

impl Receiver {
    #[inline(always)]
    pub(super) fn new(board: &Board, cell: Cell) -> Receiver {
        let pairs = board.point_shapes(cell).0;
        let gate = |line: usize| features::gate(pairs[line], Direction::ALL[line]);
        let gates = from_fn(|line| features::movers_gate(gate(line), board.to_move()) as u16);
        Receiver { cell, gates }
    }

    /// Past the ReLU.
    #[inline(always)]
    pub(super) fn messages(self, points: &Points, gates: &Gates<f32>, bias: Messages) -> Messages {
        let mut gated = times(points.outputs[self.cell][0], &gates[OWN_GATE][0]);
        for (direction, gate) in Direction::ALL.into_iter().zip(self.gates) {
            let [near, far] = &gates[usize::from(gate)];
            add(&mut gated, &times(self.inputs(points, direction, NEAR), near));
            add(&mut gated, &times(self.inputs(points, direction, FAR), far));
        }
        // Unseen, the pairs below cannot lead the compiler to split the sums above.
        let gated = std::hint::black_box(gated);
        let mut messages = bias;
        for (message, [even, odd]) in messages.iter_mut().zip(gated.as_chunks().0) {
            *message += even + odd;
        }
        clipped(messages, f32::INFINITY)
    }

    /// Backpropagation from the `gradient` of these `messages`. Gives that of their bias.
    #[inline(always)]
    pub(super) fn backward(
        self,
        messages: &Messages,
        gradient: Messages,
        points: &mut Points,
        gates: &Gates<f32>,
        gate_gradients: &mut Gates<f32>,
    ) -> Messages {
        let gradient = unclipped(gradient, messages, f32::INFINITY);
        let gated: &Row = &std::hint::black_box(from_fn(|lane| gradient[lane / 2]));
        let own = (&gates[OWN_GATE][0], &mut gate_gradients[OWN_GATE][0]);
        self.pass_back(points, Direction::Row, [0], gated, own);
        for (direction, gate) in Direction::ALL.into_iter().zip(self.gates.map(usize::from)) {
            let ([near, far], [near_gradient, far_gradient]) =
                (&gates[gate], &mut gate_gradients[gate]);
            self.pass_back(points, direction, NEAR, gated, (near, near_gradient));
            self.pass_back(points, direction, FAR, gated, (far, far_gradient));
        }
        gradient
    }

    #[inline(always)]
    fn pass_back<const N: usize>(
        self,
        points: &mut Points,
        direction: Direction,
        steps: [i32; N],
        gated: &Row,
        (gate, gate_gradient): (&Row, &mut Row),
    ) {
        add(gate_gradient, &times(self.inputs(points, direction, steps), gated));
        let input_gradient = times(*gated, gate);
        for steps in steps {
            add(&mut points.gradients[self.cell.step(direction, steps)], &input_gradient);
        }
    }

    #[inline(always)]
    fn inputs<const N: usize>(self, points: &Points, direction: Direction, steps: [i32; N]) -> Row {
        let mut sum = [0.0; WIDTH];
        for steps in steps {
            add(&mut sum, &points.outputs[self.cell.step(direction, steps)][0]);
        }
        sum
    }
}
