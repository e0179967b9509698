//! Giving freed memory back to the system.

/// Returns the heap's free pages.
///
/// The GNU C library keeps those of small allocations, of which a solve of states frees gigabytes. The kernels map their
/// own memory, so theirs would come on top, where a plan counts only the larger of the two.
pub(super) fn release_free_pages() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[allow(unsafe_code)]
    // SAFETY: it takes no pointer, holds the allocator's locks, and touches only what is free.
    unsafe {
        libc::malloc_trim(0);
    }
}
