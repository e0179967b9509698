//! A faster way to the results of tables in which the sides remember only their resting stones.
//!
//! It keeps no scores, but only [`gains`]: a byte for each move's destination, in the row that makes the move. So a
//! position is [`judge`]d from its own row alone, with one [`verdict`] for all memories. What has changed is sent
//! as [`updates`] to the one row that reads it. The [`captures`] are sent first, and then [`rounds`] run until nothing
//! changes. A last judgement of every position gives the [`file`](mod@file).
//!
//! The general method of the parent module is its plain twin, and makes the same files.

mod captures;
mod file;
mod gains;
mod judge;
mod layout;
mod rounds;
mod routes;
mod updates;
mod verdict;
mod worklist;

use morris_db::Metric;
use morris_db::storage::Directory;
use morris_db::storage::states::StateIndex;
use morris_game::{Blocked, FromMills, Reclosing, Table};

use self::gains::Gains;
use self::layout::Layout;
use self::updates::UpdateBuffers;
use crate::error::Error;
use crate::kernel::geometry::Geometry;

/// Whether this method can solve a group in `metric`.
///
/// Every turn must be a slide or a flight, and must take one stone exactly if it arrives in a mill.
pub(super) fn suits(group: &[StateIndex], metric: Metric) -> bool {
    let (rules, table) = (group[0].rules(), group[0].table());
    let only_resting = rules.reclosing() == Reclosing::Free && rules.no_capture_limit().is_none();
    let only_moves = table.mover_hand + table.waiter_hand == 0 && rules.blocked() == Blocked::Loss;
    let takes_one = rules.from_mills() != FromMills::Never && (rules.double_mill() == 1 || !rules.diagonals());
    metric == Metric::Results && only_resting && only_moves && takes_one
}

/// Solves a group that it [`suits`], and stores the results of the tables that are wanted.
pub(super) fn solve(
    directory: &Directory,
    geometry: &Geometry,
    group: &[StateIndex],
    is_wanted: impl Fn(Table) -> bool,
) -> Result<(), Error> {
    let layouts: Vec<Layout> = group.iter().map(|&index| Layout::new(geometry, index)).collect();
    let mut members = layouts.iter().map(Gains::new).collect::<Result<Vec<Gains<'_>>, Error>>()?;
    let mut buffers = UpdateBuffers::new();
    for gains in &mut members {
        captures::send_captures(directory, geometry, &mut buffers, gains)?;
    }
    rounds::settle(geometry, &mut buffers, &mut members);
    drop(buffers);
    for gains in members.into_iter().filter(|gains| is_wanted(gains.layout.index.table())) {
        directory.store(&file::of_gains(geometry, gains)?)?;
    }
    Ok(())
}
