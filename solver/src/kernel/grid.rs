//! A value for every position with some number of stones, row by row.
//!
//! A grid is made to be read by the moves that lead into it, and so it is as the [`Waiter`] sees it.

use std::marker::PhantomData;

use morris_game::{PointSet, Rules};
use morris_sets::{Rows, is_odd};
use rayon::prelude::*;

use super::buffer::Buffer;
use super::cell::{Cell, Row};
use super::encoding::{Code, Encoding};
use super::matrix::{Matrix, SharedMatrix};
use super::pool::Pool;
use super::values::{Values, Waiter};
use crate::error::Error;
use crate::simd::ops::Strip;
use crate::simd::prefetch::prefetch;

/// The fewest strips in a task for one thread: enough that neighbouring rows meet in its cache.
const SMALLEST_TASK: usize = 1 << 12;
/// The most, so that the threads finish together.
const LARGEST_TASK: usize = 1 << 15;

pub(crate) struct Grid<E> {
    matrix: Matrix,
    stones: u8,
    /// The occupied points of each row.
    sets: &'static [PointSet],
    encoding: PhantomData<E>,
}

/// One row of a grid, to be written.
pub(crate) struct RowMut<'a, E> {
    pub(crate) row: Row,
    pub(crate) occupied: PointSet,
    pub(crate) values: &'a mut Values<E, Waiter>,
}

impl<E: Encoding> Grid<E> {
    pub(crate) fn bytes(rules: Rules, stones: u8) -> usize {
        Rows::of(rules, stones).sets().len() * E::strips(stones) * size_of::<Strip>()
    }

    /// A grid with arbitrary contents.
    pub(crate) fn new(rules: Rules, stones: u8, pool: &Pool) -> Result<Self, Error> {
        Ok(Self::from_buffer(rules, stones, pool.take(Self::bytes(rules, stones))?))
    }

    /// The grid that [`into_buffer`](Self::into_buffer) was called on.
    pub(crate) fn from_buffer(rules: Rules, stones: u8, buffer: Buffer) -> Self {
        assert_eq!(size_of_val(&buffer[..]), Self::bytes(rules, stones));
        let matrix = Matrix::from_buffer(buffer, E::strips(stones));
        Self { matrix, stones, sets: Rows::of(rules, stones).sets(), encoding: PhantomData }
    }

    pub(crate) fn into_buffer(self) -> Buffer {
        self.matrix.into_buffer()
    }

    /// Whether a pool counts its memory.
    pub(crate) fn is_pooled(&self) -> bool {
        self.matrix.is_pooled()
    }

    pub(crate) fn share(&mut self) -> SharedMatrix<'_> {
        self.matrix.share()
    }

    pub(crate) fn stones(&self) -> u8 {
        self.stones
    }

    /// The occupied points of each row.
    pub(crate) fn sets(&self) -> &'static [PointSet] {
        self.sets
    }

    #[inline(always)]
    pub(crate) fn row(&self, row: Row) -> &Values<E, Waiter> {
        Values::of(self.matrix.row(row))
    }

    #[inline(always)]
    pub(crate) fn row_mut(&mut self, row: Row) -> &mut Values<E, Waiter> {
        Values::of_mut(self.matrix.row_mut(row))
    }

    /// Every row, in order, for threads to share out in tasks of a good size.
    pub(crate) fn rows_mut(&mut self) -> impl IndexedParallelIterator<Item = RowMut<'_, E>> {
        let (sets, width) = (self.sets, E::strips(self.stones));
        let rows = self.matrix.rows_mut().enumerate().map(move |(row, strips)| RowMut {
            row: Row::at(row),
            occupied: sets[row],
            values: Values::of_mut(strips),
        });
        in_tasks(rows, width)
    }

    /// Runs of `count` rows, each as its strips, for threads to share out.
    pub(crate) fn row_runs_mut(&mut self, count: usize) -> impl IndexedParallelIterator<Item = &mut [Strip]> {
        self.matrix.strips_mut().par_chunks_mut(count * E::strips(self.stones))
    }

    /// The whole grid, for moves to read.
    pub(crate) fn source(&self) -> ReadableRows<'_, E> {
        let start = self.matrix.strips().as_ptr();
        ReadableRows { start, sets: self.sets, stones: self.stones, written: None, grid: PhantomData }
    }

    /// The rows of one parity, to be written while the rest are read. The other rows come as `None`.
    ///
    /// On 24 points every slide leads from a row of one parity to a row of the other: see [`is_odd`]. So the slides
    /// of all these rows can be followed with no copy of the grid, which halves the memory of a sweep.
    pub(crate) fn split(
        &mut self,
        parity: Parity,
    ) -> (impl IndexedParallelIterator<Item = Option<RowMut<'_, E>>>, ReadableRows<'_, E>) {
        let start = self.matrix.strips_mut().as_mut_ptr().cast_const();
        let source =
            ReadableRows { start, sets: self.sets, stones: self.stones, written: Some(parity), grid: PhantomData };
        let rows = (0..self.sets.len()).into_par_iter().map(move |row| {
            let row = Row::at(row);
            let occupied = source.occupied(row);
            (Parity::of(occupied) == parity).then(|| {
                #[allow(unsafe_code)]
                // SAFETY: the grid is borrowed mutably, so `source` and this iterator are the only ways into it. The
                // iterator gives each row once, and `source` refuses the rows of this parity.
                let strips = unsafe { &mut *source.strips(row).cast_mut() };
                RowMut { row, occupied, values: Values::of_mut(strips) }
            })
        });
        (in_tasks(rows, E::strips(self.stones)), source)
    }
}

