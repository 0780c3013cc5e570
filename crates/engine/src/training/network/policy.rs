//! The policy head in floating point, forward and backward.

use std::array::from_fn;

use narabe_rules::Direction;

use super::points::{Points, Row};
use crate::board::{Board, Cell};
use crate::network::v2::features;
use crate::network::v2::file::HeadWeights;
use crate::network::{PERSPECTIVE, WIDTH};
use crate::training::vector::{add, add_scaled, apply, clipped, dot, times, unapply, unclipped};

type Messages = [f32; PERSPECTIVE];

/// The engine reads the messages' biases at a scale that halves them.
const BIAS_SCALE: f32 = 0.5;

/// The policy of one position.
pub(super) struct Policy<'a> {
    head: &'a HeadWeights<f32>,
    board: &'a Board,
    own: Row,
    messages: Messages,
    message_bias: Messages,
}

impl<'a> Policy<'a> {
    #[inline(always)]
    pub(super) fn new(head: &'a HeadWeights<f32>, board: &'a Board, hidden: &Row) -> Policy<'a> {
        let bias = &head.policy_bias[board.danger() as usize];
        let both = apply(&head.to_policy[1], hidden, bias[1]);
        Policy {
            head,
            board,
            own: apply(&head.to_policy[0], hidden, bias[0]),
            messages: from_fn(|lane| both[lane]),
            message_bias: from_fn(|lane| BIAS_SCALE * both[PERSPECTIVE + lane]),
        }
    }

    /// In nats.
    #[inline(always)]
    pub(super) fn rating(&self, points: &Points, cell: Cell) -> f32 {
        let places = features::displacements(self.board)(cell);
        let placed: f32 =
            places.iter().map(|&(row, lane)| self.head.displacements[row][lane]).sum();
        let messages = self.messages_to(points, cell);
        placed + dot(&points.outputs[cell][0], &self.own) + dot(&messages, &self.messages)
    }

    #[inline(always)]
    fn messages_to(&self, points: &Points, cell: Cell) -> Messages {
        let mut gated = times(points.outputs[cell][0], &self.head.gates[features::OWN_GATE]);
        for (direction, gate) in Direction::ALL.into_iter().zip(features::gates(self.board, cell)) {
            add(&mut gated, &times(inputs(points, cell, direction), &self.head.gates[gate]));
        }
        // Unseen, the pairs below cannot lead the compiler to split the sums above.
        let gated = std::hint::black_box(gated);
        let mut messages = self.message_bias;
        for (message, [even, odd]) in messages.iter_mut().zip(gated.as_chunks().0) {
            *message += even + odd;
        }
        clipped(messages, f32::INFINITY)
    }

    /// Backpropagation from the gradients of these moves' ratings. Gives the hidden layer's.
    #[inline(always)]
    pub(super) fn backward(
        &self,
        slopes: &[(Cell, f32)],
        hidden: &Row,
        points: &mut Points,
        gradients: &mut HeadWeights<f32>,
    ) -> Row {
        let mut own_gradient = [0.0; WIDTH];
        let [mut weight_gradient, mut bias_gradient] = [[0.0; PERSPECTIVE]; 2];
        for &(cell, slope) in slopes {
            for (row, lane) in features::displacements(self.board)(cell) {
                gradients.displacements[row][lane] += slope;
            }
            let own = points.outputs[cell][0];
            let messages = self.messages_to(points, cell);
            add_scaled(&mut own_gradient, slope, &own);
            add_scaled(&mut weight_gradient, slope, &messages);
            let message_gradient =
                unclipped(self.messages.map(|it| it * slope), &messages, f32::INFINITY);
            add_scaled(&mut bias_gradient, BIAS_SCALE, &message_gradient);
            let gated: Row = std::hint::black_box(from_fn(|lane| message_gradient[lane / 2]));
            add(&mut gradients.gates[features::OWN_GATE], &times(own, &gated));
            add(&mut points.gradients[cell], &times(gated, &self.head.gates[features::OWN_GATE]));
            add_scaled(&mut points.gradients[cell], slope, &self.own);
            let gates = features::gates(self.board, cell);
            for (direction, gate) in Direction::ALL.into_iter().zip(gates) {
                add(&mut gradients.gates[gate], &times(inputs(points, cell, direction), &gated));
                let input_gradient = times(gated, &self.head.gates[gate]);
                for steps in NEIGHBOURS {
                    add(&mut points.gradients[cell.step(direction, steps)], &input_gradient);
                }
            }
        }
        let both = from_fn(|lane| [weight_gradient, bias_gradient].as_flattened()[lane]);
        let mut hidden_gradient = [0.0; WIDTH];
        for (part, gradient) in [own_gradient, both].iter().enumerate() {
            add(&mut gradients.policy_bias[self.board.danger() as usize][part], gradient);
            let matrix = &self.head.to_policy[part];
            let back = unapply(matrix, &mut gradients.to_policy[part], hidden, gradient);
            add(&mut hidden_gradient, &back);
        }
        hidden_gradient
    }
}

/// The steps to a point's neighbours on a line. One that leaves the board wraps around to a cell
/// that no board has.
const NEIGHBOURS: [i32; 4] = [-2, -1, 1, 2];

#[inline(always)]
fn inputs(points: &Points, cell: Cell, direction: Direction) -> Row {
    let mut sum = [0.0; WIDTH];
    for steps in NEIGHBOURS {
        add(&mut sum, &points.outputs[cell.step(direction, steps)][0]);
    }
    sum
}
