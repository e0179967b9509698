//! What a mill is worth: the best capture from each position just moved into.
//!
//! The side that takes has just moved, and so is the waiter in every grid here.

use morris_game::{FromMills, PointSet};
use rayon::prelude::*;

use super::scratch::with_scratch;
use crate::error::Error;
use crate::kernel::encoding::Encoding;
use crate::kernel::geometry::Geometry;
use crate::kernel::grid::{Grid, ReadableRows, RowMut};
use crate::kernel::guard::Mills;
use crate::kernel::hop::Motion;
use crate::kernel::points::{Points, Stones};
use crate::kernel::pool::Pool;

/// Which of a turn's captures is meant.
#[derive(Clone, Copy)]
pub(super) enum Capture<'a, E> {
    /// It follows a mill, and its value is right only where the taker has one. Where no stone may be taken, the value
    /// is "no move".
    First,
    /// The first may have been the last stone that could be taken. The position then has the value in `if_none`.
    Second { if_none: ReadableRows<'a, E> },
}

/// For each position with one stone more than `below`, the best of `below` over the stones that may be taken.
///
/// The side that is taken from has at most `most_victims` stones.
pub(super) fn best_captures<E: Encoding>(
    geometry: &Geometry,
    pool: &Pool,
    below: &Grid<E>,
    capture: Capture<'_, E>,
    most_victims: u8,
) -> Result<Grid<E>, Error> {
    let mills = if geometry.rules.from_mills() == FromMills::Always { Mills::Any } else { Mills::None };
    let mut grid = Grid::new(geometry.rules, below.stones() + 1, pool)?;
    let below = below.source();
    grid.rows_mut().for_each(|mut row| {
        row.values.clear();
        let surely_takers = match capture {
            Capture::First => in_every_mill(geometry, row.occupied),
            Capture::Second { .. } => PointSet::EMPTY,
        };
        if surely_takers == row.occupied {
            return;
        }
        with_scratch(|buffers| {
            buffers.hop_list.list(geometry, row.occupied, Motion::Take);
            buffers.hop_list.hops.retain(|hop| !hop.from.meets(surely_takers));
            buffers.hop_list.offer(geometry, below, mills, row.values);
        });
        mend_walls(geometry, &mut row, below, capture, most_victims);
    });
    Ok(grid)
}

/// The points that are on every full line of a row. If the taker has a mill, they are the taker's.
fn in_every_mill(geometry: &Geometry, occupied: PointSet) -> PointSet {
    geometry.lines.full(occupied).fold(occupied, |shared, line| shared & line)
}

/// The kernels never take a stone from a mill. This makes the exceptions for a side that has no other.
fn mend_walls<E: Encoding>(
    geometry: &Geometry,
    row: &mut RowMut<'_, E>,
    below: ReadableRows<'_, E>,
    capture: Capture<'_, E>,
    most_victims: u8,
) {
    let occupied = row.occupied;
    for wall in geometry.lines.walls(occupied, most_victims) {
        let taker = occupied - wall;
        let column = geometry.column(occupied, taker);
        if !geometry.lines.immune(wall) {
            for victim in wall.singles() {
                let after = Stones { occupied: occupied - victim, waiter: taker };
                row.values.raise(column, below.get(geometry.cell(after)));
            }
        } else if let Capture::Second { if_none } = capture {
            row.values.raise(column, if_none.row(row.row).get(column));
        }
    }
}
