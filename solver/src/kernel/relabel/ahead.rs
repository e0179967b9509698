//! Fetching the next row that will be needed, a cache line at a time, during the work on this one.
//!
//! Several lines at a time would hold up the start of the work, and leave the memory idle for the rest of it.

use crate::kernel::address::Address;
use crate::simd::ops::Strip;
use crate::simd::prefetch::{CACHE_LINE, prefetch};

/// The address bits within a cache line.
const IN_LINE: Address = Address::below((8 * CACHE_LINE).ilog2() as u8);

pub(in crate::kernel) struct Ahead {
    start: *const u8,
    /// The address bits that the steps count through.
    counted: Address,
    next: Address,
}

impl Ahead {
    /// For the part of `row` whose addresses have all the bits `set`.
    #[inline(always)]
    pub(in crate::kernel) fn new(row: &[Strip], set: Address) -> Self {
        let set = set - IN_LINE;
        let start = row.as_ptr().wrapping_byte_add(set.byte()).cast();
        Self { start, counted: Address::bits_of(row) - IN_LINE - set, next: Address::ZERO }
    }

    #[inline(always)]
    pub(super) fn step(&mut self) {
        prefetch(self.start.wrapping_add(self.next.byte()));
        self.next = self.next.next_within(self.counted);
    }
}
