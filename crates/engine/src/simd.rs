//! SIMD dispatch at run time: runs a hot loop with the vector instructions that the CPU has.
#![allow(unsafe_code, reason = "instructions that are chosen at run time")]

/// Runs `work`, compiled for AVX2 if the CPU has it. The closure and all that it calls must be
/// inlined. Other CPUs run the baseline build of the same code, which on ARM uses NEON.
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
