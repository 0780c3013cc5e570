//! Runs a hot loop with the vector and bit instructions that the CPU turns out to have.
#![allow(unsafe_code, reason = "instructions that are chosen at run time")]

/// Runs `work`, compiled for AVX2 if the CPU has it. The closure and all that it calls must be
/// inlined. The plain build of the same code is the twin, and on ARM it uses NEON already.
#[inline(always)]
pub(crate) fn with_simd<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        use std::arch::is_x86_feature_detected as has;
        if has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt") {
            // SAFETY: the CPU has just said that it has these instructions.
            return unsafe { with_avx2(work) };
        }
    }
    work()
}
