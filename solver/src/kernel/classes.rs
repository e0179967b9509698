//! The row that each set of points belongs to, looked up in a table.

use std::sync::atomic::Ordering::Relaxed;

use bytemuck::cast_slice;
use morris_db::storage::Rows;
use morris_game::{Board, PointSet, Rules, Symmetry};
use rayon::prelude::*;

use super::buffer::{Buffer, share_u32};
use super::cell::Row;
use crate::error::Error;

/// The most symmetries that a board has.
pub(crate) const MOST_SYMMETRIES: usize = 16;

/// The row that a set of occupied points belongs to, and the symmetry that takes it there.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Class(u32);

impl Class {
    fn new(row: Row, symmetric: bool, symmetry: usize) -> Self {
        Self(row.0 << 5 | u32::from(symmetric) << 4 | symmetry as u32)
    }

    #[inline(always)]
    pub(crate) fn row(self) -> Row {
        Row(self.0 >> 5)
    }

    /// Whether a symmetry leaves the row as it is, so that it holds some positions more than once.
    #[inline(always)]
    pub(crate) fn is_symmetric(self) -> bool {
        self.0 & 1 << 4 != 0
    }

    /// The symmetry's number among the board's. Number 0 changes nothing.
    #[inline(always)]
    pub(crate) fn symmetry(self) -> usize {
        (self.0 & 0b1111) as usize
    }
}

/// The ways to choose points in the first two rings.
const TWO_RINGS: usize = 1 << 16;

/// A place in one list for every set of points: by size, and then in the order of the rows.
///
/// So a layer uses a few megabytes of the list, and the neighbours of successive rows share cache lines.
struct Slots {
    /// For each size of set, and each choice of its first two rings, where those sets begin.
    starts: Vec<u32>,
    /// Each choice of the third ring's place among those with as many points.
    third_ring_ranks: [u8; 256],
    count: usize,
}

impl Slots {
    fn new(board: &Board, most: u8) -> Self {
        let on_board = |bits: u32| board.all().contains(PointSet::from_bits(bits));
        let mut third_rings_by_size = [0_u8; 9];
        let mut third_ring_ranks = [0; 256];
        for ring in (0..256_u32).filter(|ring| on_board(ring << 16)) {
            let so_far = &mut third_rings_by_size[ring.count_ones() as usize];
            third_ring_ranks[ring as usize] = *so_far;
            *so_far += 1;
        }

        let mut starts = vec![0; (usize::from(most) + 1) * TWO_RINGS];
        let mut count = 0;
        for (size, starts) in starts.chunks_mut(TWO_RINGS).enumerate() {
            for key in (0..=u16::MAX).filter(|key| on_board(key.swap_bytes().into())) {
                starts[usize::from(key)] = count;
                let in_third_ring = size.checked_sub(key.count_ones() as usize);
                let third_rings = in_third_ring.and_then(|points| third_rings_by_size.get(points));
                count += third_rings.copied().map_or(0, u32::from);
            }
        }
        Self { starts, third_ring_ranks, count: count as usize }
    }

    #[inline(always)]
    fn of(&self, set: PointSet) -> usize {
        self.of_size(set.len()).of(set)
    }

    #[inline(always)]
    fn of_size(&self, size: u8) -> SlotsOfSize<'_> {
        SlotsOfSize { starts: &self.starts.as_chunks().0[usize::from(size)], third_ring_ranks: &self.third_ring_ranks }
    }
}

/// The [`Slots`] of the sets with one number of points.
#[derive(Clone, Copy)]
struct SlotsOfSize<'a> {
    starts: &'a [u32; TWO_RINGS],
    third_ring_ranks: &'a [u8; 256],
}

impl SlotsOfSize<'_> {
    #[inline(always)]
    fn of(self, set: PointSet) -> usize {
        let [first, second, third, _] = set.bits().to_le_bytes();
        let start = self.starts[usize::from(u16::from_be_bytes([first, second]))];
        start as usize + usize::from(self.third_ring_ranks[usize::from(third)])
    }
}

/// The [`Class`] of each set: 64 MiB for all on 24 points.
pub(crate) struct Classes {
    slots: Slots,
    classes: Buffer,
}

impl Classes {
    /// The bytes that [`new`](Self::new) takes at most.
    pub(crate) fn bytes(rules: Rules) -> usize {
        let points = rules.board().points().len();
        size_of::<u32>() * ((1 << points) + (points + 1) * TWO_RINGS)
    }

    /// Knows the class of every set with at most `most` points.
    pub(crate) fn new(rules: Rules, most: u8) -> Result<Self, Error> {
        let board = rules.board();
        let slots = Slots::new(board, most);
        let inverses: Vec<&Symmetry> = board.inverses().into_iter().map(|number| &board.symmetries()[number]).collect();
        let mut classes = Buffer::new(size_of::<u32>() * slots.count)?;
        let shared = share_u32(&mut classes);
        (0..=most).into_par_iter().for_each(|stones| {
            Rows::of(rules, stones).sets().par_iter().enumerate().for_each(|(row, &set)| {
                let symmetric = board.symmetries()[1..].iter().any(|symmetry| symmetry.apply(set) == set);
                // Backwards, so that where several symmetries would do, the simplest is written last.
                for (symmetry, inverse) in inverses.iter().enumerate().rev() {
                    let class = Class::new(Row::at(row), symmetric, symmetry);
                    shared[slots.of(inverse.apply(set))].store(class.0, Relaxed);
                }
            });
        });
        Ok(Self { slots, classes })
    }

    #[inline(always)]
    pub(crate) fn of_size(&self, size: u8) -> ClassesOfSize<'_> {
        ClassesOfSize { slots: self.slots.of_size(size), classes: cast_slice(&self.classes) }
    }
}

/// The [`Classes`] of the sets with one number of points.
#[derive(Clone, Copy)]
pub(crate) struct ClassesOfSize<'a> {
    slots: SlotsOfSize<'a>,
    classes: &'a [u32],
}

impl ClassesOfSize<'_> {
    #[inline(always)]
    pub(crate) fn of(self, set: PointSet) -> Class {
        Class(self.classes[self.slots.of(set)])
    }
}
