//! The last pass of a relabelling: each strip of the target is raised to its counterpart in the source.

use super::ahead::Ahead;
use super::group::{Group, Layout, RawRow};
use crate::kernel::address::Address;
use crate::kernel::encoding::Encoding;
use crate::kernel::guard::Guard;
use crate::simd::ops::{Half, Strip, Vector};

/// The rows that one relabelling works on.
pub(in crate::kernel) struct Operands<'a> {
    pub(in crate::kernel) source: &'a [Strip],
    pub(in crate::kernel) target: &'a mut [Strip],
    /// Twice as long as the target.
    pub(in crate::kernel) scratch: &'a mut [Strip],
}

/// Where the target's strips are in the source, but for the bits that each strip has of its own.
#[derive(Clone, Copy)]
pub(super) struct Origin<'a> {
    pub(super) row: RawRow<'a, false>,
    /// The bits that are set in every address that is read.
    pub(super) set: Address,
    /// The bit that leads from a strip's first lane to its second, if they are taken from `APART`.
    pub(super) second_lane: Address,
}

/// A walk through the strips of the target that the guard can accept, and through the source in step.
///
/// The guard's mask depends on a few address bits. They make the outer loop, and all others the inner.
pub(super) struct Gather<'a, const APART: bool> {
    guard: &'a Guard,
    source: Group<'a, false, APART>,
    target: Group<'a, true, false>,
    outer_bits: Address,
    inner_bits: Address,
    /// When a loop's count sets a bit, it clears its bits below. For each bit, how the source's address changes then.
    carries: [Address; 33],
}

impl<'a, const APART: bool> Gather<'a, APART> {
    /// `counterpart` gives the source's bit for one bit that picks a strip of the target, and nothing for nothing.
    #[inline(always)]
    pub(super) fn new(
        guard: &'a Guard,
        origin: Origin<'a>,
        target: RawRow<'a, true>,
        counterpart: impl Fn(Address) -> Address,
    ) -> Self {
        let outer_bits = guard.varying();
        let mut inner_bits = target.bits() - Address::IN_STRIP - guard.fixed() - outer_bits;
        let spread = [inner_bits.take_lowest(), inner_bits.take_lowest()];

        let mut carries = [Address::ZERO; 33];
        let mut moving_in_source = Address::ZERO;
        for mut bits in [outer_bits, inner_bits] {
            let mut carry = Address::ZERO;
            while !bits.is_zero() {
                let bit = bits.take_lowest();
                carry = carry | counterpart(bit);
                carries[usize::from(bit.lowest())] = carry;
            }
            moving_in_source = moving_in_source | carry;
        }

        let source = origin.row.group(Layout {
            set: origin.set,
            spread: [counterpart(spread[0]), counterpart(spread[1])],
            second_lane: origin.second_lane,
            moving: moving_in_source,
        });
        let target = target.group(Layout {
            set: guard.owned_value(guard.fixed()),
            spread,
            second_lane: Address::SECOND_LANE,
            moving: outer_bits | inner_bits,
        });
        Self { guard, source, target, outer_bits, inner_bits, carries }
    }

    /// Raises the accepted columns to the source's values, after `reorder` has put each lane in the target's order.
    #[inline(always)]
    pub(super) fn run<V: Vector, E: Encoding>(&self, ahead: &mut Ahead<'_>, reorder: impl Fn(V) -> V) {
        let mut outer = Address::ZERO;
        let mut outer_in_source = Address::ZERO;
        loop {
            let mask: V::Half = self.guard.mask(outer);
            if !mask.is_zero() {
                self.inner_loop::<V, E>(outer, outer_in_source, V::join(mask, mask), ahead, &reorder);
            }
            outer = outer.next_within(self.outer_bits);
            if outer.is_zero() {
                break;
            }
            outer_in_source = outer_in_source ^ self.carry(outer);
        }
    }

    #[inline(always)]
    fn inner_loop<V: Vector, E: Encoding>(
        &self,
        outer: Address,
        mut in_source: Address,
        mask: V,
        ahead: &mut Ahead<'_>,
        reorder: &impl Fn(V) -> V,
    ) {
        let mut inner = Address::ZERO;
        loop {
            #[allow(unsafe_code)]
            // SAFETY: `outer` and `inner` count through the target's moving bits. `in_source` is made of carries, and
            // `new` has given all of their bits as the source's moving bits.
            unsafe {
                let offered = self.source.load::<V>(in_source);
                let best = self.target.load::<V>(outer | inner);
                let first = E::best(best[0], reorder(offered[0]).and(mask));
                let second = E::best(best[1], reorder(offered[1]).and(mask));
                self.target.store(outer | inner, [first, second]);
            }
            ahead.step();
            inner = inner.next_within(self.inner_bits);
            if inner.is_zero() {
                break;
            }
            in_source = in_source ^ self.carry(inner);
        }
    }

    /// How the source's address changes when a loop's count reaches `count`.
    #[inline(always)]
    fn carry(&self, count: Address) -> Address {
        self.carries[usize::from(count.lowest())]
    }
}
