//! The places of a table, and the moves between them.
//!
//! A *place* is one of the mover's stones in one position: the row of the waiter's stones, the column of the mover's,
//! and the stone's *slot* among those.

use morris_db::storage::states::StateIndex;
use morris_game::PointSet;

use super::routes::Routes;
use crate::kernel::geometry::Geometry;
use crate::memory::columns::Columns;

/// The most stones of a side, and so the most slots of a column.
pub(super) const MOST_SLOTS: usize = 12;

/// The numbering of one table's places.
pub(super) struct Layout<'a> {
    pub(super) geometry: &'a Geometry,
    pub(super) index: StateIndex,
    pub(super) columns: Columns,
    /// The mover's stones.
    pub(super) slots: usize,
    pub(super) routes: Routes,
    pub(super) mover_flies: bool,
    pub(super) waiter_flies: bool,
}

impl<'a> Layout<'a> {
    pub(super) fn new(geometry: &'a Geometry, index: StateIndex) -> Self {
        let (rules, table) = (index.rules(), index.table());
        let free_points = geometry.all.len() - table.waiter;
        let columns = Columns::new(free_points, table.mover, geometry.isa.bmi);
        Self {
            geometry,
            index,
            routes: Routes::new(&columns, free_points),
            columns,
            slots: table.mover.into(),
            mover_flies: rules.flies(table.mover, 0),
            waiter_flies: rules.flies(table.waiter, 0),
        }
    }

    /// The number of places in the table.
    pub(super) fn places(&self) -> usize {
        self.index.rows().len() * self.columns.count() * self.slots
    }

    /// The place of one `stone` of the mover's `stones`, in the row that has these `free` points.
    #[inline(always)]
    pub(super) fn place(&self, stone: PointSet, stones: PointSet, free: PointSet) -> usize {
        self.columns.of(stones, free) * self.slots + slot(stone, stones)
    }
}

/// The slot of `stone` among `stones`.
#[inline(always)]
pub(super) fn slot(stone: PointSet, stones: PointSet) -> usize {
    (stones & PointSet::from_bits(stone.bits() - 1)).len().into()
}

/// Those of a side's `stones` that it can have moved last.
#[inline(always)]
pub(super) fn last_moved(geometry: &Geometry, flies: bool, stones: PointSet, occupied: PointSet) -> PointSet {
    if flies { stones } else { stones & geometry.links.beside(geometry.all - occupied) }
}
