//! One layer of a cycle, while it is searched.

use morris_game::PointSet;
use rayon::prelude::*;

use crate::kernel::cell::{Cell, Row};
use crate::kernel::geometry::Geometry;
use crate::kernel::grid::Grid;
use crate::kernel::planes::Planes;
use crate::kernel::points::Stones;
use crate::layer::wanted::Wanted;

pub(super) struct Member<J> {
    pub(super) wanted: Wanted,
    /// Open positions are draws. It begins with the wins by an exit in one ply, and no other position decided. The
    /// columns that are not wanted count as won.
    pub(super) state: Grid<Planes>,
    pub(super) judge: J,
}

/// Some positions of a cycle: a list for each member. The second is empty unless the cycle is a pair.
pub(super) type Positions = [Vec<Cell>; 2];

pub(super) fn count(positions: &Positions) -> usize {
    positions.iter().map(Vec::len).sum()
}

/// Sorts on all threads. Each share goes to the standard library, whose sort is twice as fast as Rayon's.
pub(super) fn sort(cells: &mut [Cell]) {
    const LEAST_SHARE: usize = 1 << 12;
    fn sort_in_shares(cells: &mut [Cell], share: usize) {
        if cells.len() <= share {
            return cells.sort_unstable();
        }
        let (lower, _, higher) = cells.select_nth_unstable(cells.len() / 2);
        rayon::join(|| sort_in_shares(lower, share), || sort_in_shares(higher, share));
    }
    sort_in_shares(cells, cells.len().div_ceil(rayon::current_num_threads()).max(LEAST_SHARE));
}

/// The member that the quiet moves of member `number` lead to: itself, or the other of a pair.
#[inline(always)]
pub(super) fn mirror(number: usize, members: usize) -> usize {
    members - 1 - number
}

/// The cells of the positions that `positions` gives for the occupied points of each row.
pub(super) fn list_cells<P: Iterator<Item = Stones>>(
    geometry: &Geometry,
    rows: &[PointSet],
    positions: impl Fn(Row, PointSet) -> P + Sync,
) -> Vec<Cell> {
    let list_row = |(row, &occupied): (usize, &PointSet)| {
        let row = Row::at(row);
        positions(row, occupied).map(move |stones| Cell { row, column: geometry.column(occupied, stones.waiter) })
    };
    rows.par_iter().enumerate().flat_map_iter(list_row).collect()
}
