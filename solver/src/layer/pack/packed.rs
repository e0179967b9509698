//! What an encoding must do for its grids to be stored.

use std::ops::Range;

use morris_db::Metric;
use morris_db::storage::{Lengths, Results};
use morris_sets::Bmi;

use super::columns::Columns;
use crate::kernel::encoding::Encoding;
use crate::simd::ops::Strip;

/// A decoded block: its results, and its plies if the encoding has them.
pub(crate) type Block = (Results, Option<Lengths>);

pub(crate) trait Packed: Encoding {
    /// What the files must have that a grid is loaded from.
    const METRIC: Metric;

    /// The blocks that hold some `positions` of a table, which are counted from the first of `rows`.
    fn pack<'a>(
        rows: impl ExactSizeIterator<Item = &'a [Strip]>,
        columns: &Columns,
        positions: Range<usize>,
        bmi: Bmi,
    ) -> Vec<Block>;

    /// Fills a table's columns of `rows`, which must be 0, from `blocks` without their first `skip` positions.
    fn unpack<'a>(
        rows: impl Iterator<Item = &'a mut [Strip]>,
        columns: &Columns,
        blocks: &[Block],
        skip: usize,
        bmi: Bmi,
    );
}
