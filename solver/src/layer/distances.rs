//! The distances of a layer: for each win and loss, the plies to the next capture, placement or end.
//!
//! Nearly all distances are short. Each position has three bits, its [`Stamp`], which lie in planes like its result,
//! so that a sweep can stamp a whole run at once. The other distances, and those that the tail finds, are in lists.

use std::array::from_fn;

use bytemuck::{cast_slice, cast_slice_mut};
use morris_game::Rules;
use rayon::prelude::*;

use super::key::Layer;
use crate::error::Error;
use crate::kernel::cell::{Cell, Row};
use crate::kernel::encoding::Encoding;
use crate::kernel::matrix::Matrix;
use crate::kernel::planes::Planes;
use crate::kernel::pool::Pool;
use crate::simd::ops::{Lane, Strip};

/// The bits of a stamp.
pub(super) const STAMP_BITS: usize = 3;

/// Stamp `n` stands for a win at distance `2n + 1` or a loss at `2n + 2`. The last one stands for a listed distance.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Stamp(pub(super) u16);

impl Stamp {
    pub(super) const LISTED: Self = Self((1 << STAMP_BITS) - 1);

    /// The stamp of a win at an odd distance or a loss at an even one, if there is such a stamp.
    #[inline(always)]
    pub(super) fn of(distance: u16) -> Option<Self> {
        let number = distance.checked_sub(1)? / 2;
        (number < Self::LISTED.0).then_some(Self(number))
    }

    /// The distance that a stamp other than [`LISTED`](Self::LISTED) stands for.
    #[inline(always)]
    pub(super) fn distance(self, is_loss: bool) -> u16 {
        2 * self.0 + 1 + u16::from(is_loss)
    }

    /// Its bit in each plane.
    #[inline(always)]
    pub(super) fn bits(self) -> [bool; STAMP_BITS] {
        from_fn(|plane| self.0 >> plane & 1 == 1)
    }
}

/// The planes of one row, each with a lane for each run of columns.
pub(super) struct StampedRow<'a> {
    /// The search's own plane, which says that all the exits of a position lose.
    pub(super) exits_lose: &'a mut [Lane],
    pub(super) stamps: [&'a mut [Lane]; STAMP_BITS],
}

pub(crate) struct Distances {
    /// The planes of a [`StampedRow`], two in each. So each is as large as a grid, and can take the memory of one.
    matrices: [Matrix; 2],
    /// For each distance, the listed positions that have it, in order.
    lists: Vec<Vec<Cell>>,
}

impl Distances {
    /// The grids whose memory the planes take.
    pub(crate) const GRIDS: usize = 2;

    /// An estimate of the bytes that the lists of a layer take.
    pub(crate) fn list_bytes(rules: Rules, layer: Layer) -> usize {
        /// A little less than in any large layer of the standard game.
        const CELLS_PER_LISTED_POSITION: u64 = 64;
        (layer.cells(rules) / CELLS_PER_LISTED_POSITION) as usize * size_of::<Cell>()
    }

    /// Planes with arbitrary contents, and empty lists.
    pub(super) fn new(rules: Rules, layer: Layer, pool: &Pool) -> Result<Self, Error> {
        let matrix = || Matrix::new(layer.rows(rules), Planes::strips(layer.stones), pool);
        Ok(Self { matrices: [matrix()?, matrix()?], lists: Vec::new() })
    }

