//! SIMD kernels for the network, one for each instruction set. All give bit-identical results.
#![allow(unsafe_code, reason = "vector instructions that are chosen at run time")]

mod bytes;
#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(target_feature = "simd128")]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(super) use bytes::{
    ByteKernel, Bytes, Gate, Messages, Neighbourhood, PointGates, PolicyWeights, Vector,
};

use super::v1::POINT_CEILING;
use super::{HEAD_BITS, PERSPECTIVE, WIDTH};

/// Both perspectives of a line, a point or a block, or the hidden layer: one cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(64))]
pub(super) struct Lanes(pub(super) [i16; WIDTH]);

impl Lanes {
    pub(super) fn from_perspectives(black: [i16; PERSPECTIVE], white: [i16; PERSPECTIVE]) -> Lanes {
        Lanes(std::array::from_fn(|lane| [black, white][lane / PERSPECTIVE][lane % PERSPECTIVE]))
    }

    /// Lane by lane. The compiler makes one or two instructions of it.
    #[inline(always)]
    pub(super) fn with(mut self, other: &Lanes, combine: impl Fn(i16, i16) -> i16) -> Lanes {
        for lane in 0..WIDTH {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }
}

/// A dense layer from 32 inputs to 32 outputs. For each pair of inputs, the outputs' pairs of
/// weights lie side by side, as the multiply-add instructions need them.
pub(super) struct Layer([[Lanes; 2]; WIDTH / 2]);

impl Layer {
    pub(super) fn new(weight: impl Fn(usize, usize) -> i16) -> Layer {
        use std::array::from_fn;
        Layer(from_fn(|pair| {
            from_fn(|half| {
                Lanes(from_fn(|lane| weight(2 * pair + lane % 2, PERSPECTIVE * half + lane / 2)))
            })
        }))
    }
}

#[inline(always)]
pub(super) fn clipped_relu(point: i16) -> i16 {
    point.clamp(0, POINT_CEILING)
}

/// The network's arithmetic. Sums wrap around unless they are said to saturate. The provided
/// methods work lane by lane, and the compiler vectorises them well except for WebAssembly.
pub(super) trait Kernel: Copy {
    fn bytes(self) -> impl ByteKernel;

    fn dot(self, a: &Lanes, b: &Lanes) -> i32;

    /// Adds to each sum the products of the inputs and its weights.
    fn apply(self, layer: &Layer, inputs: &Lanes, sums: &mut [i32; WIDTH]);

    #[inline(always)]
    fn copy(self, lanes: &Lanes) -> Lanes {
        *lanes
    }

    #[inline(always)]
    fn add(self, a: Lanes, b: &Lanes) -> Lanes {
        a.with(b, i16::wrapping_add)
    }

    #[inline(always)]
    fn sub(self, a: Lanes, b: &Lanes) -> Lanes {
        a.with(b, i16::wrapping_sub)
    }

    #[inline(always)]
    fn saturating_add(self, a: Lanes, b: &Lanes) -> Lanes {
        a.with(b, i16::saturating_add)
    }

    #[inline(always)]
    fn relu(self, lanes: Lanes) -> Lanes {
        lanes.with(&lanes, |lane, _| lane.max(0))
    }

    /// How much a point's output grows in format 1, past the clipped ReLU, from `old` to `new`.
    #[inline(always)]
    fn clipped_change(self, new: Lanes, old: &Lanes) -> Lanes {
        new.with(old, |new, old| clipped_relu(new).wrapping_sub(clipped_relu(old)))
    }

    /// What the mean of four blocks, whose sum is `square`, has above the threshold.
    #[inline(always)]
    fn excess(self, square: Lanes, threshold: &Lanes) -> Lanes {
        square.with(threshold, |sum, threshold| (sum >> 2).saturating_sub(threshold).max(0))
    }

