//! Solving and storing one table with states, or two that are each other's mirrors.

use std::collections::BTreeSet;

use morris_db::Metric;
use morris_db::storage::Directory;
use morris_db::storage::states::StateIndex;
use morris_game::{Rules, Table};

use super::exits::Search;
use super::rounds::{Member, settle};
use super::row::WorthRow;
use super::scale::{Lengths, Results, Role, Scale};
use super::steps::Steps;
use super::{files, resting};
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
    if passes.iter().any(|&metric| resting::suits(group, metric)) {
        return resting::solve(directory, &geometry, group, |table| files.contains(&(table, Metric::Results)));
    }
    let tables: Vec<Steps> = group.iter().map(|&index| Steps::new(&geometry, index)).collect();
    let mut unwritten = files.clone();
    for metric in passes {
        let pass = Pass { directory, geometry: &geometry, tables: &tables, metric };
        if metric == Metric::Results {
            pass.solve(Results, &mut unwritten)?;
        } else {
            pass.solve(Lengths::new(rules), &mut unwritten)?;
        }
    }
    Ok(())
}

/// The solve of a group in one metric.
struct Pass<'a> {
    directory: &'a Directory,
    geometry: &'a Geometry,
    tables: &'a [Steps],
    metric: Metric,
}

impl Pass<'_> {
    /// Searches for the wins of each side, and stores those of the `unwritten` files that it can.
    fn solve<S: Scale>(&self, scale: S, unwritten: &mut BTreeSet<(Table, Metric)>) -> Result<(), Error> {
        // For each table, its worths to the attacker and to the defender.
        let mut worths: Vec<[Vec<WorthRow>; 2]> = vec![Default::default(); self.tables.len()];
        // The side with fewer stones comes first. It has fewer wins, so less is held during the second search.
        for own in 0..self.tables.len() {
            // A table that is alone in its group is searched in both roles.
            let other = self.tables.len() - 1 - own;
            let member = |table: usize, role: Role| {
                let search = Search { geometry: self.geometry, steps: &self.tables[table], scale, role };
                Member::new(self.directory, self.metric, search)
            };
            let (mut attacker, mut defender) = (member(own, Role::Attacker)?, member(other, Role::Defender)?);
            if self.tables[own].is_cycle() {
                settle(&mut attacker, &mut defender);
            }
            worths[own][0] = attacker.into_worths();
            worths[other][1] = defender.into_worths();
        }

        for (steps, worths) in self.tables.iter().zip(worths) {
            let is_wanted = |&metric: &Metric| unwritten.remove(&(steps.index.table(), metric));
            let metrics: Vec<Metric> = [Metric::Results, self.metric].into_iter().filter(is_wanted).collect();
            if !metrics.is_empty() {
                let files = files::of_worths::<S>(self.geometry, steps, worths, &metrics);
                files.iter().try_for_each(|file| self.directory.store(file))?;
            }
        }
        Ok(())
    }
}
