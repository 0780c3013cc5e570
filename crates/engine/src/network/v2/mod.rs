//! Format 2: a network that is whole in itself.
//!
//! 1. An empty point has a vector from Black's perspective and one from White's. Each is the sum of
//!    its [features]: its four lines, and the two sides' combinations of shapes, which follow the
//!    rule. The sum passes a clipped ReLU, and all of it is done in bytes.
//! 2. The points are [pooled](super::blocks).
//! 3. A point can get *messages* from its neighbours, up to three steps along each line. The shapes
//!    that a stone would make on a line gate what passes along it. So the messages tell what a move
//!    does for the points around it.
//! 4. Each side's *attacks*, the points where it makes a three or better, get messages, which are
//!    summed.
//! 5. Two hidden layers take both kinds of sum, the rule and the kinds of threat on the board. They
//!    give the value and the [`Forecasts`](file::Forecasts). The likelier a draw, the nearer the
//!    value is held to even.
//! 6. The policy rates a point by its own vector and by messages with gates of their own.

mod accumulator;
pub(crate) mod features;
pub(crate) mod file;
mod inference;
mod weights;

pub(crate) use file::QuantisedWeights;
pub(super) use inference::Inference;
pub(super) use weights::Weights;

use super::PERSPECTIVE;

/// How many vectors of 32 bytes a point has. Messages and the policy read only the first.
pub(crate) const BANKS: usize = 2;
/// The width of one side's perspective.
pub(crate) const CHANNELS: usize = BANKS * PERSPECTIVE;
/// The quantisation scale of features, points and blocks: the integer that stands for 1.
pub(crate) const POINT_UNIT: i8 = 32;
/// The ceiling of the clipped ReLU: so low that the sum of four neighbours fits in a byte.
pub(crate) const POINT_CEILING: i8 = 63;
/// The sum of the attacks' messages is divided by this, to bring it to about 1.
pub(crate) const ATTACK_DIVISOR: u8 = 4;
/// The quantisation scale of the gates.
pub(crate) const GATE_UNIT: i8 = 64;
