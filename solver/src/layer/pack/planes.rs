//! Results: between a grid's two planes and a block's.

use std::ops::Range;

use bytemuck::{cast, cast_slice, cast_slice_mut, pod_read_unaligned};
use morris_db::Metric;
use morris_db::storage::{BLOCK, Results};
use morris_sets::Bmi;

use super::columns::{Columns, RunColumns};
use super::packed::{Block, Packed};
use crate::kernel::planes::Planes;
use crate::kernel::values::RunResults;
use crate::simd::ops::{Lane, Strip};

/// The words after a plane's last bit that let eight bytes be read or written from any bit, and a block be cut out.
const SLACK: usize = 3;

/// The bits of `plane` in these columns, moved together.
#[inline(always)]
fn gather(bmi: Bmi, plane: Lane, columns: RunColumns) -> u64 {
    let [first, second]: [u64; 2] = cast(plane);
    bmi.gather(first, columns.masks[0]) | bmi.gather(second, columns.masks[1]) << columns.in_first_word
}

/// The inverse of [`gather`]. It ignores the bits that are too many.
#[inline(always)]
fn scatter(bmi: Bmi, bits: u64, columns: RunColumns) -> Lane {
    cast([bmi.scatter(bits, columns.masks[0]), bmi.scatter(bits >> columns.in_first_word, columns.masks[1])])
}

/// Writes a plane from its start, up to 56 bits at a time, with no branch.
struct PlaneWriter<'a> {
    bytes: &'a mut [u8],
    /// The bits that have been written of the last byte.
    partial: u64,
}

impl PlaneWriter<'_> {
    /// Appends `count` bits to the `written` ones.
    #[inline(always)]
    fn append(&mut self, written: usize, bits: u64, count: usize) {
        let from_last_byte = self.partial | bits << (written % 8);
        self.bytes[written / 8..][..8].copy_from_slice(&from_last_byte.to_le_bytes());
        let whole_bytes = (written % 8 + count) / 8;
        self.partial = from_last_byte >> (8 * whole_bytes);
    }
}

/// At least 56 bits of a plane, from bit `first` on.
#[inline(always)]
fn read(plane: &[u8], first: usize) -> u64 {
    pod_read_unaligned::<u64>(&plane[first / 8..][..8]) >> (first % 8)
}

/// A bit for each of a table's positions in some rows, and [`SLACK`].
pub(super) struct Plane(Vec<u64>);

impl Plane {
    /// The words that hold `count` bits, from bit `first` on.
    #[inline(always)]
    pub(super) fn cut_out(&self, first: usize, count: usize) -> Vec<u64> {
        let words = &self.0[first / 64..][..=count.div_ceil(64)];
        let shift = (first % 64) as u32;
        words.iter().zip(&words[1..]).map(|(low, high)| low >> shift | high << 1 << (63 - shift)).collect()
    }
}

/// A table's columns of some planes. `lanes` gives their lanes for one run of a row.
#[inline(always)]
pub(super) fn gather_planes<R, const PLANES: usize>(
    rows: impl ExactSizeIterator<Item = R>,
    lanes: impl Fn(&R, usize) -> [Lane; PLANES],
    columns: &Columns,
    bmi: Bmi,
) -> [Plane; PLANES] {
    let words = rows.len() * columns.count() / 64 + SLACK;
    let mut planes = [(); PLANES].map(|()| Plane(vec![0; words]));
    let mut writers = planes.each_mut().map(|plane| PlaneWriter { bytes: cast_slice_mut(&mut plane.0), partial: 0 });
    let mut written = 0;
    for row in rows {
        for &run in &columns.runs {
            let lanes = lanes(&row, run.run as usize);
            for plane in 0..PLANES {
                writers[plane].append(written, gather(bmi, lanes[plane], run), run.count.into());
            }
            written += usize::from(run.count);
        }
    }
    planes
}

/// One plane of all the blocks, end to end.
fn joined(blocks: &[Block], plane: fn(&Results) -> &[u64]) -> Vec<u64> {
    let mut words = Vec::with_capacity(blocks.len() * BLOCK / 64 + SLACK);
    for (results, _) in blocks {
        words.extend_from_slice(plane(results));
    }
    words.extend([0; SLACK]);
    words
}

impl Packed for Planes {
    const METRIC: Metric = Metric::Results;

    #[inline(always)]
    fn pack<'a>(
        rows: impl ExactSizeIterator<Item = &'a [Strip]>,
        columns: &Columns,
        positions: Range<usize>,
        bmi: Bmi,
    ) -> Vec<Block> {
        let [wins, losses] = gather_planes(
            rows,
            #[inline(always)]
            |row, run| {
                let results = RunResults::of(row[run]);
                [results.mover_wins(), results.mover_loses]
            },
            columns,
            bmi,
        );
        let mut blocks = Vec::new();
        for first in positions.clone().step_by(BLOCK) {
            let size = BLOCK.min(positions.end - first);
            blocks.push((Results::new(size, wins.cut_out(first, size), losses.cut_out(first, size)), None));
        }
        blocks
    }

    #[inline(always)]
    fn unpack<'a>(
        rows: impl Iterator<Item = &'a mut [Strip]>,
        columns: &Columns,
        blocks: &[Block],
        skip: usize,
        bmi: Bmi,
    ) {
        let (wins, losses) = (joined(blocks, Results::wins), joined(blocks, Results::losses));
        let (wins, losses): (&[u8], &[u8]) = (cast_slice(&wins), cast_slice(&losses));
        let mut next = skip;
        for row in rows {
            for &run in &columns.runs {
                let strip = &mut row[run.run as usize];
                let mut results = RunResults::of(*strip);
                results.mover_loses |= scatter(bmi, read(losses, next), run);
                results.mover_does_not_win |= scatter(bmi, !read(wins, next), run);
                *strip = results.strip();
                next += usize::from(run.count);
            }
        }
    }
}
