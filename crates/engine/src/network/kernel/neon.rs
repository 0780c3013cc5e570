//! The kernel for 64-bit ARM.

use std::arch::aarch64::*;
use std::mem::transmute;

use super::{
    ByteKernel, Bytes, Kernel, KernelTask, Lanes, Layer, Messages, Neighbourhood, PointGates,
    PolicyWeights, WIDTH,
};

#[derive(Clone, Copy, Debug)]
pub(in crate::network) struct Neon(());

impl Neon {
    pub(super) fn detect() -> Option<Neon> {
        std::arch::is_aarch64_feature_detected!("neon").then_some(Neon(()))
    }

    #[target_feature(enable = "neon")]
    pub(super) fn run<W: KernelTask>(self, task: W) -> W::Output {
        task.run(self)
    }
}

impl Neon {
    /// Multiplies unsigned inputs by weights, and adds each two neighbours with saturation.
    #[inline(always)]
    fn products(self, inputs: int8x16_t, weights: int8x16_t) -> int16x8_t {
        // SAFETY: `self` shows that the CPU has NEON.
        unsafe {
            let inputs = vreinterpretq_u16_s8(inputs);
            let weights = vreinterpretq_s16_s8(weights);
            let even = vreinterpretq_s16_u16(vandq_u16(inputs, vdupq_n_u16(255)));
            let odd = vreinterpretq_s16_u16(vshrq_n_u16::<8>(inputs));
            vqaddq_s16(
                vmulq_s16(even, vshrq_n_s16::<8>(vshlq_n_s16::<8>(weights))),
                vmulq_s16(odd, vshrq_n_s16::<8>(weights)),
            )
        }
    }
}

#[inline(always)]
fn halves(bytes: &Bytes) -> [int8x16_t; 2] {
    // SAFETY: both are 32 bytes of plain integers.
    unsafe { transmute::<Bytes, [int8x16_t; 2]>(*bytes) }
}

#[inline(always)]
fn words(messages: Messages) -> [int16x8_t; 2] {
    // SAFETY: both are 32 bytes of plain integers.
    unsafe { transmute::<Messages, [int16x8_t; 2]>(messages) }
}

/// The compiler vectorises the provided `point`, `exchange` and `gather` well.
impl ByteKernel for Neon {
    #[inline(always)]
    fn messages(self, around: Neighbourhood, gates: PointGates, bias: &Messages) -> Messages {
        // SAFETY: `self` shows that the CPU has NEON, and any bits make an integer.
        unsafe {
            let mut both = words(*bias);
            for (half, sums) in both.iter_mut().enumerate() {
                let part = |bytes| halves(bytes)[half];
                *sums = vqaddq_s16(*sums, self.products(part(around.own()), part(gates.own)));
                for (line, gate) in gates.lines.into_iter().enumerate() {
                    let ([a, b, c, d], [e, f]) = around.along(line);
                    let near = vaddq_s8(vaddq_s8(part(a), part(b)), vaddq_s8(part(c), part(d)));
                    let far = vaddq_s8(part(e), part(f));
                    *sums = vqaddq_s16(*sums, self.products(near, part(&gate.near)));
                    *sums = vqaddq_s16(*sums, self.products(far, part(&gate.far)));
                }
                *sums = vmaxq_s16(*sums, vdupq_n_s16(0));
            }
            transmute::<[int16x8_t; 2], Messages>(both)
        }
    }

    #[inline(always)]
    fn rating(self, around: Neighbourhood, messages: Messages, weights: &PolicyWeights) -> i32 {
        // SAFETY: `self` shows that the CPU has NEON.
        unsafe {
            let mut sum = vdupq_n_s32(0);
            for half in 0..2 {
                let own = self.products(halves(around.own())[half], halves(&weights.own)[half]);
                for (a, b) in [
                    (words(messages)[half], words(weights.messages)[half]),
                    (own, vdupq_n_s16(PolicyWeights::OWN_FACTOR)),
                ] {
                    sum = vmlal_high_s16(vmlal_s16(sum, vget_low_s16(a), vget_low_s16(b)), a, b);
                }
            }
            vaddvq_s32(sum)
        }
    }
}

impl Kernel for Neon {
    #[inline(always)]
    fn bytes(self) -> impl ByteKernel {
        self
    }

    #[inline(always)]
    fn dot(self, a: &Lanes, b: &Lanes) -> i32 {
        // SAFETY: `self` shows that the CPU has NEON, and any bits make a vector.
        unsafe {
            let [a, b] = transmute::<[Lanes; 2], [[int16x8_t; 4]; 2]>([*a, *b]);
            let mut low = vdupq_n_s32(0);
            let mut high = vdupq_n_s32(0);
            for (a, b) in a.into_iter().zip(b) {
                low = vmlal_s16(low, vget_low_s16(a), vget_low_s16(b));
                high = vmlal_high_s16(high, a, b);
            }
            vaddvq_s32(vaddq_s32(low, high))
        }
    }

    #[inline(always)]
    fn apply(self, layer: &Layer, inputs: &Lanes, sums: &mut [i32; WIDTH]) {
        // SAFETY: `self` shows that the CPU has NEON, and any bits make a vector or an integer.
        unsafe {
            // NEON has no instruction that multiplies and adds neighbours. So each output keeps a
            // sum for the even inputs beside one for the odd, and they are added once, at the end.
            let mut halves = [[vdupq_n_s32(0); 2]; WIDTH / 4];
            for (weights, &pair) in layer.0.iter().zip(inputs.0.as_chunks::<2>().0) {
                let weights = transmute::<[Lanes; 2], [int16x8_t; WIDTH / 4]>(*weights);
                let pair = transmute::<[[i16; 2]; 4], int16x8_t>([pair; 4]);
                for ([low, high], weights) in halves.iter_mut().zip(weights) {
                    *low = vmlal_s16(*low, vget_low_s16(weights), vget_low_s16(pair));
                    *high = vmlal_high_s16(*high, weights, pair);
                }
            }
            let mut wide = transmute::<[i32; WIDTH], [int32x4_t; WIDTH / 4]>(*sums);
            for (sum, [low, high]) in wide.iter_mut().zip(halves) {
                *sum = vaddq_s32(*sum, vpaddq_s32(low, high));
            }
            *sums = transmute::<[int32x4_t; WIDTH / 4], [i32; WIDTH]>(wide);
        }
    }
}
