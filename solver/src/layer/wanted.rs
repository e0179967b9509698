//! Some of a layer's tables, and their columns.
//!
//! A grid has a column for every way to share the stones between the sides, and a game reaches only some of them.

use morris_game::{Rules, Table};

use super::key::Layer;
use crate::kernel::cell::Column;
use crate::simd::ops::Lane;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Wanted {
    pub(crate) layer: Layer,
    /// Bit `n` is set for the table in which the waiter has `n` stones.
    pub(crate) waiters: u32,
}

impl Wanted {
    /// One table alone.
    pub(crate) fn only(table: Table) -> Self {
        Self { layer: Layer::of(table), waiters: 1 << table.waiter }
    }

    /// Every table of a layer, even those that no game has.
    pub(crate) fn all(layer: Layer) -> Self {
        Self { layer, waiters: (2 << layer.stones) - 1 }
    }

    pub(crate) fn is_empty(self) -> bool {
        self.waiters == 0
    }

    /// Whether this has the table in which the waiter has so many stones.
    #[inline(always)]
    pub(crate) fn has(self, waiter: u8) -> bool {
        self.waiters & 1 << waiter != 0
    }

    pub(crate) fn tables(self) -> impl Iterator<Item = Table> + Clone {
        (0..=self.layer.stones).filter(move |&waiter| self.has(waiter)).map(move |waiter| self.layer.table(waiter))
    }

    pub(crate) fn filter(self, keep: impl Fn(Table) -> bool) -> Self {
        let kept = self.tables().filter(|&table| keep(table));
        Self { waiters: kept.map(|table| 1 << table.waiter).sum(), ..self }
    }

    /// The table in which the mover has a stone on the board and flies. There is at most one.
    pub(crate) fn flying(self, rules: Rules) -> Option<Table> {
        let flies = |table: &Table| table.mover > 0 && rules.flies(table.mover, table.mover_hand);
        self.tables().find(flies).filter(|_| rules.may_move(self.layer.mover_hand))
    }

    /// All but the [flying](Self::flying) table.
    pub(crate) fn sliding(self, rules: Rules) -> Self {
        let flying = self.flying(rules);
        self.filter(|table| Some(table) != flying)
    }

    /// The most stones that the waiter has.
    pub(crate) fn most_waiting(self) -> u8 {
        self.waiters.checked_ilog2().unwrap_or(0) as u8
    }

    /// For each run of a grid's columns, a bit for each column that is in one of the tables.
    pub(crate) fn masks(self) -> Vec<Lane> {
        let stones = self.layer.stones;
        let within_run = stones.min(Column::RUN.ilog2() as u8);
        // A run's mask depends only on how many of the waiter's stones the run's own number accounts for.
        let mask = |elsewhere: u8| -> Lane {
            let wanted = Column::all(within_run).filter(|place| self.has(elsewhere + place.count()));
            wanted.map(|place| 1 << place.0).sum()
        };
        let by_count: Vec<Lane> = (0..=stones - within_run).map(mask).collect();
        Column::all(stones - within_run).map(|run| by_count[usize::from(run.count())]).collect()
    }

    /// The tables' columns in a grid, in order.
    pub(crate) fn columns(self) -> Vec<Column> {
        let mut columns = Vec::new();
        for (run, mask) in self.masks().into_iter().enumerate() {
            Column::each_in_run(run, mask, |column| columns.push(column));
        }
        columns
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_columns_are_those_with_a_wanted_count_of_stones() {
        for stones in [0, 3, 7, 8, 12] {
            let layer = Layer { mover_hand: 0, waiter_hand: 0, stones };
            let wanted = Wanted::all(layer).filter(|table| table.waiter % 3 != 1);
            let plain: Vec<Column> = Column::all(stones).filter(|column| column.count() % 3 != 1).collect();
            assert_eq!(wanted.columns(), plain);
        }
    }
}