    /// Scales sums of products back to the head's quantisation, and saturates.
    #[inline(always)]
    fn requantised(self, sums: &[i32; WIDTH]) -> Lanes {
        let mut lanes = Lanes::default();
        for (lane, sum) in lanes.0.iter_mut().zip(sums) {
            *lane = (sum >> HEAD_BITS).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        }
        lanes
    }
}

/// A computation that is compiled once for each kernel. `run` and all that it calls must be
/// inlined.
pub(super) trait KernelTask {
    type Output;

    fn run(self, kernel: impl Kernel) -> Self::Output;
}

/// An instruction set that has been detected on this CPU.
#[derive(Clone, Copy, Debug)]
pub(super) enum InstructionSet {
    Scalar,
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    #[cfg(target_arch = "x86_64")]
    Vnni(x86::Vnni),
    #[cfg(target_arch = "aarch64")]
    Neon(neon::Neon),
    #[cfg(target_feature = "simd128")]
    Simd128(wasm::Simd128),
}

impl InstructionSet {
    /// All that this CPU has, the fastest last.
    pub(super) fn available() -> impl Iterator<Item = InstructionSet> {
        #[cfg(target_arch = "x86_64")]
        let wide = [
            x86::Avx2::detect().map(InstructionSet::Avx2),
            x86::Vnni::detect().map(InstructionSet::Vnni),
        ];
        #[cfg(target_arch = "aarch64")]
        let wide = [neon::Neon::detect().map(InstructionSet::Neon)];
        #[cfg(target_feature = "simd128")]
        let wide = [Some(InstructionSet::Simd128(wasm::Simd128))];
        #[cfg(not(any(
            target_arch = "x86_64",
            target_arch = "aarch64",
            target_feature = "simd128"
        )))]
        let wide = [None];
        [InstructionSet::Scalar].into_iter().chain(wide.into_iter().flatten())
    }

    #[inline(always)]
    pub(super) fn run<W: KernelTask>(self, task: W) -> W::Output {
        match self {
            InstructionSet::Scalar => run_scalar(task),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: an `Avx2` exists only if the CPU has these instructions.
            InstructionSet::Avx2(kernel) => unsafe { kernel.run(task) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: a `Vnni` exists only if the CPU has these instructions.
            InstructionSet::Vnni(kernel) => unsafe { kernel.run(task) },
            #[cfg(target_arch = "aarch64")]
            // SAFETY: a `Neon` exists only if the CPU has these instructions.
            InstructionSet::Neon(kernel) => unsafe { kernel.run(task) },
            #[cfg(target_feature = "simd128")]
            InstructionSet::Simd128(kernel) => kernel.run(task),
        }
    }
}

#[inline(never)]
fn run_scalar<W: KernelTask>(task: W) -> W::Output {
    task.run(Scalar)
}

/// The reference for the SIMD kernels, and the fallback on every other CPU.
#[derive(Clone, Copy)]
struct Scalar;

impl ByteKernel for Scalar {}

impl Kernel for Scalar {
    #[inline(always)]
    fn bytes(self) -> impl ByteKernel {
        self
    }

    #[inline(always)]
    fn dot(self, a: &Lanes, b: &Lanes) -> i32 {
        a.0.iter().zip(b.0).fold(0, |sum, (&a, b)| sum.wrapping_add(i32::from(a) * i32::from(b)))
    }

    #[inline(always)]
    fn apply(self, layer: &Layer, inputs: &Lanes, sums: &mut [i32; WIDTH]) {
        for (halves, &[a, b]) in layer.0.iter().zip(inputs.0.as_chunks().0) {
            for (sums, weights) in sums.as_chunks_mut::<PERSPECTIVE>().0.iter_mut().zip(halves) {
                for (sum, &[from_a, from_b]) in sums.iter_mut().zip(weights.0.as_chunks().0) {
                    let a = i32::from(a) * i32::from(from_a);
                    let b = i32::from(b) * i32::from(from_b);
                    *sum = sum.wrapping_add(a).wrapping_add(b);
                }
            }
        }
    }
}
