//! Format 1: a network that corrects the tables' evaluation and their policy. Levels 1 to 9 use it.
//!
//! 1. Each of an empty point's four lines, four cells either way, is an input feature, with a
//!    vector of 16 numbers from Black's perspective and 16 from White's.
//! 2. The accumulator holds the sum of each point's four vectors, which passes a clipped ReLU.
//! 3. The points are [pooled](super::blocks).
//! 4. One hidden layer feeds the value head, and the policy head's weights for rating each point.

mod accumulator;
mod file;

use narabe_rules::{PerSide, Side};

pub(super) use accumulator::Accumulator;
pub(super) use file::QuantisedWeights;

use super::kernel::{Lanes, Layer};
use super::{PERSPECTIVE, WIDTH, line};

/// The ceiling of the clipped ReLU: so low that the sum over four blocks cannot overflow.
pub(super) const POINT_CEILING: i16 = 511;

/// The weights, laid out for inference: Black's perspective first, whoever is to move.
pub(super) struct Weights {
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

impl Weights {
    pub(super) fn new(quantised: &QuantisedWeights) -> Box<Weights> {
        let mut lines = vec![Lanes::default(); line::CAPACITY];
        for line in line::all() {
            let [black, white] = Side::BOTH.map(|side| quantised.lines[line.row(side)]);
            lines[line.index()] = Lanes::from_perspectives(black, white);
        }
        Box::new(Weights {
            lines: lines.try_into().unwrap_or_else(|_| unreachable!("the length fits")),
            point_bias: Lanes::from_perspectives(quantised.point_bias, quantised.point_bias),
            heads: PerSide::from_fn(|to_move| Head::new(quantised, to_move)),
        })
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
