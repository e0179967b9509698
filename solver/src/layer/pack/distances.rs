//! Distances: from a layer's stamps and lists to the digits of its blocks.

use std::ops::Range;

use morris_db::storage::{BLOCK, Digits, Results};

use super::columns::Columns;
use super::planes::gather_planes;
use crate::kernel::cell::Cell;
use crate::kernel::geometry::Geometry;
use crate::layer::distances::{Distances, STAMP_BITS, Stamp};
use crate::simd::dispatch::with_bit_instructions;

/// The distances of some `positions` of the table with these columns, for each of the blocks that have these `results`.
pub(crate) fn digits<'a>(
    geometry: &Geometry,
    distances: &Distances,
    columns: &Columns,
    positions: Range<usize>,
    results: impl Iterator<Item = &'a Results>,
) -> Vec<Digits> {
    if positions.is_empty() {
        return Vec::new();
    }
    let (rows, within_rows) = columns.rows_of(&positions);
    with_bit_instructions!(geometry.isa, {
        let mut listed = listed_distances(distances, columns, positions).into_iter();
        let rows = rows.map(|row| distances.stamps_in(row));
        let stamps = gather_planes(
            rows,
            #[inline(always)]
            |planes, run| [planes[0][run], planes[1][run], planes[2][run]],
            columns,
            geometry.isa.bmi,
        );
        let mut blocks = Vec::new();
        for (results, first) in results.zip(within_rows.step_by(BLOCK)) {
            let stamps = stamps.each_ref().map(|plane| plane.cut_out(first, results.size()));
            blocks.push(to_digits(results, &stamps, &mut listed));
        }
        blocks
    })
}

/// The listed distances of some positions of a table, in the order of the positions.
#[inline(always)]
fn listed_distances(distances: &Distances, columns: &Columns, positions: Range<usize>) -> Vec<(Cell, u16)> {
    let (first, last) = (columns.cell(positions.start), columns.cell(positions.end - 1));
    let mut listed = Vec::new();
    for (distance, cells) in distances.listed(first, last) {
        for cell in cells {
            // Every cell is added, and only one of this table stays: a branch on this cannot be predicted.
            listed.push((cell, distance));
            listed.truncate(listed.len() - usize::from(cell.column.count() != first.column.count()));
        }
    }
    listed.sort_unstable_by_key(|&(cell, _)| cell);
    listed
}

/// The first three stamps are the first three digits, and all others are the last digit.
#[inline(always)]
fn to_digits(
    results: &Results,
    stamps: &[Vec<u64>; STAMP_BITS],
    listed: &mut impl Iterator<Item = (Cell, u16)>,
) -> Digits {
    let [low, middle, high] = stamps;
    let or_high = |plane: &[u64]| plane.iter().zip(high).map(|(word, high)| word | high).collect();
    Digits::new(
        results,
        [or_high(low), or_high(middle)],
        #[inline(always)]
        |at| {
            let bit = |plane: &[u64]| (plane[at / 64] >> (at % 64) & 1) as u16;
            match Stamp(bit(low) | bit(middle) << 1 | bit(high) << 2) {
                Stamp::LISTED => listed.next().expect("every position that is stamped as listed is in a list").1,
                stamp => stamp.distance(bit(results.losses()) == 1),
            }
        },
    )
}
