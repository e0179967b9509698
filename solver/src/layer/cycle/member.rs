//! One layer of a cycle, while it is searched.

use morris_game::PointSet;
use rayon::prelude::*;

use super::decided::{Decided, Verdict};
use crate::kernel::cell::{Cell, Row};
use crate::kernel::geometry::Geometry;
use crate::kernel::grid::Grid;
use crate::kernel::planes::Planes;
use crate::kernel::points::Stones;
use crate::kernel::sheet::Sheet;
use crate::layer::wanted::Wanted;

pub(super) struct Member<J> {
    pub(super) wanted: Wanted,
    /// Open positions are draws. It begins with the wins by an exit in one ply, and no other position decided. The
    /// columns that are not wanted count as won.
    pub(super) state: Grid<Planes>,
    pub(super) judge: J,
    pub(super) notes: Sheet,
}

/// The member that the quiet moves of member `number` lead to: itself, or the other of a pair.
#[inline(always)]
pub(super) fn mirror(number: usize, members: usize) -> usize {
    members - 1 - number
}

/// Lists, as lost positions of member `number`, those that `positions` gives for the occupied points of each row.
pub(super) fn list_as_lost<P: Iterator<Item = Stones>>(
    geometry: &Geometry,
    number: usize,
    rows: &[PointSet],
    positions: impl Fn(Row, PointSet) -> P + Sync,
) -> Vec<Decided> {
    let list_row = |(row, &occupied): (usize, &PointSet)| {
        positions(Row::at(row), occupied).map(move |stones| {
            let cell = Cell { row: Row::at(row), column: geometry.column(occupied, stones.waiter) };
            Decided::new(number, Verdict::Lost, cell)
        })
    };
    rows.par_iter().enumerate().flat_map_iter(list_row).collect()
}
