//! Large blocks of memory, in huge pages and reused.

use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicU32, AtomicU64};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bytemuck::{cast_slice, cast_slice_mut};
use memmap2::{MmapMut, MmapOptions};

use crate::error::Error;
use crate::simd::ops::{Lane, Strip};
use crate::simd::prefetch::CACHE_LINE;

/// Memory of this size or more comes from the [`Pool`]. Layers that need less are solved side by side.
pub(crate) const LARGE: usize = 16 << 20;

/// The maps of a pool that no buffer is using.
#[derive(Clone, Default)]
struct IdleMaps(Arc<Mutex<Vec<MmapMut>>>);

impl IdleMaps {
    fn lock(&self) -> MutexGuard<'_, Vec<MmapMut>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Strips whose first contents are arbitrary.
pub(crate) struct Buffer {
    /// It is `None` only while the buffer is dropped, and may be longer than `bytes`.
    map: Option<MmapMut>,
    bytes: usize,
    /// Where the map goes when the buffer is dropped, if not back to the system.
    home: Option<IdleMaps>,
}

impl Buffer {
    /// A buffer of at least this size, straight from the system.
    pub(crate) fn new(bytes: usize) -> Result<Self, Error> {
        let bytes = bytes.next_multiple_of(size_of::<Strip>());
        Ok(Self { map: Some(map(bytes)?), bytes, home: None })
    }
}

impl Deref for Buffer {
    type Target = [Strip];

    #[inline(always)]
    fn deref(&self) -> &[Strip] {
        self.map.as_ref().map_or(&[], |map| cast_slice(&map[..self.bytes]))
    }
}

impl DerefMut for Buffer {
    fn deref_mut(&mut self) -> &mut [Strip] {
        let bytes = self.bytes;
        self.map.as_mut().map_or(&mut [], |map| cast_slice_mut(&mut map[..bytes]))
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        if let Some(home) = &self.home {
            home.lock().extend(self.map.take());
        }
    }
}

fn map(bytes: usize) -> Result<MmapMut, Error> {
    let map = MmapOptions::new().len(bytes).no_reserve_swap().map_anon();
    let map = map.map_err(|error| Error::Refused(bytes, error))?;
    // Only a wish: small pages give the same values.
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    Ok(map)
}

/// Large buffers, all of one capacity, kept for reuse: fresh pages cost as much as a pass over them.
pub(crate) struct Pool {
    capacity: usize,
    idle: IdleMaps,
}

impl Pool {
    pub(crate) fn new(capacity: usize) -> Self {
        Self { capacity, idle: IdleMaps::default() }
    }

    /// A buffer of this many bytes, which must be whole strips.
    pub(crate) fn take(&self, bytes: usize) -> Result<Buffer, Error> {
        if bytes < LARGE {
            return Buffer::new(bytes);
        }
        if bytes > self.capacity {
            // The idle maps are of no use for this, and must not add to the peak.
            self.release();
            return Buffer::new(bytes);
        }
        let idle = self.idle.lock().pop();
        let map = idle.map_or_else(|| map(self.capacity), Ok)?;
        Ok(Buffer { map: Some(map), bytes, home: Some(self.idle.clone()) })
    }

    /// Gives the idle buffers back to the system.
    pub(crate) fn release(&self) {
        self.idle.lock().clear();
    }
}

/// Defines a function that lends strips to many threads, as atomic integers.
macro_rules! sharing {
    ($name:ident, $atomic:ty) => {
        /// The strips as atomic integers, for many threads to write.
        #[allow(unsafe_code)] // The standard library's own `from_mut_slice` is not stable.
        pub(crate) fn $name(strips: &mut [Strip]) -> &[$atomic] {
            let count = size_of_val(strips) / size_of::<$atomic>();
            let start: *mut $atomic = strips.as_mut_ptr().cast();
            assert!(start.is_aligned());
            // SAFETY: any bits are an integer, and the mutable borrow excludes plain access while the result lives.
            unsafe { std::slice::from_raw_parts(start, count) }
        }
    };
}
sharing!(share_u32, AtomicU32);
sharing!(share_u64, AtomicU64);

/// Scratch strips that begin on a cache line.
#[derive(Default)]
pub(crate) struct Scratch(Vec<Lane>);

impl Scratch {
    /// This many strips, with whatever they held before.
    #[inline(always)]
    pub(crate) fn strips(&mut self, count: usize) -> &mut [Strip] {
        const MOST_SKIPPED: usize = 3;
        let lanes = 2 * count;
        if self.0.len() < lanes + MOST_SKIPPED {
            self.0.resize(lanes + MOST_SKIPPED, 0);
        }
        let skipped = self.0.as_ptr().align_offset(CACHE_LINE).min(MOST_SKIPPED);
        self.0[skipped..][..lanes].as_chunks_mut().0
    }
}
