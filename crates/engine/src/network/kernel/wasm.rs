//! The kernel for WebAssembly with SIMD128. A module cannot detect instructions as it runs, so this
//! is chosen when it is built, by `-C target-feature=+simd128`.

use std::arch::wasm32::*;
use std::mem::transmute;

use super::bytes::GATHER_BITS;
use super::{
    ByteKernel, Bytes, HEAD_BITS, Kernel, KernelTask, Lanes, Layer, Messages, Neighbourhood,
    POINT_CEILING, PointGates, PolicyWeights, Vector, WIDTH,
};
use crate::network::v2::{self, BANKS};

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

#[inline(always)]
fn total(sum: v128) -> i32 {
    let sum = i32x4_add(sum, i32x4_shuffle::<2, 3, 0, 1>(sum, sum));
    i32x4_extract_lane::<0>(i32x4_add(sum, i32x4_shuffle::<1, 0, 3, 2>(sum, sum)))
}

#[inline(always)]
fn halves(bytes: &Bytes) -> &[v128; 2] {
    // SAFETY: both are 32 bytes of plain integers, and `Bytes` has the stricter alignment.
    unsafe { transmute::<&Bytes, &[v128; 2]>(bytes) }
}

#[inline(always)]
fn quarters(vector: &Vector) -> &[v128; 4] {
    // SAFETY: both are 64 bytes of plain integers, and `Vector` has the stricter alignment.
    unsafe { transmute::<&Vector, &[v128; 4]>(vector) }
}

#[inline(always)]
fn from_quarters(quarter: impl Fn(usize) -> v128) -> Vector {
    // SAFETY: both are 64 bytes of plain integers.
    unsafe { transmute::<Lanes, Vector>(lanes(quarter)) }
}

#[inline(always)]
fn words(messages: Messages) -> [v128; 2] {
    // SAFETY: both are 32 bytes of plain integers.
    unsafe { transmute::<Messages, [v128; 2]>(messages) }
}

#[inline(always)]
fn from_words(halves: [v128; 2]) -> Messages {
    // SAFETY: both are 32 bytes of plain integers.
    unsafe { transmute::<[v128; 2], Messages>(halves) }
}

/// Multiplies unsigned inputs by weights, and adds each two neighbours with saturation.
#[inline(always)]
fn products(inputs: v128, weights: v128) -> v128 {
    i16x8_add_sat(
        i16x8_mul(v128_and(inputs, i16x8_splat(255)), i16x8_shr(i16x8_shl(weights, 8), 8)),
        i16x8_mul(u16x8_shr(inputs, 8), i16x8_shr(weights, 8)),
    )
}

impl ByteKernel for Simd128 {
    /// Volatile, for the reason given at [`Kernel::copy`] below.
    #[inline(always)]
    fn copy(self, from: &Vector) -> Vector {
        // SAFETY: the pointer comes from a reference.
        from_quarters(|part| unsafe { std::ptr::read_volatile(&quarters(from)[part]) })
    }

    #[inline(always)]
    fn point(self, [a, b, c, d, e, f]: [&Vector; 6]) -> Vector {
        from_quarters(
            #[inline(always)]
            |part| {
                let pair = |a, b| i8x16_add_sat(quarters(a)[part], quarters(b)[part]);
                let sum = i8x16_add_sat(i8x16_add_sat(pair(a, b), pair(c, d)), pair(e, f));
                i8x16_min(i8x16_max(sum, i8x16_splat(0)), i8x16_splat(v2::POINT_CEILING))
            },
        )
    }

    #[inline(always)]
    fn exchange(self, block: &mut [Lanes; BANKS], old: &Vector, new: &Vector) {
        for (bank, block) in block.iter_mut().enumerate() {
            let (old, new) = (halves(&old.0[bank]), halves(&new.0[bank]));
            *block = lanes(|part| {
                let change = i8x16_sub(new[part / 2], old[part / 2]);
                let wide = match part % 2 {
                    0 => i16x8_extend_low_i8x16(change),
                    _ => i16x8_extend_high_i8x16(change),
                };
                i16x8_add(vectors(block)[part], wide)
            });
        }
    }

    #[inline(always)]
    fn messages(self, around: Neighbourhood, gates: PointGates, bias: &Messages) -> Messages {
        let mut both = words(*bias);
        for (half, sums) in both.iter_mut().enumerate() {
            let part = |bytes| halves(bytes)[half];
            *sums = i16x8_add_sat(*sums, products(part(around.own()), part(gates.own)));
            for (line, gate) in gates.lines.into_iter().enumerate() {
                let ([a, b, c, d], [e, f]) = around.along(line);
                let near = i8x16_add(i8x16_add(part(a), part(b)), i8x16_add(part(c), part(d)));
                let far = i8x16_add(part(e), part(f));
                *sums = i16x8_add_sat(*sums, products(near, part(&gate.near)));
                *sums = i16x8_add_sat(*sums, products(far, part(&gate.far)));
            }
            *sums = i16x8_max(*sums, i16x8_splat(0));
        }
        from_words(both)
    }

    #[inline(always)]
    fn gather(self, sums: Messages, messages: Messages) -> Messages {
        let add = |half: usize| {
            i16x8_add_sat(words(sums)[half], i16x8_shr(words(messages)[half], GATHER_BITS))
        };
        from_words([add(0), add(1)])
    }

    #[inline(always)]
    fn rating(self, around: Neighbourhood, messages: Messages, weights: &PolicyWeights) -> i32 {
        let mut sum = i32x4_splat(0);
        for half in 0..2 {
            let own = products(halves(around.own())[half], halves(&weights.own)[half]);
            let weighted = i32x4_dot_i16x8(words(messages)[half], words(weights.messages)[half]);
            sum = i32x4_add(sum, weighted);
            sum = i32x4_add(sum, i32x4_dot_i16x8(own, i16x8_splat(PolicyWeights::OWN_FACTOR)));
        }
        total(sum)
    }
}

impl Kernel for Simd128 {
    #[inline(always)]
    fn bytes(self) -> impl ByteKernel {
        self
    }

    #[inline(always)]
    fn relu(self, from: Lanes) -> Lanes {
        lanes(|part| i16x8_max(vectors(&from)[part], i16x8_splat(0)))
    }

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
        total(i32x4_add(i32x4_add(part(0), part(1)), i32x4_add(part(2), part(3))))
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
