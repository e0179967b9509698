//! Any reordering of the variables: which exchanges it takes, and what is then left to the last pass.

use std::marker::PhantomData;

use super::ahead::Ahead;
use super::exchange::Exchange;
use super::gather::{Gather, Operands, Origin};
use super::group::RawRow;
use super::reorder::{LaneOrder, Reorder};
use crate::kernel::address::{Address, BYTE_BITS, LANE_BITS};
use crate::kernel::encoding::Encoding;
use crate::kernel::guard::Guard;
use crate::kernel::hop::Renaming;
use crate::simd::ops::Vector;

/// A permutation of the variables, which is carried out step by step.
///
/// The target may have one variable fewer than the permutation. The missing one is then taken to be set, as for a
/// stone that is placed. So may the source: it then ignores that one, as for a stone that is taken.
pub(in crate::kernel) struct Permutation<'a, E> {
    /// For each variable of the target, the same in the source.
    renaming: &'a Renaming,
    /// For each variable of the source, its address bit after the exchanges so far.
    places: [u8; 32],
    /// The address bits of all the variables, and those below them.
    bits: Address,
    encoding: PhantomData<E>,
}

/// What is known of the source's address bits, as far as the exchanges have got.
struct SourceBits {
    /// Those that belong within a byte of the target, and within a lane.
    for_byte: Address,
    for_lane: Address,
    /// Those that have one value in all columns that matter. Every pass skips the strips with the other value.
    fixed: Address,
    /// The one, if any, that the source lacks.
    absent: Address,
}

impl SourceBits {
    /// The next two bits to exchange: one that must leave the lane, and one that must enter it.
    #[inline(always)]
    fn next_exchange(&self) -> (u8, u8) {
        // The absent bit is the highest, and so enters last. Until then the passes have half the work.
        let outer = (self.for_lane - Address::IN_LANE).lowest();
        let leaving = Address::IN_LANE - self.for_lane;
        // A fixed bit that has left halves the later passes too. A bit that enters its own field saves a crossing.
        let fixed = leaving & self.fixed;
        let enters_byte = self.for_byte.meets(Address::bit(outer));
        let in_own_field = if enters_byte { leaving & Address::IN_BYTE } else { leaving - Address::IN_BYTE };
        let second_choice = if in_own_field.is_zero() { leaving } else { in_own_field };
        let inner = if fixed.is_zero() { second_choice } else { fixed };
        (inner.lowest(), outer)
    }

    #[inline(always)]
    fn exchange(&mut self, inner: u8, outer: u8) {
        let both = Address::bit(inner) | Address::bit(outer);
        // No set has both: `inner` is not for the lane, and `outer`, which is, cannot be fixed.
        let exchanged = |set: Address| set ^ both.only_if(set.meets(both));
        self.for_byte = exchanged(self.for_byte);
        self.for_lane = self.for_lane ^ both;
        self.fixed = exchanged(self.fixed);
        self.absent = self.absent - both;
    }
}

impl<'a, E: Encoding> Permutation<'a, E> {
    /// The permutation of the first `count` variables of `renaming`.
    #[inline(always)]
    pub(in crate::kernel) fn new(renaming: &'a Renaming, count: u8) -> Self {
        let mut places = [0; 32];
        for (variable, place) in places.iter_mut().enumerate() {
            *place = E::address_bit(variable as u8);
        }
        Self { renaming, places, bits: Address::below(E::address_bit(count)), encoding: PhantomData }
    }

    /// Raises each column of the target that `guard` accepts to the value of its counterpart in the source.
    #[inline(always)]
    pub(in crate::kernel) fn apply<V: Vector>(self, guard: &Guard, operands: Operands<'_>, ahead: &mut Ahead<'_>) {
        if E::VARIABLE_PICKS_LANE {
            self.apply_with::<V, true>(guard, operands, ahead);
        } else {
            self.apply_with::<V, false>(guard, operands, ahead);
        }
    }

