//! Quantisation: from the trainer's floating point to the engine's integers, and back.

use super::model::{Model, POOL_SCALES};
use crate::network::file::QuantisedWeights;
use crate::network::{HEAD_BITS, POINT_UNIT, WIDTH};

/// The quantisation scales of the points and of the head.
const POINT: f32 = POINT_UNIT as f32;
const HEAD: f32 = (1 << HEAD_BITS) as f32;

/// The scale of the weights from one of the two pooled sums. It includes that sum's own scale.
fn pool_unit(sum: usize) -> f32 {
    HEAD * HEAD * POOL_SCALES[sum] / POINT
}

fn quantise<const N: usize>(numbers: &[f32; N], unit: f32) -> [i16; N] {
    numbers.map(|number| (number * unit).round() as i16)
}

fn dequantise<const N: usize>(rows: &[[i16; N]], unit: f32) -> Vec<[f32; N]> {
    rows.iter().map(|row| row.map(|number| f32::from(number) / unit)).collect()
}

impl Model {
    pub(super) fn quantised(&self) -> QuantisedWeights {
        let matrix =
            |rows: &[[f32; WIDTH]], unit| std::array::from_fn(|from| quantise(&rows[from], unit));
        let from_pool = |sum: usize| matrix(&self.to_hidden.values[sum * WIDTH..], pool_unit(sum));
        QuantisedWeights {
            lines: self.lines.vectors.iter().map(|vector| quantise(vector, POINT)).collect(),
            point_bias: quantise(&self.point_bias.values[0], POINT),
            threshold: quantise(&self.threshold.values[0], POINT),
            to_hidden: [0, 1].map(from_pool),
            hidden_bias: quantise(&self.hidden_bias.values[0], HEAD),
            to_value: quantise(&self.to_value.values[0], HEAD),
            to_policy: matrix(&self.to_policy.values, HEAD),
            policy_bias: [0, 1]
                .map(|threatened| quantise(&self.policy_bias.values[threatened], HEAD)),
        }
    }

    /// Takes the weights of an earlier network.
    pub(super) fn restore(&mut self, stored: &QuantisedWeights) {
        let from_pool = |sum: usize| dequantise(&stored.to_hidden[sum], pool_unit(sum));
        self.lines.inherit(dequantise(&stored.lines, POINT));
        self.point_bias.values = dequantise(&[stored.point_bias], POINT);
        self.threshold.values = dequantise(&[stored.threshold], POINT);
        self.to_hidden.values = [0, 1].map(from_pool).concat();
        self.hidden_bias.values = dequantise(&[stored.hidden_bias], HEAD);
        self.to_value.values = dequantise(&[stored.to_value], HEAD);
        self.to_policy.values = dequantise(&stored.to_policy, HEAD);
        self.policy_bias.values = dequantise(&stored.policy_bias, HEAD);
    }
}
