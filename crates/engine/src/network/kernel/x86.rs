//! The kernels for x86-64: AVX2, and AVX-512 with VNNI.

use std::arch::is_x86_feature_detected as has;
use std::arch::x86_64::*;
use std::mem::transmute;

use super::bytes::GATHER_BITS;
use super::{
    ByteKernel, Bytes, Kernel, KernelTask, Lanes, Layer, Messages, Neighbourhood, PointGates,
    PolicyWeights, Vector, WIDTH,
};
use crate::network::v2::{self, BANKS};

#[derive(Clone, Copy, Debug)]
pub(in crate::network) struct Avx2(());

#[derive(Clone, Copy, Debug)]
pub(in crate::network) struct Vnni(Avx2);

impl Avx2 {
    pub(super) fn detect() -> Option<Avx2> {
        (has!("avx2") && has!("bmi1") && has!("bmi2")).then_some(Avx2(()))
    }

    #[target_feature(enable = "avx2,bmi1,bmi2")]
    pub(super) fn run<W: KernelTask>(self, task: W) -> W::Output {
        task.run(self)
    }
}

impl Vnni {
    pub(super) fn detect() -> Option<Vnni> {
        Avx2::detect()
            .filter(|_| has!("avx512f") && has!("avx512bw") && has!("avx512vnni"))
            .map(Vnni)
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,avx512f,avx512bw,avx512vnni")]
    pub(super) fn run<W: KernelTask>(self, task: W) -> W::Output {
        task.run(self)
    }
}

/// The inputs, two to a word.
#[inline(always)]
fn pairs(inputs: &Lanes) -> [i32; WIDTH / 2] {
    // SAFETY: both are 64 bytes of plain integers.
    unsafe { transmute::<Lanes, [i32; WIDTH / 2]>(*inputs) }
}

impl Avx2 {
    /// The sum of eight 32-bit lanes.
    #[inline(always)]
    fn total(self, sum: __m256i) -> i32 {
        // SAFETY: `self` shows that the CPU has AVX2.
        unsafe {
            let sum =
                _mm_add_epi32(_mm256_castsi256_si128(sum), _mm256_extracti128_si256::<1>(sum));
            let sum = _mm_add_epi32(sum, _mm_shuffle_epi32::<0b1110>(sum));
            _mm_cvtsi128_si32(_mm_add_epi32(sum, _mm_shuffle_epi32::<1>(sum)))
        }
    }
}

#[inline(always)]
fn vector(bytes: &Bytes) -> __m256i {
    // SAFETY: both are 32 bytes of plain integers.
    unsafe { transmute::<Bytes, __m256i>(*bytes) }
}

#[inline(always)]
fn words(messages: Messages) -> __m256i {
    // SAFETY: both are 32 bytes of plain integers.
    unsafe { transmute::<Messages, __m256i>(messages) }
}

impl ByteKernel for Avx2 {
    #[inline(always)]
    fn point(self, [a, b, c, d, e, f]: [&Vector; 6]) -> Vector {
        let mut point = Vector::default();
        for bank in 0..BANKS {
            // SAFETY: `self` shows that the CPU has AVX2, and any bits make a byte.
            point.0[bank] = unsafe {
                let part = |it: &Vector| vector(&it.0[bank]);
                let sum = _mm256_adds_epi8(part(a), part(b));
                let sum = _mm256_adds_epi8(sum, _mm256_adds_epi8(part(c), part(d)));
                let sum = _mm256_adds_epi8(sum, _mm256_adds_epi8(part(e), part(f)));
                let sum = _mm256_max_epi8(sum, _mm256_setzero_si256());
                let ceiling = _mm256_set1_epi8(v2::POINT_CEILING);
                transmute::<__m256i, Bytes>(_mm256_min_epi8(sum, ceiling))
            };
        }
        point
    }

    #[inline(always)]
    fn exchange(self, block: &mut [Lanes; BANKS], old: &Vector, new: &Vector) {
        for (bank, block) in block.iter_mut().enumerate() {
            // SAFETY: `self` shows that the CPU has AVX2, and any bits make a vector or an integer.
            *block = unsafe {
                let [low, high] = transmute::<Lanes, [__m256i; 2]>(*block);
                let change = _mm256_sub_epi8(vector(&new.0[bank]), vector(&old.0[bank]));
                let high_change = _mm256_extracti128_si256::<1>(change);
                transmute::<[__m256i; 2], Lanes>([
                    _mm256_add_epi16(low, _mm256_cvtepi8_epi16(_mm256_castsi256_si128(change))),
                    _mm256_add_epi16(high, _mm256_cvtepi8_epi16(high_change)),
                ])
            };
        }
    }

    #[inline(always)]
    fn messages(self, around: Neighbourhood, gates: PointGates, bias: &Messages) -> Messages {
        // SAFETY: `self` shows that the CPU has AVX2, and any bits make an integer.
        unsafe {
            let own = _mm256_maddubs_epi16(vector(around.own()), vector(gates.own));
            let mut sums = _mm256_adds_epi16(words(*bias), own);
            for (line, gate) in gates.lines.into_iter().enumerate() {
                let ([a, b, c, d], [e, f]) = around.along(line);
                let near = _mm256_add_epi8(
                    _mm256_add_epi8(vector(a), vector(b)),
                    _mm256_add_epi8(vector(c), vector(d)),
                );
                let far = _mm256_add_epi8(vector(e), vector(f));
                sums = _mm256_adds_epi16(sums, _mm256_maddubs_epi16(near, vector(&gate.near)));
                sums = _mm256_adds_epi16(sums, _mm256_maddubs_epi16(far, vector(&gate.far)));
            }
            transmute::<__m256i, Messages>(_mm256_max_epi16(sums, _mm256_setzero_si256()))
        }
    }

