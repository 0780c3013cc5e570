//! The policy head in floating point, forward and backward.

use std::array::from_fn;

use super::messages::{Messages, Receiver};
use super::points::{Points, Row};
use crate::board::{Board, Cell};
use crate::network::v2::features;
use crate::network::v2::file::HeadWeights;
use crate::network::{PERSPECTIVE, WIDTH};
use crate::training::vector::{add, add_scaled, apply, dot, unapply};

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
        let messages = Receiver::new(self.board, cell).messages(
            points,
            &self.head.gates[0],
            self.message_bias,
        );
        placed + dot(&points.outputs[cell][0], &self.own) + dot(&messages, &self.messages)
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
            let (receiver, gates) = (Receiver::new(self.board, cell), &self.head.gates[0]);
            let messages = receiver.messages(points, gates, self.message_bias);
            add_scaled(&mut own_gradient, slope, &points.outputs[cell][0]);
            add_scaled(&mut points.gradients[cell], slope, &self.own);
            add_scaled(&mut weight_gradient, slope, &messages);
            let gradient = self.messages.map(|it| it * slope);
            let bias =
                receiver.backward(&messages, gradient, points, gates, &mut gradients.gates[0]);
            add_scaled(&mut bias_gradient, BIAS_SCALE, &bias);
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
