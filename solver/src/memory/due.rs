//! The positions of a row that have to be judged.

use fixedbitset::FixedBitSet;
use morris_game::{Blocked, PointSet};

use super::gains::Changes;
use super::steps::{Kind, Steps, each_move};
use crate::kernel::geometry::Geometry;
use crate::kernel::points::Points;

/// Some columns of one row.
pub(super) struct Due<'a> {
    geometry: &'a Geometry,
    steps: &'a Steps,
    waiter: PointSet,
    columns: FixedBitSet,
}

impl<'a> Due<'a> {
    /// No columns yet, in the row of this `waiter`.
    pub(super) fn new(geometry: &'a Geometry, steps: &'a Steps, waiter: PointSet) -> Self {
        Self { geometry, steps, waiter, columns: FixedBitSet::with_capacity(steps.index.columns()) }
    }

    /// Adds the columns from which a step of this `kind` may lead to one of the `changes`.
    #[inline(always)]
    pub(super) fn add_predecessors(&mut self, kind: Kind, changes: Changes) {
        let Changes::Few(changes) = changes else { return self.columns.insert_range(..) };
        let Self { geometry, steps, waiter, .. } = *self;
        let (rules, table, free) = (geometry.rules, steps.index.table(), geometry.all - waiter);
        for column in changes {
            let stones = steps.columns(kind).stones(column as usize, free);
            let last = if kind.earned > 0 { rules.board().in_mills(stones) } else { stones };
            let mut undo = |changed| self.columns.insert(steps.columns(Kind::QUIET).of(stones.toggled(changed), free));
            if kind.places {
                last.singles().for_each(&mut undo);
            } else {
                each_move(geometry, rules.flies(table.mover, table.mover_hand), last, stones | waiter, &mut undo);
            }
            if kind == Kind::QUIET && rules.blocked() == Blocked::Pass {
                undo(PointSet::EMPTY);
            }
        }
    }

    /// Adds the columns in which some memory may leave the mover without a step.
    #[inline(always)]
    pub(super) fn add_blocked(&mut self) {
        let (columns, free) = (self.steps.columns(Kind::QUIET), self.geometry.all - self.waiter);
        for column in 0..columns.count() {
            let stones = columns.stones(column, free);
            if (stones & self.geometry.links.beside(free - stones)).len() <= self.steps.most_held_back() {
                self.columns.insert(column);
            }
        }
    }

    /// The columns, in order.
    #[inline(always)]
    pub(super) fn columns(&self) -> impl Iterator<Item = usize> {
        self.columns.ones()
    }
}
