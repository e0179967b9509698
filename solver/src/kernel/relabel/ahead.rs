//! Fetching the next row that will be needed, a few cache lines at a time, during the work on this one.

use crate::kernel::address::Address;
use crate::simd::ops::Strip;
use crate::simd::prefetch::{CACHE_LINE, prefetch};

/// The address bits within what one step fetches: four cache lines.
const IN_STEP: Address = Address::below(11);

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
        let set = set - IN_STEP;
        let start = row.as_ptr().wrapping_byte_add(set.byte()).cast();
        Self { start, counted: Address::bits_of(row) - IN_STEP - set, next: Address::ZERO }
    }

    #[inline(always)]
    pub(super) fn step(&mut self) {
        let first = self.start.wrapping_add(self.next.byte());
        for line in 0..IN_STEP.byte().div_ceil(CACHE_LINE) {
            prefetch(first.wrapping_add(line * CACHE_LINE));
        }
        self.next = self.next.next_within(self.counted);
    }
}
