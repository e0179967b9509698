//! The positions of a row that have to be judged.

use fixedbitset::FixedBitSet;
use morris_db::storage::states::StateIndex;
use morris_game::PointSet;

use super::columns::Columns;
use crate::kernel::geometry::Geometry;
use crate::kernel::points::Points;

/// Some columns of one row.
pub(super) struct Due<'a> {
    geometry: &'a Geometry,
    columns: &'a Columns,
    /// The points that the row's waiter leaves to the mover.
    free: PointSet,
    flies: bool,
    due: FixedBitSet,
}

impl<'a> Due<'a> {
    /// None yet of the `columns` of a table, in the row of this `waiter`.
    pub(super) fn new(geometry: &'a Geometry, index: StateIndex, columns: &'a Columns, waiter: PointSet) -> Self {
        let flies = geometry.rules.flies(index.table().mover, index.table().mover_hand);
        Self { geometry, columns, free: geometry.all - waiter, flies, due: FixedBitSet::with_capacity(columns.count()) }
    }

    /// Adds the column in which the mover has these `stones`.
    #[inline(always)]
    pub(super) fn add(&mut self, stones: PointSet) {
        self.due.insert(self.columns.of(stones, self.free));
    }

    pub(super) fn add_all(&mut self) {
        self.due.insert_range(..);
    }

    /// Adds the columns from which a move leads to these `stones`, and ends on one of the `arrivals`.
    #[inline(always)]
    pub(super) fn add_before_moves(&mut self, stones: PointSet, arrivals: PointSet) {
        let Self { geometry, free, flies, .. } = *self;
        // A move can be made backwards.
        geometry.each_move(
            flies,
            arrivals,
            free - stones,
            #[inline(always)]
            |changed| self.add(stones.toggled(changed)),
        );
    }

    /// Adds the columns in which the mover may be blocked, if so many of its stones are `held_back`.
    #[inline(always)]
    pub(super) fn add_blocked(&mut self, held_back: u8) {
        for column in 0..self.columns.count() {
            let stones = self.columns.stones(column, self.free);
            if (stones & self.geometry.links.beside(self.free - stones)).len() <= held_back {
                self.due.insert(column);
            }
        }
    }

    /// The columns, in order.
    #[inline(always)]
    pub(super) fn columns(&self) -> impl Iterator<Item = usize> {
        self.due.ones()
    }
}

#[cfg(test)]
mod tests {
    use morris_game::Rules;

    use super::*;
    use crate::simd::isa::Isa;

    #[test]
    fn the_columns_before_some_stones_are_those_with_a_move_to_them() {
        let rules: Rules = "five,flying=yes,same-stone=no".parse().unwrap();
        let geometry = Geometry::new(rules, Isa::all().next().unwrap(), 5).unwrap();
        for table in ["3-4", "4-4"] {
            let index = StateIndex::new(rules, table.parse().unwrap()).unwrap();
            let (waiter, columns) = (index.rows()[40], Columns::new(12, index.table().mover, geometry.isa.bmi));
            for after in index.movers(waiter).step_by(7) {
                let arrivals = after - after.singles().next().unwrap();
                let leads_there = |&(_, stones): &(usize, PointSet)| {
                    let mut ends =
                        rules.steps(stones, 0, geometry.all - waiter - stones).map(|step| (step.from(), step.to()));
                    ends.any(|(from, to)| {
                        (stones - from.unwrap()) | to.unwrap() == after && arrivals.contains(to.unwrap())
                    })
                };
                let expected = index.movers(waiter).enumerate().filter(leads_there).map(|(column, _)| column);
                let mut due = Due::new(&geometry, index, &columns, waiter);
                due.add_before_moves(after, arrivals);
                assert_eq!(Vec::from_iter(due.columns()), Vec::from_iter(expected));
            }
        }
    }
}
