//! The numbers in a file of format 2: the features' vectors as signed bytes, and then the fields of
//! [`HeadWeights`] in order, as little-endian 16-bit numbers.

use super::{BANKS, CHANNELS, features};
use crate::board::PatternSums;
use crate::network::file::read_words;
use crate::network::{NetworkError, WIDTH};
use crate::pattern::Threat;
use crate::tables::weights::DISPLACEMENTS;

type Row<T> = [T; WIDTH];
/// By input, and then by output.
type Matrix<T> = [Row<T>; WIDTH];

/// By [`features::movers_gate`]: for the near neighbours and for the far ones. Each number is
/// within the range of a byte.
pub(crate) type Gates<T> = [[Row<T>; 2]; features::GATES];

/// What the second hidden layer tells beside the value, in this order: the logit of a draw, and
/// the logarithms of the downside and the upside.
pub(crate) type Forecasts<T> = [T; 3];

/// All weights past the points. The mover's perspective comes first.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct HeadWeights<T> {
    pub(crate) threshold: [Row<T>; BANKS],
    /// From the sum of all blocks, and from the sum of what is above the threshold.
    pub(crate) to_first: [[Matrix<T>; BANKS]; 2],
    /// The first hidden layer's bias is the sum of one row from here, and two from the next.
    pub(crate) by_rule: [Row<T>; features::RULES],
    pub(crate) by_threats: [[Row<T>; PatternSums::THREAT_MASKS]; 2],
    pub(crate) to_second: Matrix<T>,
    pub(crate) second_bias: Row<T>,
    /// From each of the hidden layers.
    pub(crate) to_value: [Row<T>; 2],
    pub(crate) to_forecasts: Forecasts<Row<T>>,
    /// From the first hidden layer to the weights of a point's own vector, and to the 16 weights
    /// and the 16 biases of its messages.
    pub(crate) to_policy: [Matrix<T>; 2],
    /// By the danger that the mover is in.
    pub(crate) policy_bias: [[Row<T>; 2]; 3],
    pub(crate) displacements: [Row<T>; DISPLACEMENTS],
    /// The policy's, those of the mover's attacks, and those of the other side's.
    pub(crate) gates: [Gates<T>; 3],
    /// By the threat: the biases of the messages to the mover's attack, and to the other side's.
    pub(crate) attack_bias: [Row<T>; Threat::COUNT],
    pub(crate) from_attacks: Matrix<T>,
}

/// How many slices [`HeadWeights::tensors`] gives.
pub(crate) const TENSORS: usize = 15;

impl<T: Copy + Default> HeadWeights<T> {
    pub(crate) fn zero() -> Box<HeadWeights<T>> {
        let row = [T::default(); WIDTH];
        Box::new(HeadWeights {
            threshold: [row; _],
            to_first: [[[row; _]; _]; _],
            by_rule: [row; _],
            by_threats: [[row; _]; _],
            to_second: [row; _],
            second_bias: row,
            to_value: [row; _],
            to_forecasts: [row; _],
            to_policy: [[row; _]; _],
            policy_bias: [[row; _]; _],
            displacements: [row; _],
            gates: [[[row; _]; _]; _],
            attack_bias: [row; _],
            from_attacks: [row; _],
        })
    }

    /// The numbers, in the file's order.
    pub(crate) fn tensors(&mut self) -> [&mut [T]; TENSORS] {
        let [from_all, from_clusters] = &mut self.to_first;
        [
            self.threshold.as_flattened_mut(),
            from_all.as_flattened_mut().as_flattened_mut(),
            from_clusters.as_flattened_mut().as_flattened_mut(),
            self.by_rule.as_flattened_mut(),
            self.by_threats.as_flattened_mut().as_flattened_mut(),
            self.to_second.as_flattened_mut(),
            &mut self.second_bias,
            self.to_value.as_flattened_mut(),
            self.to_forecasts.as_flattened_mut(),
            self.to_policy.as_flattened_mut().as_flattened_mut(),
            self.policy_bias.as_flattened_mut().as_flattened_mut(),
            self.displacements.as_flattened_mut(),
            self.gates.as_flattened_mut().as_flattened_mut().as_flattened_mut(),
            self.attack_bias.as_flattened_mut(),
            self.from_attacks.as_flattened_mut(),
        ]
    }
}

/// The weights as they are stored.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct QuantisedWeights {
    /// One perspective's vector of each of the [`features`].
    pub(crate) features: Vec<[i8; CHANNELS]>,
    pub(crate) head: Box<HeadWeights<i16>>,
}

impl QuantisedWeights {
    pub(crate) fn read(bytes: &[u8]) -> Result<QuantisedWeights, NetworkError> {
        let (features, words) =
            bytes.split_at_checked(features::COUNT * CHANNELS).ok_or(NetworkError::Damaged)?;
        let mut head = HeadWeights::zero();
        read_words(head.tensors().into_iter().flatten(), words)?;
        let features = features.as_chunks().0.iter().map(|row| row.map(u8::cast_signed)).collect();
        Ok(QuantisedWeights { features, head })
    }

    /// The whole file.
    #[cfg(feature = "training")]
    pub(crate) fn into_bytes(mut self) -> Vec<u8> {
        use crate::network::file::{Contents, Format};
        let features = self.features.as_flattened().iter().map(|it| it.cast_unsigned());
        let head = self.head.tensors().into_iter().flatten().flat_map(|it| it.to_le_bytes());
        Contents { format: Format::V2, numbers: &Vec::from_iter(features.chain(head)) }.to_bytes()
    }
}
