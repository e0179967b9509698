//! The columns of one table.

use std::ops::Range;

use morris_game::Table;

use crate::kernel::cell::{Cell, Column, Row};
use crate::layer::wanted::Wanted;

/// The columns of a table within one run. There are at most 35.
#[derive(Clone, Copy)]
pub(super) struct RunColumns {
    pub(super) run: u32,
    /// A bit for each, in the two words of a lane.
    pub(super) masks: [u64; 2],
    pub(super) in_first_word: u8,
    pub(super) count: u8,
}

pub(crate) struct Columns {
    /// Only the runs that have some.
    pub(super) runs: Vec<RunColumns>,
    pub(super) list: Vec<Column>,
}

impl Columns {
    pub(crate) fn of(table: Table) -> Self {
        let wanted = Wanted::only(table);
        let mut runs = Vec::new();
        for (run, mask) in (0..).zip(wanted.masks()).filter(|&(_, mask)| mask != 0) {
            let masks: [u64; 2] = bytemuck::cast(mask);
            runs.push(RunColumns {
                run,
                masks,
                in_first_word: masks[0].count_ones() as u8,
                count: mask.count_ones() as u8,
            });
        }
        Self { runs, list: wanted.columns() }
    }

    /// The table's positions in each row.
    pub(crate) fn count(&self) -> usize {
        self.list.len()
    }

    /// The cell of the position with this number.
    pub(super) fn cell(&self, position: usize) -> Cell {
        Cell { row: Row::at(position / self.count()), column: self.list[position % self.count()] }
    }

    /// The rows that hold some positions, and those positions as they are counted from the first of these rows.
    pub(super) fn rows_of(
        &self,
        positions: &Range<usize>,
    ) -> (impl ExactSizeIterator<Item = Row> + use<>, Range<usize>) {
        let rows = positions.start / self.count()..positions.end.div_ceil(self.count());
        let before = rows.start * self.count();
        (rows.map(Row::at), positions.start - before..positions.end - before)
    }
}
