//! Reordering the address bits within a lane, in registers.
//!
//! Three of them pick the bit in a byte, and four pick the byte. One shuffle reorders the four, and two table look-ups
//! the three. Before that, each one that is among the wrong ones *crosses* over, in exchange for another that is.

use crate::kernel::address::{Address, BYTE_BITS, LANE_BITS, PATTERNS};
use crate::simd::ops::{Lane, ONE_IN_EACH_BYTE, Ops};

/// Each byte's place in its lane: the shuffle that changes nothing.
const PLACES: Lane = 0x0f0e_0d0c_0b0a_0908_0706_0504_0302_0100;

/// The bits whose addresses have this bit set, which must be within a lane.
#[inline(always)]
pub(super) fn pattern<R: Ops>(bit: u8) -> R {
    R::splat(PATTERNS[usize::from(bit)][0])
}

/// The shuffle that flips one of the address bits that pick a byte.
#[inline(always)]
pub(super) fn flip_of<R: Ops>(bit: u8) -> R {
    let flipped = R::splat(ONE_IN_EACH_BYTE).up((bit - BYTE_BITS).into());
    R::splat(PLACES).xor(flipped)
}

/// The tables for [`Ops::translate`] that reorder a byte's bits, by where its first two address bits come from.
static BIT_ORDERS: [[[Lane; 2]; 3]; 3] = {
    let none = [0; 2];
    [
        [none, bit_order([0, 1, 2]), bit_order([0, 2, 1])],
        [bit_order([1, 0, 2]), none, bit_order([1, 2, 0])],
        [bit_order([2, 0, 1]), bit_order([2, 1, 0]), none],
    ]
};

/// The tables that make each of a byte's three address bits come `from` the one given.
const fn bit_order(from: [usize; 3]) -> [Lane; 2] {
    let mut tables = [0; 2];
    let mut bit = 0;
    while bit < 8 {
        let source = (bit & 1) << from[0] | (bit >> 1 & 1) << from[1] | (bit >> 2) << from[2];
        let mut half_byte = 0;
        while half_byte < 16 {
            let value = (half_byte >> (source % 4) & 1) as Lane;
            tables[source / 4] |= value << (8 * half_byte + bit);
            half_byte += 1;
        }
        bit += 1;
    }
    tables
}

/// For each address bit within a lane of the target, the bit of the source that it comes from.
#[derive(Clone, Copy)]
pub(super) struct LaneOrder {
    pub(super) from: [u8; LANE_BITS as usize],
    /// The first three of those, as a set.
    pub(super) for_byte: Address,
}

impl LaneOrder {
    /// Whether every byte stays as it is, so that the shuffle alone will do.
    #[inline(always)]
    pub(super) fn keeps_bytes(&self) -> bool {
        self.from[..BYTE_BITS as usize] == [0, 1, 2]
    }

    /// How many address bits must cross into the byte. At most three.
    #[inline(always)]
    pub(super) fn crossings(&self) -> u32 {
        (self.for_byte - Address::IN_BYTE).0.count_ones()
    }
}

/// Exchanges an address bit within a byte, `low`, with one that picks the byte, `high`.
#[derive(Clone, Copy)]
struct Crossing<R> {
    flip_high: R,
    /// How far apart two bits are whose addresses differ in `low`.
    distance: u32,
    /// The bits whose addresses have `low` set and `high` clear.
    rising: R,
}

impl<R: Ops> Crossing<R> {
    #[inline(always)]
    fn new(low: u8, high: u8) -> Self {
        let rising = pattern::<R>(low).and(pattern::<R>(high).not());
        Self { flip_high: flip_of(high), distance: 1 << low, rising }
    }

    #[inline(always)]
    fn apply(self, lanes: R) -> R {
        let counterparts = lanes.shuffle(self.flip_high).up(self.distance);
        let difference = counterparts.xor(lanes).and(self.rising);
        let at_counterparts = difference.down(self.distance).shuffle(self.flip_high);
        lanes.xor(difference).xor(at_counterparts)
    }
}

/// A [`LaneOrder`] with so many crossings, as the registers that carry it out.
pub(super) struct Reorder<R, const CROSSINGS: usize> {
    crossings: [Crossing<R>; CROSSINGS],
    byte_places: R,
    bit_order: [R; 2],
}

impl<R: Ops, const CROSSINGS: usize> Reorder<R, CROSSINGS> {
    #[inline(always)]
    pub(super) fn new(order: LaneOrder) -> Self {
        debug_assert_eq!(order.crossings() as usize, CROSSINGS);
        let mut leaving = Address::IN_BYTE - order.for_byte;
        let mut entering = order.for_byte - Address::IN_BYTE;
        // Where each address bit has got to, in half a byte for each.
        let mut places = 0x0654_3210_u32;
        let mut crossings = [Crossing::new(0, BYTE_BITS); CROSSINGS];
        for crossing in &mut crossings {
            let low = leaving.take_lowest().lowest();
            let high = entering.take_lowest().lowest();
            *crossing = Crossing::new(low, high);
            places ^= u32::from(low ^ high) << (4 * low);
            places ^= u32::from(low ^ high) << (4 * high);
        }
        let source_of = |bit: u8| (places >> (4 * order.from[usize::from(bit)]) & 0b111) as u8;

        let mut byte_places = R::splat(0);
        for bit in BYTE_BITS..LANE_BITS {
            let ones_where_set = pattern::<R>(bit).and(R::splat(ONE_IN_EACH_BYTE));
            byte_places = byte_places.or(ones_where_set.up((source_of(bit) - BYTE_BITS).into()));
        }
        let [low, high] = BIT_ORDERS[usize::from(source_of(0))][usize::from(source_of(1))];
        Self { crossings, byte_places, bit_order: [R::splat(low), R::splat(high)] }
    }

    /// All that there is to do if the order [keeps the bytes](LaneOrder::keeps_bytes).
    #[inline(always)]
    pub(super) fn shuffle_bytes(&self, lanes: R) -> R {
        lanes.shuffle(self.byte_places)
    }

    #[inline(always)]
    pub(super) fn apply(&self, mut lanes: R) -> R {
        for crossing in &self.crossings {
            lanes = crossing.apply(lanes);
        }
        self.shuffle_bytes(lanes).translate(self.bit_order)
    }
}
