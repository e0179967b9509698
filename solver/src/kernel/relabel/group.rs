//! Loading and storing four strips at a time, with one check of the bounds for a whole pass.
//!
//! A pass works on a group of strips at fixed distances from a moving address, and so pays for its loop once a group.

#![allow(unsafe_code)] // A pass may read and write one row, and a check for each strip doubles its instructions.

use std::marker::PhantomData;

use crate::kernel::address::Address;
use crate::simd::ops::{Half, Lane, Strip, Vector};

/// A borrowed row that is only read, or one that is `WRITABLE` too. Unlike `&mut`, both kinds can be copied.
#[derive(Clone, Copy)]
pub(super) struct RawRow<'a, const WRITABLE: bool> {
    start: *mut u8,
    /// The bits that its addresses are made of.
    bits: Address,
    borrow: PhantomData<&'a [Strip]>,
}

impl<'a> RawRow<'a, false> {
    #[inline(always)]
    pub(super) fn readable(row: &'a [Strip]) -> Self {
        assert!(row.len().is_power_of_two());
        Self { start: row.as_ptr().cast_mut().cast(), bits: Address::bits_of(row), borrow: PhantomData }
    }
}

impl<'a> RawRow<'a, true> {
    #[inline(always)]
    pub(super) fn writable(row: &'a mut [Strip]) -> Self {
        assert!(row.len().is_power_of_two());
        Self { bits: Address::bits_of(row), start: row.as_mut_ptr().cast(), borrow: PhantomData }
    }

    #[inline(always)]
    pub(super) fn as_readable(self) -> RawRow<'a, false> {
        RawRow { start: self.start, bits: self.bits, borrow: PhantomData }
    }
}

/// The part that each address bit plays in a pass. No bit plays two, and none is within a lane.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// The bits that are set in every address.
    pub(super) set: Address,
    /// Two single bits that tell the four strips of a group apart. Where one is missing, strips coincide.
    pub(super) spread: [Address; 2],
    /// The bit that leads from a strip's first lane to its second, if they are taken from `APART`.
    pub(super) second_lane: Address,
    /// The bits that move the group through the row.
    pub(super) moving: Address,
}

impl<'a, const WRITABLE: bool> RawRow<'a, WRITABLE> {
    #[inline(always)]
    pub(super) fn bits(self) -> Address {
        self.bits
    }

    /// # Panics
    ///
    /// If the layout could lead out of the row.
    #[inline(always)]
    pub(super) fn group<const APART: bool>(self, layout: Layout) -> Group<'a, WRITABLE, APART> {
        let Layout { set, spread: [near, far], moving, .. } = layout;
        let second_lane = if APART { layout.second_lane } else { Address::SECOND_LANE };
        let last = set | near | far;
        let outside = (last | second_lane | moving) - (self.bits - Address::IN_LANE);
        let shared = (last & second_lane) | (moving & (last | second_lane));
        assert!((outside | shared).is_zero(), "a pass would leave its row");
        let first_lane = |address: Address| self.start.wrapping_add(address.byte());
        let starts = [first_lane(set), first_lane(set | near), first_lane(set | far), first_lane(last)];
        Group { starts, second_lane: second_lane.byte(), moving, borrow: PhantomData }
    }
}

/// Four strips of a row, which can be moved by any of the layout's moving bits without leaving it.
///
/// They are loaded as two vectors. The layout's first spreading bit tells the halves of a vector apart, and its second
/// the two vectors.
#[derive(Clone, Copy)]
pub(super) struct Group<'a, const WRITABLE: bool, const APART: bool> {
    starts: [*mut u8; 4],
    second_lane: usize,
    moving: Address,
    borrow: PhantomData<&'a [Strip]>,
}

impl<const WRITABLE: bool, const APART: bool> Group<'_, WRITABLE, APART> {
    /// # Safety
    ///
    /// `at` must be made of the layout's moving bits.
    #[inline(always)]
    pub(super) unsafe fn load<V: Vector>(self, at: Address) -> [V; 2] {
        // SAFETY: the caller's.
        unsafe {
            let first = V::join(self.load_strip(0, at), self.load_strip(1, at));
            let second = V::join(self.load_strip(2, at), self.load_strip(3, at));
            [first, second]
        }
    }

    /// # Safety
    ///
    /// As for [`load`](Self::load).
    #[inline(always)]
    unsafe fn load_strip<H: Half>(self, number: usize, at: Address) -> H {
        debug_assert!((at - self.moving).is_zero());
        // SAFETY: `group` has checked that the start, the moving bits and the second lane are distinct bits of the
        // address of a lane in the row, so their sum is such an address. The row is borrowed for the group's life.
        unsafe {
            let first = self.starts[number].add(at.byte());
            if APART {
                H::load_apart(&*first.cast(), &*first.add(self.second_lane).cast())
            } else {
                H::load(&*first.cast())
            }
        }
    }
}

impl<const APART: bool> Group<'_, true, APART> {
    /// # Safety
    ///
    /// As for [`load`](Self::load).
    #[inline(always)]
    pub(super) unsafe fn store<V: Vector>(self, at: Address, [first, second]: [V; 2]) {
        let ([a, b], [c, d]) = (first.halves(), second.halves());
        // SAFETY: the caller's.
        unsafe {
            self.store_strip(0, at, a.strip());
            self.store_strip(1, at, b.strip());
            self.store_strip(2, at, c.strip());
            self.store_strip(3, at, d.strip());
        }
    }

    /// # Safety
    ///
    /// As for [`load`](Self::load).
    #[inline(always)]
    unsafe fn store_strip(self, number: usize, at: Address, strip: Strip) {
        debug_assert!((at - self.moving).is_zero());
        // SAFETY: the lanes are in the row, as in `load_strip`. The row is borrowed mutably, its raw copies cannot
        // leave this thread, and no reference into it outlives a load.
        unsafe {
            let first = self.starts[number].add(at.byte());
            if APART {
                first.cast::<Lane>().write(strip[0]);
                first.add(self.second_lane).cast::<Lane>().write(strip[1]);
            } else {
                first.cast::<Strip>().write(strip);
            }
        }
    }
}