    #[inline(always)]
    fn gather(self, sums: Messages, messages: Messages) -> Messages {
        // SAFETY: `self` shows that the CPU has AVX2, and any bits make an integer.
        unsafe {
            let share = _mm256_srai_epi16::<{ GATHER_BITS as i32 }>(words(messages));
            transmute::<__m256i, Messages>(_mm256_adds_epi16(words(sums), share))
        }
    }

    #[inline(always)]
    fn rating(self, around: Neighbourhood, messages: Messages, weights: &PolicyWeights) -> i32 {
        // SAFETY: `self` shows that the CPU has AVX2.
        unsafe {
            let own = _mm256_maddubs_epi16(vector(around.own()), vector(&weights.own));
            self.total(_mm256_add_epi32(
                _mm256_madd_epi16(words(messages), words(weights.messages)),
                _mm256_madd_epi16(own, _mm256_set1_epi16(PolicyWeights::OWN_FACTOR)),
            ))
        }
    }
}

/// Both banks fit one register. Messages read only one, so they are AVX2's.
impl ByteKernel for Vnni {
    #[inline(always)]
    fn point(self, [a, b, c, d, e, f]: [&Vector; 6]) -> Vector {
        // SAFETY: `self` shows that the CPU has AVX-512, and any bits make a vector or a byte.
        unsafe {
            let whole = |it: &Vector| transmute::<Vector, __m512i>(*it);
            let sum = _mm512_adds_epi8(whole(a), whole(b));
            let sum = _mm512_adds_epi8(sum, _mm512_adds_epi8(whole(c), whole(d)));
            let sum = _mm512_adds_epi8(sum, _mm512_adds_epi8(whole(e), whole(f)));
            let sum = _mm512_max_epi8(sum, _mm512_setzero_si512());
            transmute::<__m512i, Vector>(_mm512_min_epi8(sum, _mm512_set1_epi8(v2::POINT_CEILING)))
        }
    }

    #[inline(always)]
    fn exchange(self, block: &mut [Lanes; BANKS], old: &Vector, new: &Vector) {
        // SAFETY: `self` shows that the CPU has AVX-512, and any bits make a vector or an integer.
        unsafe {
            let [old, new] = transmute::<[Vector; 2], [__m512i; 2]>([*old, *new]);
            let change = _mm512_sub_epi8(new, old);
            let second_change = _mm512_extracti64x4_epi64::<1>(change);
            let [first, second] = transmute::<[Lanes; BANKS], [__m512i; BANKS]>(*block);
            *block = transmute::<[__m512i; BANKS], [Lanes; BANKS]>([
                _mm512_add_epi16(first, _mm512_cvtepi8_epi16(_mm512_castsi512_si256(change))),
                _mm512_add_epi16(second, _mm512_cvtepi8_epi16(second_change)),
            ]);
        }
    }

    #[inline(always)]
    fn messages(self, around: Neighbourhood, gates: PointGates, bias: &Messages) -> Messages {
        self.0.messages(around, gates, bias)
    }

    #[inline(always)]
    fn gather(self, sums: Messages, messages: Messages) -> Messages {
        self.0.gather(sums, messages)
    }

    #[inline(always)]
    fn rating(self, around: Neighbourhood, messages: Messages, weights: &PolicyWeights) -> i32 {
        self.0.rating(around, messages, weights)
    }
}

/// The sums of the pooling, in registers of this type. Left to the compiler, they go through memory
/// at every step.
macro_rules! sums_by {
    ($register:ty, $($name:ident: $instruction:ident),*) => {$(
        #[inline(always)]
        fn $name(self, a: Lanes, b: &Lanes) -> Lanes {
            type Registers = [$register; size_of::<Lanes>() / size_of::<$register>()];
            // SAFETY: `self` shows that the CPU has the instruction, and any bits make a vector or
            // an integer.
            unsafe {
                let [mut a, b] = transmute::<[Lanes; 2], [Registers; 2]>([a, *b]);
                for (a, b) in a.iter_mut().zip(b) {
                    *a = $instruction(*a, b);
                }
                transmute::<Registers, Lanes>(a)
            }
        }
    )*};
}

impl Kernel for Avx2 {
    sums_by!(__m256i, add: _mm256_add_epi16, saturating_add: _mm256_adds_epi16);

    #[inline(always)]
    fn bytes(self) -> impl ByteKernel {
        self
    }

    #[inline(always)]
    fn dot(self, a: &Lanes, b: &Lanes) -> i32 {
        // SAFETY: `self` shows that the CPU has AVX2, and any bits make a vector.
        unsafe {
            let [a, b] = transmute::<[Lanes; 2], [[__m256i; 2]; 2]>([*a, *b]);
            self.total(_mm256_add_epi32(
                _mm256_madd_epi16(a[0], b[0]),
                _mm256_madd_epi16(a[1], b[1]),
            ))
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
    sums_by!(__m512i, add: _mm512_add_epi16, saturating_add: _mm512_adds_epi16);

    #[inline(always)]
    fn bytes(self) -> impl ByteKernel {
        self
    }

    #[inline(always)]
    fn dot(self, a: &Lanes, b: &Lanes) -> i32 {
        self.0.dot(a, b)
    }

    #[inline(always)]
    fn apply(self, layer: &Layer, inputs: &Lanes, sums: &mut [i32; WIDTH]) {
        // SAFETY: `self` shows that the CPU has AVX-512 VNNI, and any bits make a vector or an
        // integer.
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
