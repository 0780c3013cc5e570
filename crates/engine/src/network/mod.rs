//! The network, which corrects the tables' estimate and their ratings of moves.
//!
//! 1. Each of an empty point's four lines, four cells either way, has a learnt vector: 16 numbers
//!    as Black sees it and 16 as White does.
//! 2. A point's four vectors are added and clipped. A stone changes one vector of 32 points at most.
//! 3. The points are summed in blocks of 4×4. The head gets the sum of all blocks, and that of what
//!    each 2×2 blocks hold above a threshold: so it knows whether strength is gathered or scattered.
//! 4. One hidden layer gives the correction of the estimate, and the weights that rate each point.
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

/// The numbers in one side's view of a line or a point.
pub(crate) const PERSPECTIVE: usize = 16;
/// The numbers in both views, and in the hidden layer.
pub(crate) const WIDTH: usize = 2 * PERSPECTIVE;
/// The side of a block, in points.
pub(crate) const BLOCK: usize = 4;
/// What stands for 1 in the numbers of lines, points and blocks.
pub(crate) const POINT_UNIT: i16 = 128;
/// Where a point's numbers are clipped: so low that the sum over four blocks cannot overflow.
pub(crate) const POINT_CEILING: i16 = 4 * POINT_UNIT - 1;
/// What stands for 1 from the hidden layer on, as a power of two.
pub(crate) const HEAD_BITS: u32 = 10;

/// No more of a file is read.
const LONGEST_FILE: u64 = 8 << 20;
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
        file.take(LONGEST_FILE).read_to_end(&mut bytes)?;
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

/// The weights, laid out for the search: Black's view first, whoever is to move.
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
    pub(crate) fn new(stored: &QuantisedWeights) -> NetworkWeights {
        let mut lines = vec![Lanes::default(); line::CAPACITY];
        for line in line::all() {
            let [black, white] = Side::BOTH.map(|side| stored.lines[line.row(side)]);
            lines[line.index()] = Lanes::from_views(black, white);
        }
        NetworkWeights {
            lines: lines.try_into().unwrap_or_else(|_| unreachable!("the length fits")),
            point_bias: Lanes::from_views(stored.point_bias, stored.point_bias),
            heads: PerSide::from_fn(|to_move| Head::new(stored, to_move)),
        }
    }
}

impl Head {
    fn new(stored: &QuantisedWeights, to_move: Side) -> Head {
        // The file has the mover's view first.
        let place = |lane: usize| (lane + PERSPECTIVE * to_move as usize) % WIDTH;
        let by_colour =
            |numbers: [i16; WIDTH]| Lanes(std::array::from_fn(|lane| numbers[place(lane)]));
        Head {
            threshold: by_colour(stored.threshold),
            to_hidden: [0, 1]
                .map(|sum| Layer::new(|from, to| stored.to_hidden[sum][place(from)][to])),
            hidden_bias: Lanes(stored.hidden_bias),
            to_value: Lanes(stored.to_value),
            to_policy: Layer::new(|from, to| stored.to_policy[from][place(to)]),
            policy_bias: stored.policy_bias.map(by_colour),
        }
    }
}

#[cfg(test)]
mod tests;
