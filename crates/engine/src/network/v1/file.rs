//! The numbers in a file of format 1: the fields of [`QuantisedWeights`] in order, as little-endian
//! 16-bit numbers.

use crate::network::file::read_words;
use crate::network::{NetworkError, PERSPECTIVE, WIDTH, line};

/// The weights as they are stored: the mover's perspective first, and matrices by input
/// and then output.
pub(in crate::network) struct QuantisedWeights {
    /// By [`line::LineFeature::row`].
    pub(super) lines: Vec<[i16; PERSPECTIVE]>,
    pub(super) point_bias: [i16; PERSPECTIVE],
    pub(super) threshold: [i16; WIDTH],
    pub(super) to_hidden: [[[i16; WIDTH]; WIDTH]; 2],
    pub(super) hidden_bias: [i16; WIDTH],
    pub(super) to_value: [i16; WIDTH],
    pub(super) to_policy: [[i16; WIDTH]; WIDTH],
    pub(super) policy_bias: [[i16; WIDTH]; 2],
}

impl QuantisedWeights {
    fn zero() -> QuantisedWeights {
        QuantisedWeights {
            lines: vec![[0; PERSPECTIVE]; line::ROWS],
            point_bias: [0; PERSPECTIVE],
            threshold: [0; WIDTH],
            to_hidden: [[[0; WIDTH]; WIDTH]; 2],
            hidden_bias: [0; WIDTH],
            to_value: [0; WIDTH],
            to_policy: [[0; WIDTH]; WIDTH],
            policy_bias: [[0; WIDTH]; 2],
        }
    }

    /// Every number, in the file's order.
    fn numbers(&mut self) -> impl Iterator<Item = &mut i16> {
        let fields: [&mut [i16]; 8] = [
            self.lines.as_flattened_mut(),
            &mut self.point_bias,
            &mut self.threshold,
            self.to_hidden.as_flattened_mut().as_flattened_mut(),
            &mut self.hidden_bias,
            &mut self.to_value,
            self.to_policy.as_flattened_mut(),
            self.policy_bias.as_flattened_mut(),
        ];
        fields.into_iter().flatten()
    }

    pub(in crate::network) fn read(bytes: &[u8]) -> Result<QuantisedWeights, NetworkError> {
        let mut quantised = QuantisedWeights::zero();
        read_words(quantised.numbers(), bytes)?;
        Ok(quantised)
    }
}