/// Bounds the tasks that rows of this many strips are shared out in.
fn in_tasks<I: IndexedParallelIterator>(rows: I, width: usize) -> impl IndexedParallelIterator<Item = I::Item> {
    rows.with_min_len(SMALLEST_TASK.div_ceil(width)).with_max_len(LARGEST_TASK.div_ceil(width))
}

/// Whether a row is odd or even, in the sense of [`is_odd`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Parity {
    Even,
    Odd,
}

impl Parity {
    #[inline(always)]
    fn of(occupied: PointSet) -> Self {
        if is_odd(occupied) { Self::Odd } else { Self::Even }
    }
}

/// The rows of a grid that may be read: all, or half of them while the [other half](Grid::split) is written.
#[derive(Clone, Copy)]
pub(crate) struct ReadableRows<'a, E> {
    /// The first of `sets.len()` rows.
    start: *const Strip,
    sets: &'static [PointSet],
    stones: u8,
    /// The parity of the rows that may not be read.
    written: Option<Parity>,
    grid: PhantomData<&'a Grid<E>>,
}

#[allow(unsafe_code)]
// SAFETY: a source is a shared borrow of the rows that it reads, and strips are plain data.
unsafe impl<E> Send for ReadableRows<'_, E> {}
#[allow(unsafe_code)]
// SAFETY: as for `Send`.
unsafe impl<E> Sync for ReadableRows<'_, E> {}

impl<'a, E: Encoding> ReadableRows<'a, E> {
    #[inline(always)]
    pub(crate) fn occupied(&self, row: Row) -> PointSet {
        self.sets[row.index()]
    }

    #[inline(always)]
    pub(crate) fn prefetch_occupied(&self, row: Row) {
        prefetch(self.sets.as_ptr().wrapping_add(row.index()));
    }

    /// # Panics
    ///
    /// If the row is one of those that are being written.
    #[inline(always)]
    pub(crate) fn row(&self, row: Row) -> &'a Values<E, Waiter> {
        let parity = Parity::of(self.occupied(row));
        assert!(self.written != Some(parity), "a move has led to a row that is being written");
        #[allow(unsafe_code)]
        // SAFETY: the row exists, as `occupied` has checked. The grid is borrowed for `'a`, and only rows of the
        // parity `written` can be borrowed mutably meanwhile.
        Values::of(unsafe { &*self.strips(row) })
    }

    #[inline(always)]
    pub(crate) fn get(&self, cell: Cell) -> Code {
        self.row(cell.row).get(cell.column)
    }

    #[inline(always)]
    fn strips(&self, row: Row) -> *const [Strip] {
        let width = E::strips(self.stones);
        std::ptr::slice_from_raw_parts(self.start.wrapping_add(row.index() * width), width)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::planes::Planes;

    #[test]
    #[should_panic(expected = "a row that is being written")]
    fn the_half_that_is_written_cannot_be_read() {
        let mut grid = Grid::<Planes>::new(Rules::default(), 2, &Pool::without_reuse()).unwrap();
        let (rows, source) = grid.split(Parity::Odd);
        let written = rows.flatten().find_first(|_| true).unwrap();
        source.row(written.row);
    }
}
