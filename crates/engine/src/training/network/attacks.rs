//! The messages to both sides' attacks, in floating point, forward and backward.

use super::messages::{Messages, Receiver};
use super::points::{Points, Row};
use crate::board::Board;
use crate::network::v2::ATTACK_DIVISOR;
use crate::network::v2::file::HeadWeights;
use crate::network::{PERSPECTIVE, WIDTH};
use crate::training::vector::{add, add_scaled};

const SCALE: f32 = 1.0 / ATTACK_DIVISOR as f32;

struct Attack {
    receiver: Receiver,
    /// 0 for the mover's, and 1 for the other side's.
    number: usize,
    threat: usize,
    messages: Messages,
}

/// The attacks of one position. The memory is used again.
#[derive(Default)]
pub(super) struct Attacks(Vec<Attack>);

#[inline(always)]
fn half(row: &mut Row, number: usize) -> &mut Messages {
    &mut row.as_chunks_mut::<PERSPECTIVE>().0[number]
}

impl Attacks {
    /// Gives the sums of the mover's messages, and of the other side's.
    #[inline(always)]
    pub(super) fn forward(
        &mut self,
        head: &HeadWeights<f32>,
        board: &Board,
        points: &Points,
    ) -> Row {
        self.0.clear();
        let mut sums = [0.0; WIDTH];
        for (number, side) in [board.to_move(), board.to_move().opponent()].into_iter().enumerate()
        {
            for cell in board.attacks(side).iter() {
                let receiver = Receiver::new(board, cell);
                let threat = board.threat(cell, side) as usize;
                let bias = head.attack_bias[threat].as_chunks().0[number];
                let messages = receiver.messages(points, &head.gates[1 + number], bias);
                add_scaled(half(&mut sums, number), SCALE, &messages);
                self.0.push(Attack { receiver, number, threat, messages });
            }
        }
        sums
    }

    /// Backpropagation from the gradient of the sums.
    #[inline(always)]
    pub(super) fn backward(
        &self,
        gradient: Row,
        head: &HeadWeights<f32>,
        points: &mut Points,
        gradients: &mut HeadWeights<f32>,
    ) {
        let mut gradient = gradient.map(|it| it * SCALE);
        for &Attack { receiver, number, threat, ref messages } in &self.0 {
            let (gates, gate_gradients) =
                (&head.gates[1 + number], &mut gradients.gates[1 + number]);
            let own = *half(&mut gradient, number);
            let bias = receiver.backward(messages, own, points, gates, gate_gradients);
            add(half(&mut gradients.attack_bias[threat], number), &bias);
        }
    }
}
