//! Large blocks of memory, in huge pages.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use bytemuck::{cast_slice, cast_slice_mut};
use memmap2::{MmapMut, MmapOptions};

use crate::error::Error;
use crate::simd::ops::{Lane, Strip};
use crate::simd::prefetch::CACHE_LINE;

/// Memory from the system. Its pages are only really there once they have been used.
pub(super) struct Map {
    memory: MmapMut,
    /// The most bytes that a buffer has had of it.
    resident: usize,
}

impl Map {
    pub(super) fn new(bytes: usize) -> Result<Self, Error> {
        let memory = MmapOptions::new().len(bytes).no_reserve_swap().map_anon();
        let memory = memory.map_err(|error| Error::Refused(bytes, error))?;
        // Only a wish: small pages give the same values.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Ok(Self { memory, resident: 0 })
    }

    pub(super) fn resident(&self) -> usize {
        self.resident
    }
}

/// Where a map goes when its buffer is dropped, if not back to the system.
pub(super) trait Recycler: Send + Sync {
    fn take_back(&self, map: Map);
}

/// Strips whose first contents are arbitrary.
pub(crate) struct Buffer {
    /// It is `None` only while the buffer is dropped, and may be longer than `bytes`.
    map: Option<Map>,
    bytes: usize,
    recycler: Option<Arc<dyn Recycler>>,
}

impl Buffer {
    /// A buffer of at least this size, straight from the system.
    pub(crate) fn new(bytes: usize) -> Result<Self, Error> {
        let bytes = bytes.next_multiple_of(size_of::<Strip>());
        Ok(Self::in_map(Map::new(bytes)?, bytes, None))
    }

    pub(super) fn in_map(mut map: Map, bytes: usize, recycler: Option<Arc<dyn Recycler>>) -> Self {
        map.resident = map.resident.max(bytes);
        Self { map: Some(map), bytes, recycler }
    }

    /// Whether a pool counts its memory.
    pub(crate) fn is_pooled(&self) -> bool {
        self.recycler.is_some()
    }
}

impl Deref for Buffer {
    type Target = [Strip];

    #[inline(always)]
    fn deref(&self) -> &[Strip] {
        self.map.as_ref().map_or(&[], |map| cast_slice(&map.memory[..self.bytes]))
    }
}

impl DerefMut for Buffer {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Strip] {
        let bytes = self.bytes;
        self.map.as_mut().map_or(&mut [], |map| cast_slice_mut(&mut map.memory[..bytes]))
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        if let Some((recycler, map)) = self.recycler.as_ref().zip(self.map.take()) {
            recycler.take_back(map);
        }
    }
}

/// The strips as atomic words, for many threads to write.
#[allow(unsafe_code)] // The standard library's own `from_mut_slice` is not stable.
pub(crate) fn share_u64(strips: &mut [Strip]) -> &[AtomicU64] {
    let count = size_of_val(strips) / size_of::<AtomicU64>();
    let start: *mut AtomicU64 = strips.as_mut_ptr().cast();
    assert!(start.is_aligned());
    // SAFETY: any bits are an integer, and the mutable borrow excludes plain access while the result lives.
    unsafe { std::slice::from_raw_parts(start, count) }
}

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