    /// Every row, in order, for threads to share out.
    pub(super) fn stamped_rows(&mut self) -> impl IndexedParallelIterator<Item = StampedRow<'_>> {
        let [first, second] = &mut self.matrices;
        first.rows_mut().zip(second.rows_mut()).map(|(first, second)| StampedRow::of(first, second))
    }

    #[inline(always)]
    pub(super) fn exits_lose_in(&self, row: Row) -> &[Lane] {
        two_planes(self.matrices[0].row(row))[0]
    }

    #[inline(always)]
    pub(super) fn stamps_in(&self, row: Row) -> [&[Lane]; STAMP_BITS] {
        let [_, low] = two_planes(self.matrices[0].row(row));
        let [middle, high] = two_planes(self.matrices[1].row(row));
        [low, middle, high]
    }

    /// The columns of a run that have this stamp.
    #[inline(always)]
    pub(super) fn stamped(&self, row: Row, run: usize, stamp: Stamp) -> Lane {
        let planes = self.stamps_in(row).into_iter().zip(stamp.bits());
        planes.fold(!0, |columns, (plane, is_set)| columns & if is_set { plane[run] } else { !plane[run] })
    }

    /// Whether a position is at this distance. It must be a win if that is odd, and a loss if it is even.
    #[inline(always)]
    pub(super) fn is_at(&self, cell: Cell, distance: u16) -> bool {
        let has = |stamp: Stamp| self.stamped(cell.row, cell.column.run(), stamp) & cell.column.bit_in_run() != 0;
        if has(Stamp::LISTED) {
            self.lists.get(usize::from(distance)).is_some_and(|list| list.binary_search(&cell).is_ok())
        } else {
            Stamp::of(distance).is_some_and(has)
        }
    }

    /// The listed positions from the cell `first` to the cell `last`, for each distance in turn.
    #[inline(always)]
    pub(super) fn listed(&self, first: Cell, last: Cell) -> impl Iterator<Item = (u16, impl Iterator<Item = Cell>)> {
        (0..=u16::MAX).zip(&self.lists).map(move |(distance, list)| {
            let from_first = &list[list.partition_point(|&cell| cell < first)..];
            (distance, from_first.iter().copied().take_while(move |&cell| cell <= last))
        })
    }

    /// Gives a distance to some cells, which are in order and stamped as listed.
    pub(super) fn add_to_list(&mut self, distance: u16, cells: &[Cell]) {
        if cells.is_empty() {
            return;
        }
        let list = self.list_mut(distance);
        let was_empty = list.is_empty();
        list.reserve_exact(cells.len());
        list.extend(cells);
        if !was_empty {
            list.sort();
        }
    }

    /// Takes out the listed positions at one distance.
    pub(super) fn take_list(&mut self, distance: u16) -> Vec<Cell> {
        std::mem::take(self.list_mut(distance))
    }

    /// Gives this distance to some cells, in order, whose distance has been one more.
    pub(super) fn shorten_to(&mut self, distance: u16, cells: &[Cell]) {
        let [first, second] = &mut self.matrices;
        for cell in cells {
            for plane in StampedRow::of(first.row_mut(cell.row), second.row_mut(cell.row)).stamps {
                plane[cell.column.run()] |= cell.column.bit_in_run();
            }
        }
        let mut shortened = cells.iter().peekable();
        self.list_mut(distance + 1).retain(|cell| {
            while shortened.next_if(|&other| other < cell).is_some() {}
            shortened.peek() != Some(&cell)
        });
        self.add_to_list(distance, cells);
    }

    fn list_mut(&mut self, distance: u16) -> &mut Vec<Cell> {
        let place = usize::from(distance);
        if self.lists.len() <= place {
            self.lists.resize_with(place + 1, Vec::new);
        }
        &mut self.lists[place]
    }
}

impl<'a> StampedRow<'a> {
    #[inline(always)]
    fn of(first: &'a mut [Strip], second: &'a mut [Strip]) -> Self {
        let runs = first.len();
        let (exits_lose, low) = cast_slice_mut(first).split_at_mut(runs);
        let (middle, high) = cast_slice_mut(second).split_at_mut(runs);
        Self { exits_lose, stamps: [low, middle, high] }
    }
}

#[inline(always)]
fn two_planes(row: &[Strip]) -> [&[Lane]; 2] {
    cast_slice(row).split_at(row.len()).into()
}
