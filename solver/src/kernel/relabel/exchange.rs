//! Exchanging an address bit within a lane with one that picks the lane, in a pass over a row.

use super::ahead::Ahead;
use super::group::{Layout, RawRow};
use super::reorder::{flip_of, pattern};
use crate::kernel::address::{Address, BYTE_BITS};
use crate::simd::ops::Vector;

/// One pass from `source` to `scratch`, which may be the same row.
pub(super) struct Exchange<'a> {
    pub(super) source: RawRow<'a, false>,
    pub(super) scratch: RawRow<'a, true>,
    /// The address bit within a lane.
    pub(super) inner: u8,
    /// The address bit outside it. The source may lack this one, and then has the same for both its values.
    pub(super) outer: u8,
    /// The other bits outside a lane that take both values. The rest are clear, unless they are `set`.
    pub(super) free: Address,
    pub(super) set: Address,
}

impl Exchange<'_> {
    /// The lanes of a strip are taken from `APART` where a variable picks the lane, since that may be `outer`.
    ///
    /// Of the four combinations of the two bits, two change places: the columns with `inner` set in the lanes that
    /// have `outer` clear, and the columns with `inner` clear in the lanes that have `outer` set.
    #[inline(always)]
    pub(super) fn run<V: Vector, const APART: bool>(self, ahead: &mut Ahead<'_>) {
        let inner_set: V = pattern(self.inner);
        if !APART && self.inner < BYTE_BITS {
            let distance = 1 << self.inner;
            self.each_pair::<V, APART>(
                ahead,
                #[inline(always)]
                |clear, set| {
                    let difference = set.up(distance).xor(clear).and(inner_set);
                    [clear.xor(difference), set.xor(difference.down(distance))]
                },
            );
        } else {
            let flip: V = flip_of(self.inner);
            self.each_pair::<V, APART>(
                ahead,
                #[inline(always)]
                |clear, set| {
                    let difference = set.shuffle(flip).xor(clear).and(inner_set);
                    [clear.xor(difference), set.xor(difference.shuffle(flip))]
                },
            );
        }
    }

    /// Maps each vector that has `outer` clear, together with the one that has it set.
    #[inline(always)]
    fn each_pair<V: Vector, const APART: bool>(self, ahead: &mut Ahead<'_>, map: impl Fn(V, V) -> [V; 2]) {
        // Where there are too few free bits to fill a group, some of its strips or lanes do the same work.
        let mut moving = self.free;
        let second_lane = if APART { moving.take_lowest() } else { Address::SECOND_LANE };
        let second_half = moving.take_lowest();
        let outer = Address::bit(self.outer);
        let layout = Layout { set: self.set, spread: [second_half, outer], second_lane, moving };
        let scratch = self.scratch.group::<APART>(layout);
        let source = self.source.group::<APART>(Layout { spread: [second_half, outer & self.source.bits()], ..layout });
        let mut at = Address::ZERO;
        loop {
            #[allow(unsafe_code)]
            // SAFETY: `at` counts through the moving bits of both groups.
            unsafe {
                let [clear, set] = source.load::<V>(at);
                scratch.store(at, map(clear, set));
            }
            ahead.step();
            at = at.next_within(moving);
            if at.is_zero() {
                break;
            }
        }
    }
}
