//! Fetching the rows that will be needed, a little at a time, during the work on those before them.
//!
//! Some hops take three passes over their source and others half of one. So the fetching goes through all the sources
//! of a row at its own even pace, and gets ahead during the slow hops by as much as the quick ones need.

use crate::kernel::address::Address;
use crate::simd::prefetch::{CACHE_LINE, prefetch};

/// The address bits within the cache line that one step fetches.
const IN_STEP: Address = Address::below((8 * CACHE_LINE).ilog2() as u8);

/// Some memory that is worth fetching.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stretch {
    /// A mere number, since it is never read through.
    start: usize,
    /// The address bits that the steps count through.
    counted: Address,
}

impl Stretch {
    /// A slice whose size is a power of two.
    #[inline(always)]
    pub(crate) fn all<T>(slice: &[T]) -> Self {
        Self::part(slice, Address::ZERO)
    }

    /// The part of it whose addresses have all the bits `set`.
    #[inline(always)]
    pub(in crate::kernel) fn part<T>(slice: &[T], set: Address) -> Self {
        let set = set - IN_STEP;
        Self { start: slice.as_ptr().addr() + set.byte(), counted: Address::bits_of(slice) - IN_STEP - set }
    }

    /// Asks for the bytes of one step, and returns where the next begins. After the last comes zero.
    #[inline(always)]
    pub(in crate::kernel) fn fetch(self, at: Address) -> Address {
        prefetch(std::ptr::without_provenance::<u8>(self.start + at.byte()));
        at.next_within(self.counted)
    }
}

/// A way through some stretches.
pub(in crate::kernel) struct Ahead<'a> {
    stretches: &'a [Stretch],
    /// The number of the stretch that is being fetched, that stretch, and the place in it.
    number: usize,
    stretch: Stretch,
    at: Address,
}

impl<'a> Ahead<'a> {
    /// There must be at least one stretch.
    #[inline(always)]
    pub(in crate::kernel) fn new(stretches: &'a [Stretch]) -> Self {
        Self { stretches, number: 0, stretch: stretches[0], at: Address::ZERO }
    }

    /// Gives up what is left of the stretches before this one.
    #[inline(always)]
    pub(in crate::kernel) fn skip_to(&mut self, number: usize) {
        if self.number < number {
            self.begin(number);
        }
    }

    #[inline(always)]
    pub(super) fn step(&mut self) {
        self.at = self.stretch.fetch(self.at);
        if self.at.is_zero() {
            self.begin(self.number + 1);
        }
    }

    /// After the last stretch, the steps go round in the few bytes at its start.
    #[inline(always)]
    fn begin(&mut self, number: usize) {
        self.number = number;
        self.stretch = self.stretches.get(number).copied().unwrap_or(Stretch { counted: IN_STEP, ..self.stretch });
        self.at = Address::ZERO;
    }
}
