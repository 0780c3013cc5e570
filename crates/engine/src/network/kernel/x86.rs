//! The kernels for x86-64: AVX2, and AVX-512 with VNNI.

use std::arch::is_x86_feature_detected as has;
use std::arch::x86_64::*;
use std::mem::transmute;

use super::{Kernel, KernelTask, Lanes, Layer, WIDTH};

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
