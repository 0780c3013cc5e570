//! The kernel for 64-bit ARM.

use std::arch::aarch64::*;
use std::mem::transmute;

use super::{Kernel, KernelTask, Lanes, Layer, WIDTH};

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

impl Kernel for Neon {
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
