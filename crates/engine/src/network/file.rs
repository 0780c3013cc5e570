//! The network's file: `narabeNN`, then the format's version and the width of a perspective as one
//! byte each, the fields of [`QuantisedWeights`] in order as little-endian 16-bit numbers, and a
//! CRC-32 of it all.

use super::{PERSPECTIVE, WIDTH, line};

const MAGIC: &[u8; 8] = b"narabeNN";
const VERSION: u8 = 1;

/// The weights as the trainer quantises them: the mover's perspective first, and matrices by input
/// and then output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct QuantisedWeights {
    /// By [`line::LineFeature::row`].
    pub(crate) lines: Vec<[i16; PERSPECTIVE]>,
    pub(crate) point_bias: [i16; PERSPECTIVE],
    pub(crate) threshold: [i16; WIDTH],
    pub(crate) to_hidden: [[[i16; WIDTH]; WIDTH]; 2],
    pub(crate) hidden_bias: [i16; WIDTH],
    pub(crate) to_value: [i16; WIDTH],
    pub(crate) to_policy: [[i16; WIDTH]; WIDTH],
    pub(crate) policy_bias: [[i16; WIDTH]; 2],
}

/// Why bytes are no network for this engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum NetworkError {
    #[error("this is not a narabe network")]
    NotANetwork,
    #[error(
        "the network has format {0} and width {1}; this engine reads format {VERSION} and width {PERSPECTIVE}"
    )]
    Mismatched(u8, u8),
    #[error("the network is damaged or cut short")]
    Damaged,
}

impl QuantisedWeights {
    pub(crate) fn zero() -> QuantisedWeights {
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
    pub(crate) fn numbers(&mut self) -> impl Iterator<Item = &mut i16> {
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

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<QuantisedWeights, NetworkError> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(NetworkError::NotANetwork)?;
        let (&[version, width], rest) = rest.split_first_chunk().ok_or(NetworkError::Damaged)?;
        if (version, usize::from(width)) != (VERSION, PERSPECTIVE) {
            return Err(NetworkError::Mismatched(version, width));
        }
        let (numbers, sum) = rest.split_last_chunk().ok_or(NetworkError::Damaged)?;
        let mut quantised = QuantisedWeights::zero();
        if numbers.len() != 2 * quantised.numbers().count()
            || crc32fast::hash(&bytes[..bytes.len() - sum.len()]) != u32::from_le_bytes(*sum)
        {
            return Err(NetworkError::Damaged);
        }
        for (number, pair) in quantised.numbers().zip(numbers.as_chunks().0) {
            *number = i16::from_le_bytes(*pair);
        }
        Ok(quantised)
    }

    #[cfg(any(test, feature = "training"))]
    pub(crate) fn into_bytes(mut self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        bytes.extend([VERSION, PERSPECTIVE as u8]);
        bytes.extend(self.numbers().flat_map(|number| number.to_le_bytes()));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}
