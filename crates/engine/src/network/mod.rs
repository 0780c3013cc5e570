//! The network (NNUE), which corrects the tables' evaluation and their policy.
//!
//! 1. Each of an empty point's four lines, four cells either way, is an input feature, with a
//!    vector of 16 numbers from Black's perspective and 16 from White's.
//! 2. The [`Accumulator`] holds the sum of each point's four vectors, which passes a clipped ReLU.
//!    A stone changes one vector of 32 points at most.
//! 3. The points are pooled in blocks of 4×4. The head gets the sum of all blocks, and that of what
//!    each 2×2 blocks hold above a threshold: this tells clustered strength from scattered.
//! 4. One hidden layer feeds the value head, and the policy head's weights for rating each point.
//!
//! A point with no stone near adds nothing, so the network serves boards of any size.

mod accumulator;
pub(crate) mod file;
mod kernel;
pub(crate) mod line;

use std::fmt;
use std::io::{self, Read};
use std::sync::{Arc, LazyLock};

use narabe_rules::{PerSide, Side};

pub(crate) use accumulator::Accumulator;
pub use file::NetworkError;
use file::QuantisedWeights;
use kernel::{Lanes, Layer};

/// The width of one side's perspective of a line or a point.
pub(crate) const PERSPECTIVE: usize = 16;
/// The width of both perspectives, and of the hidden layer.
pub(crate) const WIDTH: usize = 2 * PERSPECTIVE;
/// The side of a block, in points.
pub(crate) const BLOCK: usize = 4;
/// The quantisation scale of lines, points and blocks: the integer that stands for 1.
pub(crate) const POINT_UNIT: i16 = 128;
/// The ceiling of the clipped ReLU: so low that the sum over four blocks cannot overflow.
pub(crate) const POINT_CEILING: i16 = 4 * POINT_UNIT - 1;
/// The quantisation scale from the hidden layer on, as a power of two.
pub(crate) const HEAD_BITS: u32 = 10;

/// No more of a file is read.
const MAX_FILE_BYTES: u64 = 8 << 20;
/// The file of the network that is built in.
pub(crate) const EMBEDDED: &[u8] = include_bytes!("../../tables/network.bin");

/// A trained network for an [`Engine`](crate::Engine). The default is the one that is built in.
/// Clones share their weights.
#[derive(Clone)]
pub struct Network {
    pub(crate) weights: Arc<NetworkWeights>,
    checksum: u32,
}

impl Network {
    /// Reads a file that the trainer wrote. One that is damaged, or is for another engine, is
    /// refused with the reason.
    pub fn read(file: impl Read) -> io::Result<Network> {
        let mut bytes = Vec::new();
        file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        Network::from_bytes(&bytes).map_err(io::Error::other)
    }

    fn from_bytes(bytes: &[u8]) -> Result<Network, NetworkError> {
        let weights = Arc::new(NetworkWeights::new(&QuantisedWeights::from_bytes(bytes)?));
        let checksum = bytes.last_chunk().map_or(0, |&sum| u32::from_le_bytes(sum));
        Ok(Network { weights, checksum })
    }

    /// The CRC-32 that ends its file, by which a network is known.
    pub fn checksum(&self) -> u32 {
        self.checksum
    }
}

impl Default for Network {
    fn default() -> Network {
        static NETWORK: LazyLock<Network> =
            LazyLock::new(|| Network::from_bytes(EMBEDDED).expect("a test reads this network"));
        NETWORK.clone()
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Network({:08x})", self.checksum)
    }
}

/// The weights, laid out for inference: Black's perspective first, whoever is to move.
pub(crate) struct NetworkWeights {
    /// By [`line::index`].
    lines: Box<[Lanes; line::CAPACITY]>,
    point_bias: Lanes,
    /// By the side to move.
    heads: PerSide<Head>,
}

struct Head {
    threshold: Lanes,
    /// From the sum of all blocks, and from the sum of what is above the threshold.
    to_hidden: [Layer; 2],
    hidden_bias: Lanes,
    to_value: Lanes,
    to_policy: Layer,
    /// For a free move, and for one under a threat.
    policy_bias: [Lanes; 2],
}

impl NetworkWeights {
    pub(crate) fn new(quantised: &QuantisedWeights) -> NetworkWeights {
        let mut lines = vec![Lanes::default(); line::CAPACITY];
        for line in line::all() {
            let [black, white] = Side::BOTH.map(|side| quantised.lines[line.row(side)]);
            lines[line.index()] = Lanes::from_perspectives(black, white);
        }
        NetworkWeights {
            lines: lines.try_into().unwrap_or_else(|_| unreachable!("the length fits")),
            point_bias: Lanes::from_perspectives(quantised.point_bias, quantised.point_bias),
            heads: PerSide::from_fn(|to_move| Head::new(quantised, to_move)),
        }
    }
}

impl Head {
    fn new(quantised: &QuantisedWeights, to_move: Side) -> Head {
        // The file has the mover's perspective first.
        let place = |lane: usize| (lane + PERSPECTIVE * to_move as usize) % WIDTH;
        let by_colour =
            |numbers: [i16; WIDTH]| Lanes(std::array::from_fn(|lane| numbers[place(lane)]));
        Head {
            threshold: by_colour(quantised.threshold),
            to_hidden: [0, 1]
                .map(|sum| Layer::new(|from, to| quantised.to_hidden[sum][place(from)][to])),
            hidden_bias: Lanes(quantised.hidden_bias),
            to_value: Lanes(quantised.to_value),
            to_policy: Layer::new(|from, to| quantised.to_policy[from][place(to)]),
            policy_bias: quantised.policy_bias.map(by_colour),
        }
    }
}

#[cfg(test)]
mod tests;
