//! SIMD dispatch at run time: runs a hot loop with the vector instructions that the CPU has.
#![allow(unsafe_code, reason = "vector instructions")]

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

/// `*to = *from`, for a value of a few hundred bytes. In WebAssembly that assignment is
/// `memory.copy`, for which V8 calls into its runtime, so there it goes vector by vector.
#[inline(always)]
pub(crate) fn copy<T: Copy>(from: &T, to: &mut T) {
    #[cfg(target_feature = "simd128")]
    {
        type Vector = std::mem::MaybeUninit<std::arch::wasm32::v128>;
        const { assert!(align_of::<T>() >= size_of::<Vector>()) };
        let from = std::ptr::from_ref(from).cast::<Vector>();
        let to = std::ptr::from_mut(to).cast::<Vector>();
        for at in 0..size_of::<T>() / size_of::<Vector>() {
            // SAFETY: both come from references to a `Copy` type, whose alignment makes it a whole
            // number of vectors. The read is volatile, or LLVM would make the loop a `memory.copy`.
            unsafe { to.add(at).write(from.add(at).read_volatile()) };
        }
    }
    #[cfg(not(target_feature = "simd128"))]
    {
        *to = *from;
    }
}

/// Starts to load a value's cache line, so that it is there when it is needed.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    let first = std::ptr::from_ref(value).cast::<std::mem::MaybeUninit<u8>>();
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch changes nothing that a program can see, and every x86-64 has it.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(first.cast());
    }
    // WebAssembly has no prefetch, but the CPU runs on past a load whose result is not used.
    #[cfg(all(target_arch = "wasm32", not(target_feature = "atomics")))]
    // SAFETY: the pointer comes from a reference to a byte or more, and without atomics there is no
    // other thread.
    unsafe {
        const { assert!(size_of::<T>() > 0) };
        first.read_volatile();
    }
    let _ = first;
}
