//! The arithmetic on points of format 2, whose numbers are bytes.

use std::array::from_fn;

use super::Lanes;
use crate::board::Cell;
use crate::network::v2::{GATE_UNIT, POINT_CEILING, POINT_UNIT};
use crate::network::{HEAD_BITS, PERSPECTIVE, WIDTH};
use crate::tables::TableWeights;

/// Both perspectives of a feature, a point or a gate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(32))]
pub(in crate::network) struct Bytes(pub(in crate::network) [i8; WIDTH]);

impl Bytes {
    /// Drops so many bits of each lane, rounding, and saturates.
    #[inline(always)]
    pub(in crate::network) fn narrowed(lanes: &Lanes, bits: u32) -> Bytes {
        let mut bytes = Bytes::default();
        for (byte, lane) in bytes.0.iter_mut().zip(lanes.0) {
            *byte = (lane.saturating_add(1 << bits >> 1) >> bits).clamp(-128, 127) as i8;
        }
        bytes
    }
}

/// The points from two rows below a cell to two rows above it, as cells are numbered.
#[derive(Clone, Copy)]
pub(in crate::network) struct Neighbourhood<'a>(
    pub(in crate::network) &'a [Bytes; 2 * Neighbourhood::MIDDLE + 1],
);

impl<'a> Neighbourhood<'a> {
    pub(in crate::network) const MIDDLE: usize = 2 * (Cell::ROW + 1);

    #[inline(always)]
    pub(super) fn own(self) -> &'a Bytes {
        &self.0[Neighbourhood::MIDDLE]
    }

    /// The four neighbours on the line with this place in `Direction::ALL`.
    #[inline(always)]
    pub(super) fn along(self, line: usize) -> [&'a Bytes; 4] {
        let step = [1, Cell::ROW, Cell::ROW + 1, Cell::ROW - 1][line];
        let first = Neighbourhood::MIDDLE - 2 * step;
        let at = |steps: usize| &self.0[first + steps * step];
        [at(0), at(1), at(3), at(4)]
    }
}

/// The policy's weights for one position. A message is the sum of two neighbouring lanes' gated
/// inputs, so there are 16.
#[repr(C, align(32))]
pub(in crate::network) struct PolicyWeights {
    pub(super) message_bias: [i16; PERSPECTIVE],
    pub(super) messages: [i16; PERSPECTIVE],
    pub(super) own: Bytes,
    pub(super) own_gate: Bytes,
}

impl PolicyWeights {
    const MESSAGE_BITS: u32 = POINT_UNIT.ilog2() + GATE_UNIT.ilog2();
    const OWN_BITS: u32 = 5;
    /// Brings a point's own products to the scale of the messages'.
    pub(super) const OWN_FACTOR: i16 =
        1 << (Self::MESSAGE_BITS + HEAD_BITS - POINT_UNIT.ilog2() - Self::OWN_BITS);
    /// Brings a [`rating`](ByteKernel::rating) to the policy's units.
    pub(in crate::network) const SHIFT: u32 =
        Self::MESSAGE_BITS + HEAD_BITS - TableWeights::PER_NAT.ilog2();

    /// From the policy head's two outputs. The biases are read at the scale of the messages, which
    /// halves them.
    #[inline(always)]
    pub(in crate::network) fn new(own: &Lanes, messages: &Lanes, own_gate: &Bytes) -> Self {
        PolicyWeights {
            message_bias: from_fn(|lane| messages.0[PERSPECTIVE + lane]),
            messages: from_fn(|lane| messages.0[lane]),
            own: Bytes::narrowed(own, HEAD_BITS - Self::OWN_BITS),
            own_gate: *own_gate,
        }
    }
}

/// The provided methods are the reference, lane by lane.
pub(in crate::network) trait ByteKernel: Copy {
    #[inline(always)]
    fn copy(self, bytes: &Bytes) -> Bytes {
        *bytes
    }

    /// A point's output: its features, added in pairs and then in order with saturation, past the
    /// clipped ReLU.
    #[inline(always)]
    fn point(self, [a, b, c, d, e, f]: [&Bytes; 6]) -> Bytes {
        let mut point = Bytes::default();
        for lane in 0..WIDTH {
            let pair = |a: &Bytes, b: &Bytes| a.0[lane].saturating_add(b.0[lane]);
            let sum = pair(a, b).saturating_add(pair(c, d)).saturating_add(pair(e, f));
            point.0[lane] = sum.clamp(0, POINT_CEILING);
        }
        point
    }

    /// A block, with the output of one of its points changed from `old` to `new`.
    #[inline(always)]
    fn exchange(self, block: &Lanes, old: &Bytes, new: &Bytes) -> Lanes {
        let mut block = *block;
        for lane in 0..WIDTH {
            let change = new.0[lane].wrapping_sub(old.0[lane]);
            block.0[lane] = block.0[lane].wrapping_add(change.into());
        }
        block
    }

    /// A move's rating: the weighted sum of its point's output and of its messages past a ReLU. A
    /// message starts from its bias, and adds the gated point and each line's gated neighbours, with
    /// saturation.
    #[inline(always)]
    fn rating(self, around: Neighbourhood, gates: [&Bytes; 4], weights: &PolicyWeights) -> i32 {
        let mut messages = weights.message_bias;
        let mut add = |inputs: [i16; WIDTH], gate: &Bytes| {
            for (message, product) in messages.iter_mut().zip(products(inputs, gate)) {
                *message = message.saturating_add(product);
            }
        };
        let own = around.own().0.map(i16::from);
        add(own, &weights.own_gate);
        for (line, gate) in gates.into_iter().enumerate() {
            let [a, b, c, d] = around.along(line).map(|it| it.0.map(i16::from));
            add(from_fn(|lane| a[lane] + b[lane] + c[lane] + d[lane]), gate);
        }
        let own = products(own, &weights.own);
        (0..PERSPECTIVE).fold(0, |sum: i32, lane| {
            sum.wrapping_add(i32::from(messages[lane].max(0)) * i32::from(weights.messages[lane]))
                .wrapping_add(i32::from(own[lane]) * i32::from(PolicyWeights::OWN_FACTOR))
        })
    }
}

/// Multiplies inputs of at most 255 by weights, and adds each two neighbours with saturation.
#[inline(always)]
fn products(inputs: [i16; WIDTH], weights: &Bytes) -> [i16; PERSPECTIVE] {
    let product = |lane: usize| inputs[lane] * i16::from(weights.0[lane]);
    from_fn(|pair| product(2 * pair).saturating_add(product(2 * pair + 1)))
}
