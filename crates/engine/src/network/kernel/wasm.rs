//! The kernel for WebAssembly with SIMD128. A module cannot detect instructions as it runs, so this
//! is chosen when it is built, by `-C target-feature=+simd128`.

use std::arch::wasm32::*;
use std::mem::transmute;

use super::{HEAD_BITS, Kernel, KernelTask, Lanes, Layer, POINT_CEILING, WIDTH};

#[derive(Clone, Copy, Debug)]
pub(in crate::network) struct Simd128;

impl Simd128 {
    #[inline(never)]
    pub(super) fn run<W: KernelTask>(self, task: W) -> W::Output {
        task.run(self)
    }
}

#[inline(always)]
fn vectors(lanes: &Lanes) -> &[v128; WIDTH / 8] {
    // SAFETY: both are 64 bytes of plain integers, and `Lanes` has the stricter alignment.
    unsafe { transmute::<&Lanes, &[v128; WIDTH / 8]>(lanes) }
}

#[inline(always)]
fn lanes(vector: impl Fn(usize) -> v128) -> Lanes {
    // SAFETY: both are 64 bytes of plain integers.
    unsafe { transmute::<[v128; WIDTH / 8], Lanes>([vector(0), vector(1), vector(2), vector(3)]) }
}

#[inline(always)]
fn zip(a: &Lanes, b: &Lanes, combine: impl Fn(v128, v128) -> v128) -> Lanes {
    lanes(|part| combine(vectors(a)[part], vectors(b)[part]))
}

impl Kernel for Simd128 {
    /// LLVM copies memory in 64-bit words here, and a vector that is then read from two such stores
    /// stalls the CPU. A volatile read stays whole.
    #[inline(always)]
    fn copy(self, from: &Lanes) -> Lanes {
        // SAFETY: the pointer comes from a reference.
        lanes(|part| unsafe { std::ptr::read_volatile(&vectors(from)[part]) })
    }

    #[inline(always)]
    fn add(self, a: Lanes, b: &Lanes) -> Lanes {
        zip(&a, b, |a, b| i16x8_add(a, b))
    }

    #[inline(always)]
    fn sub(self, a: Lanes, b: &Lanes) -> Lanes {
        zip(&a, b, |a, b| i16x8_sub(a, b))
    }

    #[inline(always)]
    fn saturating_add(self, a: Lanes, b: &Lanes) -> Lanes {
        zip(&a, b, |a, b| i16x8_add_sat(a, b))
    }

    #[inline(always)]
    fn clipped_change(self, new: Lanes, old: &Lanes) -> Lanes {
        let clipped =
            |point| i16x8_min(i16x8_max(point, i16x8_splat(0)), i16x8_splat(POINT_CEILING));
        zip(&new, old, |new, old| i16x8_sub(clipped(new), clipped(old)))
    }

    #[inline(always)]
    fn excess(self, square: Lanes, threshold: &Lanes) -> Lanes {
        zip(&square, threshold, |sum, threshold| {
            i16x8_max(i16x8_sub_sat(i16x8_shr(sum, 2), threshold), i16x8_splat(0))
        })
    }

    #[inline(always)]
    fn requantised(self, sums: &[i32; WIDTH]) -> Lanes {
        // SAFETY: any bits make a vector.
        let wide = unsafe { transmute::<[i32; WIDTH], [[v128; 2]; WIDTH / 8]>(*sums) };
        lanes(|part| {
            let [low, high] = wide[part];
            i16x8_narrow_i32x4(i32x4_shr(low, HEAD_BITS), i32x4_shr(high, HEAD_BITS))
        })
    }

    #[inline(always)]
    fn dot(self, a: &Lanes, b: &Lanes) -> i32 {
        let part = |part: usize| i32x4_dot_i16x8(vectors(a)[part], vectors(b)[part]);
        let sum = i32x4_add(i32x4_add(part(0), part(1)), i32x4_add(part(2), part(3)));
        let sum = i32x4_add(sum, i32x4_shuffle::<2, 3, 0, 1>(sum, sum));
        i32x4_extract_lane::<0>(i32x4_add(sum, i32x4_shuffle::<1, 0, 3, 2>(sum, sum)))
    }

    #[inline(always)]
    fn apply(self, layer: &Layer, inputs: &Lanes, sums: &mut [i32; WIDTH]) {
        // SAFETY: any bits make a vector or an integer.
        unsafe {
            let mut wide = transmute::<[i32; WIDTH], [[v128; WIDTH / 8]; 2]>(*sums);
            for (halves, &pair) in layer.0.iter().zip(inputs.0.as_chunks::<2>().0) {
                let pair = i32x4_splat(transmute::<[i16; 2], i32>(pair));
                for (wide, weights) in wide.iter_mut().zip(halves) {
                    for (sum, &weights) in wide.iter_mut().zip(vectors(weights)) {
                        *sum = i32x4_add(*sum, i32x4_dot_i16x8(weights, pair));
                    }
                }
            }
            *sums = transmute::<[[v128; WIDTH / 8]; 2], [i32; WIDTH]>(wide);
        }
    }
}
