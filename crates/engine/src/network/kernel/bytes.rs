//! The arithmetic on points of format 2, whose numbers are bytes.

use std::array::from_fn;

use narabe_rules::Size;

use super::Lanes;
use crate::network::v2::{ATTACK_DIVISOR, BANKS, GATE_UNIT, POINT_CEILING, POINT_UNIT};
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

/// All the banks of a feature or a point: one cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(64))]
pub(in crate::network) struct Vector(pub(in crate::network) [Bytes; BANKS]);

/// What passes along a line from the neighbours one or two steps away, and from those at three.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(in crate::network) struct Gate {
    pub(in crate::network) near: Bytes,
    pub(in crate::network) far: Bytes,
}

/// One for each two neighbouring lanes of a bank.
pub(in crate::network) type Messages = [i16; PERSPECTIVE];

/// The points from three rows below a point to three rows above it. Messages come from their first
/// bank.
#[derive(Clone, Copy)]
pub(in crate::network) struct Neighbourhood<'a>(
    pub(in crate::network) &'a [Vector; 2 * Neighbourhood::MIDDLE + 1],
);

impl<'a> Neighbourhood<'a> {
    /// The length of a row, with room for the neighbours past the edge. It is odd, so that a board's
    /// points spread over all of the processor's cache.
    pub(in crate::network) const ROW: usize = Size::LONGEST + 3;
    pub(in crate::network) const MIDDLE: usize = 3 * (Neighbourhood::ROW + 1);

    #[inline(always)]
    pub(super) fn own(self) -> &'a Bytes {
        &self.0[Neighbourhood::MIDDLE].0[0]
    }

    /// The four near neighbours and the two far ones, on the line with this place in
    /// `Direction::ALL`.
    #[inline(always)]
    pub(super) fn along(self, line: usize) -> ([&'a Bytes; 4], [&'a Bytes; 2]) {
        const ROW: usize = Neighbourhood::ROW;
        let step = [1, ROW, ROW + 1, ROW - 1][line];
        let at = |steps: usize| &self.0[Neighbourhood::MIDDLE - 3 * step + steps * step].0[0];
        ([at(1), at(2), at(4), at(5)], [at(0), at(6)])
    }
}

/// The gates of one point: its own, and those of its lines.
#[derive(Clone, Copy)]
pub(in crate::network) struct PointGates<'a> {
    pub(in crate::network) own: &'a Bytes,
    pub(in crate::network) lines: [&'a Gate; 4],
}

/// The quantisation scale of messages, as a power of two.
const MESSAGE_BITS: u32 = POINT_UNIT.ilog2() + GATE_UNIT.ilog2();

/// The policy's weights for one position.
#[repr(C, align(32))]
pub(in crate::network) struct PolicyWeights {
    pub(in crate::network) message_bias: Messages,
    pub(super) messages: Messages,
    pub(super) own: Bytes,
}

impl PolicyWeights {
    const OWN_BITS: u32 = 5;
    /// Brings a point's own products to the scale of the messages'.
    pub(super) const OWN_FACTOR: i16 =
        1 << (MESSAGE_BITS + HEAD_BITS - POINT_UNIT.ilog2() - Self::OWN_BITS);
    /// Brings a [`rating`](ByteKernel::rating) to the policy's units.
    pub(in crate::network) const SHIFT: u32 =
        MESSAGE_BITS + HEAD_BITS - TableWeights::PER_NAT.ilog2();

    /// From the policy head's two outputs. The biases are read at the scale of the messages, which
    /// halves them.
    #[inline(always)]
    pub(in crate::network) fn new(own: &Lanes, messages: &Lanes) -> Self {
        PolicyWeights {
            message_bias: from_fn(|lane| messages.0[PERSPECTIVE + lane]),
            messages: from_fn(|lane| messages.0[lane]),
            own: Bytes::narrowed(own, HEAD_BITS - Self::OWN_BITS),
        }
    }
}

/// The provided methods are the reference, lane by lane.
pub(in crate::network) trait ByteKernel: Copy {
    #[inline(always)]
    fn copy(self, vector: &Vector) -> Vector {
        *vector
    }

    /// A point's output: its features, added in pairs and then in order with saturation, past the
    /// clipped ReLU.
    #[inline(always)]
    fn point(self, [a, b, c, d, e, f]: [&Vector; 6]) -> Vector {
        let mut point = Vector::default();
        for bank in 0..BANKS {
            for lane in 0..WIDTH {
                let pair =
                    |a: &Vector, b: &Vector| a.0[bank].0[lane].saturating_add(b.0[bank].0[lane]);
                let sum = pair(a, b).saturating_add(pair(c, d)).saturating_add(pair(e, f));
                point.0[bank].0[lane] = sum.clamp(0, POINT_CEILING);
            }
        }
        point
    }

    /// Changes the output of one of a block's points from `old` to `new`.
    #[inline(always)]
    fn exchange(self, block: &mut [Lanes; BANKS], old: &Vector, new: &Vector) {
        for (bank, block) in block.iter_mut().enumerate() {
            for lane in 0..WIDTH {
                let change = new.0[bank].0[lane].wrapping_sub(old.0[bank].0[lane]);
                block.0[lane] = block.0[lane].wrapping_add(change.into());
            }
        }
    }

    /// The messages to a point, past a ReLU. Each starts from its bias, and adds the gated point and
    /// each line's gated neighbours, near and then far, with saturation.
    #[inline(always)]
    fn messages(self, around: Neighbourhood, gates: PointGates, bias: &Messages) -> Messages {
        let mut messages = *bias;
        let mut add = |points: &[&Bytes], gate: &Bytes| {
            let inputs = from_fn(|lane| points.iter().map(|it| i16::from(it.0[lane])).sum());
            for (message, product) in messages.iter_mut().zip(products(inputs, gate)) {
                *message = message.saturating_add(product);
            }
        };
        add(&[around.own()], gates.own);
        for (line, gate) in gates.lines.into_iter().enumerate() {
            let (near, far) = around.along(line);
            add(&near, &gate.near);
            add(&far, &gate.far);
        }
        messages.map(|it| it.max(0))
    }

    /// Adds each message to its sum, less [`GATHER_BITS`], with saturation.
    #[inline(always)]
    fn gather(self, sums: Messages, messages: Messages) -> Messages {
        from_fn(|lane| sums[lane].saturating_add(messages[lane] >> GATHER_BITS))
    }

    /// A move's rating: the weighted sum of its point's output and of its messages.
    #[inline(always)]
    fn rating(self, around: Neighbourhood, messages: Messages, weights: &PolicyWeights) -> i32 {
        let own = products(around.own().0.map(i16::from), &weights.own);
        (0..PERSPECTIVE).fold(0, |sum: i32, lane| {
            sum.wrapping_add(i32::from(messages[lane]) * i32::from(weights.messages[lane]))
                .wrapping_add(i32::from(own[lane]) * i32::from(PolicyWeights::OWN_FACTOR))
        })
    }
}

/// Brings messages to the head's scale, and divides them by [`ATTACK_DIVISOR`].
pub(super) const GATHER_BITS: u32 = MESSAGE_BITS - HEAD_BITS + ATTACK_DIVISOR.ilog2();

/// Multiplies inputs of at most 255 by weights, and adds each two neighbours with saturation.
#[inline(always)]
fn products(inputs: [i16; WIDTH], weights: &Bytes) -> [i16; PERSPECTIVE] {
    let product = |lane: usize| inputs[lane] * i16::from(weights.0[lane]);
    from_fn(|pair| product(2 * pair).saturating_add(product(2 * pair + 1)))
}
