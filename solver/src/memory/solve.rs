//! Solving and storing one table with states, or two that are each other's mirrors.

use std::collections::BTreeSet;

use morris_db::storage::Directory;
use morris_db::storage::states::StateIndex;
use morris_db::{Error, Metric};
use morris_game::{Rules, Table};

use super::exits::{best_exits, cycles, mirror};
use super::files;
use super::rounds::{Member, settle};
use super::steps::Steps;
use super::values::{Scale, Values};

/// The tables that are solved together with `table`, itself among them. There are none if it has no states.
pub(crate) fn group(rules: Rules, table: Table) -> Vec<StateIndex> {
    let mut tables = BTreeSet::from([table]);
    tables.extend(cycles(rules, table).then(|| mirror(table)));
    tables.into_iter().filter_map(|table| StateIndex::new(rules, table)).collect()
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
    let limited = rules.no_capture_limit().is_some() && cycles(rules, table);
    vec![if limited { Metric::Distances } else { Metric::Results }]
}

/// Makes those of `files` that belong to a [`group`]. All that its exits lead to must be in `directory`.
pub(crate) fn solve(
    directory: &Directory,
    group: &[StateIndex],
    files: &BTreeSet<(Table, Metric)>,
) -> Result<(), Error> {
    let mut unwritten = files.clone();
    for pass in passes(group, files) {
        for values in scores(directory, group, pass)? {
            for metric in [Metric::Results, pass] {
                if unwritten.remove(&(values.index.table(), metric)) {
                    directory.store(&files::file(&values, metric))?;
                }
            }
        }
    }
    Ok(())
}

fn scores(directory: &Directory, group: &[StateIndex], metric: Metric) -> Result<Vec<Values>, Error> {
    let (rules, first) = (group[0].rules(), group[0].table());
    let mut tables = Vec::new();
    for &index in group {
        let steps = Steps::new(rules, index.table().mover, index.table().mover_hand);
        tables.push((best_exits(directory, index, metric, &steps)?, steps));
    }
    if !cycles(rules, first) {
        return Ok(tables.into_iter().map(|(exits, _)| exits).collect());
    }
    let scale = Scale::new(rules, metric);
    Ok(settle(tables.into_iter().map(|(exits, steps)| Member::new(exits, steps, scale)).collect(), scale))
}
