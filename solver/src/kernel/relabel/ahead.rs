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
pub(crate) struct Span {
    /// A mere number, since it is never read through.
    start: usize,
    /// The address bits that the steps count through.
    counted: Address,
}

impl Span {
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

/// A way through some spans.
pub(in crate::kernel) struct Ahead<'a> {
    spans: &'a [Span],
    /// The number of the span that is being fetched, that span, and the place in it.
    number: usize,
    span: Span,
    at: Address,
}

impl<'a> Ahead<'a> {
    /// There must be at least one span.
    #[inline(always)]
    pub(in crate::kernel) fn new(spans: &'a [Span]) -> Self {
        Self { spans, number: 0, span: spans[0], at: Address::ZERO }
    }

    /// Gives up what is left of the spans before this one.
    #[inline(always)]
    pub(in crate::kernel) fn skip_to(&mut self, number: usize) {
        if self.number < number {
            self.begin(number);
        }
    }

    #[inline(always)]
    pub(super) fn step(&mut self) {
        self.at = self.span.fetch(self.at);
        if self.at.is_zero() {
            self.begin(self.number + 1);
        }
    }

    /// After the last span, the steps go round in the few bytes at its start.
    #[inline(always)]
    fn begin(&mut self, number: usize) {
        self.number = number;
        self.span = self.spans.get(number).copied().unwrap_or(Span { counted: IN_STEP, ..self.span });
        self.at = Address::ZERO;
    }
}
