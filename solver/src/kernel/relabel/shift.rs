//! The commonest relabelling, and the cheapest: one that leaves every strip as it is.
//!
//! A third of all hops need no symmetry, and either keep the order of the variables or change only those that pick a
//! strip. A short row then takes less time than a [permutation](super::permutation) would to work out.

use super::ahead::Ahead;
use super::gather::{Gather, Operands, Origin};
use super::group::RawRow;
use crate::kernel::address::Address;
use crate::kernel::encoding::Encoding;
use crate::kernel::guard::Guard;
use crate::simd::ops::Vector;

/// One bit is taken out of the target's addresses, and one is put in to make the source's. Either may be missing.
#[derive(Clone, Copy)]
pub(in crate::kernel) struct Shift {
    taken_out: Address,
    put_in: Address,
}

impl Shift {
    /// For a stone whose address bit is `left` in the target and `arrived` in the source, while the other variables
    /// keep their order. `None` if that moves columns within a strip.
    #[inline(always)]
    pub(in crate::kernel) fn new(left: Address, arrived: Address) -> Option<Self> {
        let keeps_strips = left == arrived || !(left | arrived).meets(Address::IN_STRIP);
        keeps_strips.then_some(Self { taken_out: left - Address::IN_STRIP, put_in: arrived - Address::IN_STRIP })
    }

    /// The source's bits for some of the target's. The one that is taken out must not be among them.
    #[inline(always)]
    fn counterpart(self, bits: Address) -> Address {
        let above_gap = bits & and_above(self.taken_out);
        let closed = (bits - above_gap) | Address(above_gap.0 >> 1);
        let above_new = closed & and_above(self.put_in);
        (closed - above_new) | Address(above_new.0 << 1)
    }

    /// Raises each column of the target that `guard` accepts to the value of its counterpart in the source.
    #[inline(always)]
    pub(in crate::kernel) fn apply<V: Vector, E: Encoding>(
        self,
        guard: &Guard,
        operands: Operands<'_>,
        ahead: &mut Ahead<'_>,
    ) {
        let rest_of_mill = guard.owned_value(guard.fixed() - self.taken_out);
        let origin = Origin {
            row: RawRow::readable(operands.source),
            set: self.put_in | self.counterpart(rest_of_mill),
            second_lane: Address::SECOND_LANE,
        };
        let gather = Gather::<false>::new(
            guard,
            origin,
            RawRow::writable(operands.target),
            #[inline(always)]
            |bit| self.counterpart(bit),
        );
        gather.run::<V, E>(
            ahead,
            #[inline(always)]
            |lanes| lanes,
        );
    }
}

/// A single bit and all above it. Nothing for nothing.
#[inline(always)]
fn and_above(bit: Address) -> Address {
    Address(bit.0.wrapping_neg())
}
