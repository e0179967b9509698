//! From the stones of a position to its cell.

use morris_game::{PointSet, Symmetry};
use morris_sets::{Bmi, Class, ClassesOfSize};

use super::cell::{Cell, Column};
use super::points::Stones;

/// Finds the cells of positions with one number of stones. It is small enough for a loop to keep in registers.
#[derive(Clone, Copy)]
pub(crate) struct Locator<'a> {
    pub(super) classes: ClassesOfSize<'a>,
    pub(super) symmetries: &'a [Symmetry],
    pub(super) bmi: Bmi,
}

impl Locator<'_> {
    #[inline(always)]
    pub(crate) fn class(&self, occupied: PointSet) -> Class {
        self.classes.of(occupied)
    }

    #[inline(always)]
    pub(crate) fn cell(&self, stones: Stones) -> Cell {
        let class = self.class(stones.occupied);
        let symmetry = &self.symmetries[class.symmetry()];
        let occupied = symmetry.apply(stones.occupied);
        let waiter = symmetry.apply(stones.waiter);
        let column = self.bmi.gather(waiter.bits().into(), occupied.bits().into());
        Cell { row: class.row(), column: Column(column as u32) }
    }
}
