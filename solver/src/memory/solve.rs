//! Solving and storing one table with states, or two that are each other's mirrors.

use std::collections::BTreeSet;

use morris_db::Metric;
use morris_db::storage::states::StateIndex;
use morris_game::{Rules, Table};

use super::task::Task;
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

/// Does the `task` of one of the [`groups`].
pub(crate) fn solve(task: Task<'_>, isa: Isa) -> Result<(), Error> {
    let (rules, first) = (task.group[0].rules(), task.group[0].table());
    let geometry = Geometry::new(rules, isa, first.mover.max(first.waiter) + 1)?;
    let passes = passes(task.group, task.files);
    if passes.iter().any(|&metric| standings::suits(task.group, metric)) {
        standings::solve(task, &geometry)
    } else {
        matrices::solve(task, &geometry, &passes)
    }
}

#[cfg(test)]
mod tests {
    use morris_db::storage::Directory;

    use super::*;

    #[test]
    fn a_solve_stops_in_its_rounds_and_stores_nothing() {
        let table: Table = "3-3".parse().unwrap();
        for rules in ["three,same-stone=no", "three,reclosing=two-moved"].map(|rules| rules.parse().unwrap()) {
            let folder = tempfile::tempdir().unwrap();
            let (directory, group) = (&Directory::new(folder.path()), &[StateIndex::new(rules, table).unwrap()]);
            let task = Task { directory, group, files: &[(table, Metric::Results)].into(), go_on: &|| Ok(()) };
            let (isa, path) = (Isa::all().next().unwrap(), directory.path(rules, table, Metric::Results));

            assert!(matches!(solve(Task { go_on: &|| Err(Error::Stopped), ..task }, isa), Err(Error::Stopped)));
            assert!(!path.exists());
            solve(task, isa).unwrap();
            assert!(path.exists());
        }
    }
}
