//! The gains of one row, for each memory of the waiter.
//!
//! A gain is kept at the place of the stone that has arrived. A stone that arrives in a mill captures, so its slot holds
//! the best capture.

use std::hint::select_unpredictable;

use bytemuck::{Pod, Zeroable, pod_read_unaligned};
use morris_db::storage::states::Standing;

use super::layout::MOST_SLOTS;
use super::verdict::Results;
use crate::kernel::cell::Column;
use crate::memory::gains::Gains;
use crate::simd::prefetch::prefetch;

/// Stands for a [`WideGain`]. Any other gain is a standing, whose exception is for a memory of the waiter.
pub(super) const WIDE: Standing = Standing::from_bits(0xff);
/// In [`News`], this leaves a slot as it is.
pub(super) const KEEP: Standing = Standing::from_bits(0xfe);

/// The gain of each slot of a column. The wide ones are attached.
pub(super) type News = [Standing; MOST_SLOTS];

/// A gain with several exceptions. Only a capture can have one, since each choice of victim may add its own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
pub(super) struct WideGain {
    pub(super) place: u32,
    pub(super) results: Results,
}

/// A column, above a bit for each of its slots that has changed.
#[derive(Clone, Copy)]
pub(super) struct Change(u32);

impl Change {
    #[inline(always)]
    pub(super) fn column(self) -> usize {
        (self.0 >> MOST_SLOTS) as usize
    }

    #[inline(always)]
    pub(super) fn slots(self) -> Column {
        Column(self.0 % (1 << MOST_SLOTS))
    }
}

pub(super) struct StandingRow<'a> {
    /// The gain of each place.
    pub(super) places: &'a mut [Standing],
    /// The places of a column.
    pub(super) slots: usize,
    /// Once all captures are there, they are put in the order of their places.
    pub(super) wide: Vec<WideGain>,
}

impl Gains for StandingRow<'_> {
    type News = News;
    type Change = Change;

    #[inline(always)]
    fn most_changes(&self) -> usize {
        const PLACES_TO_A_CHANGE: usize = 64;
        self.places.len() / PLACES_TO_A_CHANGE
    }

    #[inline(always)]
    fn prefetch([(row, column), ..]: [(&Self, usize); 3]) {
        let first = row.places.as_ptr().wrapping_add(column * row.slots);
        prefetch(first);
        prefetch(first.wrapping_add(row.slots - 1));
    }

    #[inline(always)]
    fn receive(&mut self, column: usize, news: News, attached: &[u8]) -> Option<Change> {
        let mut changed = 0;
        for (slot, (old, new)) in self.places[column * self.slots..][..self.slots].iter_mut().zip(&news).enumerate() {
            let new = select_unpredictable(*new == KEEP, *old, *new);
            changed |= u32::from(new != *old) << slot;
            *old = new;
        }
        for wide in attached.chunks_exact(size_of::<WideGain>()) {
            self.wide.push(pod_read_unaligned(wide));
        }
        (changed != 0).then_some(Change((column as u32) << MOST_SLOTS | changed))
    }
}
