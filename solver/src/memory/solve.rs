//! Solving and storing one table with states, or two that are each other's mirrors.

use std::collections::BTreeSet;

use morris_db::Metric;
use morris_db::storage::Directory;
use morris_db::storage::states::StateIndex;
use morris_game::{Rules, Table};

use super::{matrices, standings};
use crate::error::Error;
use crate::kernel::geometry::Geometry;
use crate::simd::isa::Isa;

/// Those of `tables` that have states, each with any table that is solved together with it.
pub(crate) fn groups(rules: Rules, tables: impl Iterator<Item = Table>) -> Vec<Vec<StateIndex>> {
    let partner = |table: Table| if table.both_may_move(rules) { table.mirror() } else { table };
    let groups: BTreeSet<BTreeSet<Table>> = tables.map(|table| [table, partner(table)].into()).collect();
    let with_states = |group: BTreeSet<Table>| group.into_iter().map(|table| StateIndex::new(rules, table)).collect();
    groups.into_iter().filter_map(with_states).collect()
}

/// The metrics in which a `group` must be solved to make those of `files` that are its own.
///
/// Lengths bring the results with them. Under a limit the results of a cycle cannot be had without its distances.
pub(crate) fn passes(group: &[StateIndex], files: &BTreeSet<(Table, Metric)>) -> Vec<Metric> {
    let is_wanted = |metric: Metric| group.iter().any(|index| files.contains(&(index.table(), metric)));
    let lengths: Vec<Metric> = [Metric::Distances, Metric::Plies].into_iter().filter(|&m| is_wanted(m)).collect();
    if !lengths.is_empty() || !is_wanted(Metric::Results) {
        return lengths;
    }
    let (rules, table) = (group[0].rules(), group[0].table());
    let limited = rules.no_capture_limit().is_some() && table.both_may_move(rules);
    vec![if limited { Metric::Distances } else { Metric::Results }]
}

/// Makes those of `files` that belong to one of the [`groups`]. All that its exits lead to must be in `directory`.
pub(crate) fn solve(
    directory: &Directory,
    group: &[StateIndex],
    files: &BTreeSet<(Table, Metric)>,
    isa: Isa,
) -> Result<(), Error> {
    let (rules, first) = (group[0].rules(), group[0].table());
    let geometry = Geometry::new(rules, isa, first.mover.max(first.waiter) + 1)?;
    let passes = passes(group, files);
    if passes.iter().any(|&metric| standings::suits(group, metric)) {
        standings::solve(directory, &geometry, group, files)
    } else {
        Ok(matrices::solve(directory, &geometry, group, &passes, files)?)
    }
}
