//! The columns of one table.

use morris_game::Table;

use crate::kernel::cell::Column;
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
}
