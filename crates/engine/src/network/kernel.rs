//! The network's arithmetic, for each instruction set. All give the same numbers, to the last bit.
#![allow(unsafe_code, reason = "vector instructions that are chosen at run time")]

use super::{VIEW, WIDTH};

/// Both views of a line, a point or a block, or the hidden layer: one cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(64))]
pub(super) struct Lanes(pub(super) [i16; WIDTH]);

impl Lanes {
    pub(super) fn from_views(black: [i16; VIEW], white: [i16; VIEW]) -> Lanes {
        Lanes(std::array::from_fn(|lane| [black, white][lane / VIEW][lane % VIEW]))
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

/// The weights from 32 numbers to 32. For each pair of inputs, the outputs' pairs of weights lie
/// side by side, as the multiply-add instructions want them.
pub(super) struct Layer([[Lanes; 2]; WIDTH / 2]);

impl Layer {
    pub(super) fn new(weight: impl Fn(usize, usize) -> i16) -> Layer {
        use std::array::from_fn;
        Layer(from_fn(|pair| {
            from_fn(|half| {
                Lanes(from_fn(|lane| weight(2 * pair + lane % 2, VIEW * half + lane / 2)))
            })
        }))
    }
}

/// The products that compilers do not vectorise well by themselves. Sums wrap around.
pub(super) trait Kernel: Copy {
    fn dot(self, a: &Lanes, b: &Lanes) -> i32;

    /// Adds to each sum the products of the inputs and its weights.
    fn apply(self, layer: &Layer, inputs: &Lanes, sums: &mut [i32; WIDTH]);
}

/// Work that is compiled once for each kernel. `run` and all that it calls must be inlined.
pub(super) trait Work {
    type Output;

    fn run(self, kernel: impl Kernel) -> Self::Output;
}

/// The instructions that a CPU has been seen to have.
#[derive(Clone, Copy, Debug)]
pub(super) enum Instructions {
    Plain,
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    #[cfg(target_arch = "x86_64")]
    Vnni(x86::Vnni),
}

impl Instructions {
    /// All that this CPU has, the fastest last.
    pub(super) fn available() -> impl Iterator<Item = Instructions> {
        #[cfg(target_arch = "x86_64")]
        let wide = [
            x86::Avx2::detect().map(Instructions::Avx2),
            x86::Vnni::detect().map(Instructions::Vnni),
        ];
        #[cfg(not(target_arch = "x86_64"))]
        let wide = [None];
        [Instructions::Plain].into_iter().chain(wide.into_iter().flatten())
    }

    #[inline(always)]
    pub(super) fn run<W: Work>(self, work: W) -> W::Output {
        match self {
            Instructions::Plain => run_plain(work),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: an `Avx2` exists only if the CPU has these instructions.
            Instructions::Avx2(kernel) => unsafe { kernel.run(work) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: a `Vnni` exists only if the CPU has these instructions.
            Instructions::Vnni(kernel) => unsafe { kernel.run(work) },
        }
    }
}

#[inline(never)]
fn run_plain<W: Work>(work: W) -> W::Output {
    work.run(Plain)
}

/// The slow twin, and the kernel of every other CPU.
#[derive(Clone, Copy)]
struct Plain;

impl Kernel for Plain {
    #[inline(always)]
    fn dot(self, a: &Lanes, b: &Lanes) -> i32 {
        a.0.iter().zip(b.0).fold(0, |sum, (&a, b)| sum.wrapping_add(i32::from(a) * i32::from(b)))
    }

    #[inline(always)]
    fn apply(self, layer: &Layer, inputs: &Lanes, sums: &mut [i32; WIDTH]) {
        for (halves, &[a, b]) in layer.0.iter().zip(inputs.0.as_chunks().0) {
            for (sums, weights) in sums.as_chunks_mut::<VIEW>().0.iter_mut().zip(halves) {
                for (sum, &[from_a, from_b]) in sums.iter_mut().zip(weights.0.as_chunks().0) {
                    let (a, b) =
                        (i32::from(a) * i32::from(from_a), i32::from(b) * i32::from(from_b));
                    *sum = sum.wrapping_add(a).wrapping_add(b);
                }
            }
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::is_x86_feature_detected as has;
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{Kernel, Lanes, Layer, WIDTH, Work};

    #[derive(Clone, Copy, Debug)]
    pub(in crate::network) struct Avx2(());

    #[derive(Clone, Copy, Debug)]
    pub(in crate::network) struct Vnni(Avx2);

    impl Avx2 {
        pub(super) fn detect() -> Option<Avx2> {
            (has!("avx2") && has!("bmi1") && has!("bmi2")).then_some(Avx2(()))
        }

        #[target_feature(enable = "avx2,bmi1,bmi2")]
        pub(super) fn run<W: Work>(self, work: W) -> W::Output {
            work.run(self)
        }
    }

    impl Vnni {
        pub(super) fn detect() -> Option<Vnni> {
            Avx2::detect()
                .filter(|_| has!("avx512f") && has!("avx512bw") && has!("avx512vnni"))
                .map(Vnni)
        }

        #[target_feature(enable = "avx2,bmi1,bmi2,avx512f,avx512bw,avx512vnni")]
        pub(super) fn run<W: Work>(self, work: W) -> W::Output {
            work.run(self)
        }
    }

    /// The inputs, two to a word.
    #[inline(always)]
    fn pairs(inputs: &Lanes) -> [i32; WIDTH / 2] {
        // SAFETY: both are 64 bytes of plain integers.
        unsafe { transmute::<Lanes, [i32; WIDTH / 2]>(*inputs) }
    }

    impl Kernel for Avx2 {
        #[inline(always)]
        fn dot(self, a: &Lanes, b: &Lanes) -> i32 {
            // SAFETY: `self` shows that the CPU has AVX2, and any bits make a vector.
            unsafe {
                let [a, b] = transmute::<[Lanes; 2], [[__m256i; 2]; 2]>([*a, *b]);
                let sum =
                    _mm256_add_epi32(_mm256_madd_epi16(a[0], b[0]), _mm256_madd_epi16(a[1], b[1]));
                let sum =
                    _mm_add_epi32(_mm256_castsi256_si128(sum), _mm256_extracti128_si256::<1>(sum));
                let sum = _mm_add_epi32(sum, _mm_shuffle_epi32::<0b1110>(sum));
                _mm_cvtsi128_si32(_mm_add_epi32(sum, _mm_shuffle_epi32::<1>(sum)))
            }
        }

        #[inline(always)]
        fn apply(self, layer: &Layer, inputs: &Lanes, sums: &mut [i32; WIDTH]) {
            // SAFETY: `self` shows that the CPU has AVX2, and any bits make a vector or an integer.
            unsafe {
                let mut wide = transmute::<[i32; WIDTH], [__m256i; 4]>(*sums);
                for (weights, pair) in layer.0.iter().zip(pairs(inputs)) {
                    let weights = transmute::<[Lanes; 2], [__m256i; 4]>(*weights);
                    for part in 0..4 {
                        let products = _mm256_madd_epi16(weights[part], _mm256_set1_epi32(pair));
                        wide[part] = _mm256_add_epi32(wide[part], products);
                    }
                }
                *sums = transmute::<[__m256i; 4], [i32; WIDTH]>(wide);
            }
        }
    }

    impl Kernel for Vnni {
        #[inline(always)]
        fn dot(self, a: &Lanes, b: &Lanes) -> i32 {
            self.0.dot(a, b)
        }

        #[inline(always)]
        fn apply(self, layer: &Layer, inputs: &Lanes, sums: &mut [i32; WIDTH]) {
            // SAFETY: `self` shows that the CPU has AVX-512 VNNI, and any bits make a vector or an integer.
            unsafe {
                // Odd and even pairs have sums of their own, so that fewer steps wait for the last.
                let mut wide =
                    [transmute::<[i32; WIDTH], [__m512i; 2]>(*sums), [_mm512_setzero_si512(); 2]];
                for (place, (weights, pair)) in layer.0.iter().zip(pairs(inputs)).enumerate() {
                    let weights = transmute::<[Lanes; 2], [__m512i; 2]>(*weights);
                    for (sum, weights) in wide[place % 2].iter_mut().zip(weights) {
                        *sum = _mm512_dpwssd_epi32(*sum, weights, _mm512_set1_epi32(pair));
                    }
                }
                let [even, odd] = wide;
                let both = [_mm512_add_epi32(even[0], odd[0]), _mm512_add_epi32(even[1], odd[1])];
                *sums = transmute::<[__m512i; 2], [i32; WIDTH]>(both);
            }
        }
    }
}
