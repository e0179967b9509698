//! Asking for memory before it is needed.

#![allow(unsafe_code)] // The solver is bound by the wait for memory, and the instruction has no safe form.

/// The bytes in a cache line.
pub(crate) const CACHE_LINE: usize = 64;

/// Asks for the cache line at `place` to be brought near. Any address will do.
#[inline(always)]
pub(crate) fn prefetch<T>(place: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is part of x86-64, and a prefetch never faults.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(place.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch never faults, and changes nothing that a program can see.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) place, options(nostack, readonly, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = place;
}

/// Asks for the start of a slice, up to `most` bytes. The processor's own prefetcher follows a longer one.
#[inline(always)]
pub(crate) fn prefetch_start<T>(slice: &[T], most: usize) {
    for offset in (0..size_of_val(slice).min(most)).step_by(CACHE_LINE) {
        prefetch(slice.as_ptr().wrapping_byte_add(offset));
    }
}