    /// Where a variable picks the lane, a strip's two lanes come from `APART`.
    #[inline(always)]
    fn apply_with<V: Vector, const APART: bool>(
        mut self,
        guard: &Guard,
        operands: Operands<'_>,
        ahead: &mut Ahead<'_>,
    ) {
        let Operands { source, target, scratch } = operands;
        let (mut source, scratch, target) =
            (RawRow::readable(source), RawRow::writable(scratch), RawRow::writable(target));
        let placed = self.bits - target.bits();
        let mut bits = SourceBits {
            for_byte: self.sources_of_first(BYTE_BITS),
            for_lane: self.sources_of_first(LANE_BITS),
            fixed: self.sources_of(guard.fixed() | placed),
            absent: self.bits - source.bits(),
        };

        // Within a lane, and within a strip of planes, a pass takes everything along.
        let taken_along = if APART { Address::IN_LANE } else { Address::IN_STRIP };
        while bits.for_lane != Address::IN_LANE {
            let (inner, outer) = bits.next_exchange();
            let free = self.bits - taken_along - Address::bit(outer) - bits.fixed - bits.absent;
            let set = guard.owned_value(bits.fixed - Address::IN_LANE);
            Exchange { source, scratch, inner, outer, free, set }.run::<V, APART>(ahead);
            source = scratch.as_readable();
            bits.exchange(inner, outer);
            // No bit is exchanged twice, so each of the two still held the variable that it began with.
            self.places[usize::from(E::variable(inner))] = outer;
            self.places[usize::from(E::variable(outer))] = inner;
        }

        // The second lane of a strip cannot be left out, so there an absent bit reads the first lane again.
        let second_lane = if APART { Address::bit(self.source_of(LANE_BITS)) } else { Address::SECOND_LANE };
        let origin = Origin { row: source, set: guard.owned_value(bits.fixed), second_lane: second_lane - bits.absent };
        let gather = Gather::<APART>::new(
            guard,
            origin,
            target,
            #[inline(always)]
            |bit| self.counterpart(bit),
        );
        gather_in_order::<V, E, APART>(&gather, self.lane_order(bits.for_byte), ahead);
    }

    /// The bit of the source's addresses that now holds what this bit of the target's does.
    #[inline(always)]
    fn source_of(&self, target_bit: u8) -> u8 {
        let within_a_value = target_bit < E::address_bit(0);
        if within_a_value { target_bit } else { self.place_of(E::variable(target_bit)) }
    }

    #[inline(always)]
    fn place_of(&self, target_variable: u8) -> u8 {
        let source_variable = self.renaming[usize::from(target_variable)];
        self.places[usize::from(source_variable)]
    }

    /// The source's bit for one bit that picks a strip of the target, and nothing for nothing.
    #[inline(always)]
    fn counterpart(&self, bit: Address) -> Address {
        // Nothing is looked up as the last bit, and then dropped: a branch on this cannot be predicted.
        let variable = E::variable((bit | Address::bit(31)).lowest());
        Address::bit(self.place_of(variable)).only_if(!bit.is_zero())
    }

    /// The source's bits for some that pick a strip of the target.
    #[inline(always)]
    fn sources_of(&self, mut bits: Address) -> Address {
        let mut sources = self.counterpart(bits.take_lowest());
        while !bits.is_zero() {
            sources = sources | self.counterpart(bits.take_lowest());
        }
        sources
    }

    /// The source's bits for the target's first `count`.
    #[inline(always)]
    fn sources_of_first(&self, count: u8) -> Address {
        let mut sources = Address::ZERO;
        for bit in 0..count {
            sources = sources | Address::bit(self.source_of(bit));
        }
        sources
    }

    #[inline(always)]
    fn lane_order(&self, for_byte: Address) -> LaneOrder {
        let mut from = [0; LANE_BITS as usize];
        for (bit, from) in from.iter_mut().enumerate() {
            *from = self.source_of(bit as u8);
        }
        LaneOrder { from, for_byte }
    }
}

/// Runs the copy of the last pass that does no more than this order of the lanes needs.
#[inline(always)]
fn gather_in_order<V: Vector, E: Encoding, const APART: bool>(
    gather: &Gather<'_, APART>,
    order: LaneOrder,
    ahead: &mut Ahead<'_>,
) {
    if E::BITS >= 8 || order.keeps_bytes() {
        let reorder = Reorder::<V, 0>::new(order);
        return gather.run::<V, E>(
            ahead,
            #[inline(always)]
            |lanes| reorder.shuffle_bytes(lanes),
        );
    }
    match order.crossings() {
        0 => gather_with::<V, E, APART, 0>(gather, order, ahead),
        1 => gather_with::<V, E, APART, 1>(gather, order, ahead),
        2 => gather_with::<V, E, APART, 2>(gather, order, ahead),
        _ => gather_with::<V, E, APART, 3>(gather, order, ahead),
    }
}

#[inline(always)]
fn gather_with<V: Vector, E: Encoding, const APART: bool, const CROSSINGS: usize>(
    gather: &Gather<'_, APART>,
    order: LaneOrder,
    ahead: &mut Ahead<'_>,
) {
    let reorder = Reorder::<V, CROSSINGS>::new(order);
    gather.run::<V, E>(
        ahead,
        #[inline(always)]
        |lanes| reorder.apply(lanes),
    );
}
