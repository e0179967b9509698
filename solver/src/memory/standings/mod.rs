//! Solving the results of tables in which the sides remember only their resting stones.
//!
//! A resting stone takes away only its own moves. So a gain fits in a byte at a fixed place, and the wins of both sides
//! are found at once. [`matrices`](super::matrices) is the plain twin, and makes the same files. Each file uses only those
//! before it.
//!
//! | File | Says |
//! |---|---|
//! | `routes`, `layout` | where the gains of a row are, and which moves lead to them |
//! | `verdict`, `row` | what states are worth, and how that is held for a position and for a row |
//! | `judge`, `sender` | how a position is judged by its moves, and how the verdict becomes a gain |
//! | `captures`, `member` | what a table does before the rounds, and in and after them |

mod captures;
mod judge;
mod layout;
mod member;
mod routes;
mod row;
mod sender;
mod verdict;

use morris_db::Metric;
use morris_db::storage::states::{Packing, StateIndex};
use morris_game::{Blocked, FromMills};
use rayon::prelude::*;

use self::layout::Layout;
use super::files;
use super::rounds::{Member, settle};
use super::task::Task;
use crate::error::Error;
use crate::kernel::buffer::Buffer;
use crate::kernel::geometry::Geometry;

/// Whether this method can solve a group in `metric`.
///
/// Every turn must be a slide or a flight, and must take one stone exactly if it arrives in a mill.
pub(super) fn suits(group: &[StateIndex], metric: Metric) -> bool {
    let (rules, table) = (group[0].rules(), group[0].table());
    let has_standings = matches!(Packing::of(group[0], metric), Packing::Standings { .. });
    let only_moves = table.mover_hand + table.waiter_hand == 0 && rules.blocked() == Blocked::Loss;
    let takes_one = rules.from_mills() != FromMills::Never && (rules.double_mill() == 1 || !rules.diagonals());
    has_standings && rules.no_capture_limit().is_none() && only_moves && takes_one
}

/// Does a `task` whose group it [`suits`].
pub(super) fn solve(task: Task<'_>, geometry: &Geometry) -> Result<(), Error> {
    let Task { directory, group, files, .. } = task;
    let layouts: Vec<Layout<'_>> = group.iter().map(|&index| Layout::new(geometry, index)).collect();
    let mut buffers = layouts.iter().map(|layout| Buffer::new(layout.places())).collect::<Result<Vec<_>, Error>>()?;
    let members = layouts.iter().zip(&mut buffers).map(|(layout, buffer)| Member::in_buffer(directory, layout, buffer));
    let mut members = members.collect::<Result<Vec<_>, _>>()?;
    settle(task, geometry.isa, &mut members)?;
    for member in members {
        let index = member.method.index;
        if files.contains(&(index.table(), Metric::Results)) {
            files::store(directory, geometry, index, &[Metric::Results], member.into_standings().map(Ok))?;
        }
    }
    Ok(())
}
