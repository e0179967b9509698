//! Where a position is in a grid: its row and its column.

use std::cmp::Ordering;

pub(crate) use morris_sets::Row;

use crate::simd::ops::Lane;

/// Some of a row's stones. Bit `v` stands for variable `v`, which is the row's occupied point with `v` before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Column(pub(crate) u32);

impl Column {
    /// The columns in a *run*: as many as have one bit each in a lane.
    pub(crate) const RUN: usize = Lane::BITS as usize;

    /// Every column of a row with this many stones, in order.
    pub(crate) fn all(stones: u8) -> impl Iterator<Item = Self> + Clone {
        (0..1 << stones).map(Self)
    }

    /// The column at some place in a run.
    #[inline(always)]
    pub(crate) fn in_run(run: usize, place: usize) -> Self {
        Self((Self::RUN * run + place) as u32)
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    /// The number of the run that the column is in.
    #[inline(always)]
    pub(crate) fn run(self) -> usize {
        self.index() / Self::RUN
    }

    /// The column's bit in the lane of its run.
    #[inline(always)]
    pub(crate) fn bit_in_run(self) -> Lane {
        1 << (self.index() % Self::RUN)
    }

    /// The number of stones.
    #[inline(always)]
    pub(crate) fn count(self) -> u8 {
        self.0.count_ones() as u8
    }

    /// The variables of the stones, lowest first.
    pub(crate) fn variables(self) -> impl Iterator<Item = u8> {
        (0..u32::BITS as u8).filter(move |variable| self.0 >> variable & 1 == 1)
    }

    /// Visits the columns of a run that have their bit set in `chosen`.
    #[inline(always)]
    pub(crate) fn each_in_run(run: usize, chosen: Lane, mut visit: impl FnMut(Self)) {
        let words: [u64; 2] = bytemuck::cast(chosen);
        for (first, mut word) in [(0, words[0]), (64, words[1])] {
            while word != 0 {
                visit(Self::in_run(run, first + word.trailing_zeros() as usize));
                word &= word - 1;
            }
        }
    }
}

/// The place of one position in a grid. Cells are ordered by their rows, and then by their columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cell {
    pub(crate) row: Row,
    pub(crate) column: Column,
}

impl Ord for Cell {
    /// One comparison of whole words, which lets a sort run without branches.
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        let word = |cell: &Self| u64::from(cell.row.0) << u32::BITS | u64::from(cell.column.0);
        word(self).cmp(&word(other))
    }
}

impl PartialOrd for Cell {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
