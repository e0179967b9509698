//! The work units whose tables have [states](crate::memory), under rules with memory.
//!
//! Such tables lead only to each other, so all of them are solved before the vector kernels begin. Those then read
//! their values at an empty memory, like any other table's.

use std::collections::BTreeSet;

use morris_db::Metric;
use morris_db::storage::Directory;
use morris_db::storage::states::StateIndex;
use morris_game::{Rules, Table};

use super::report::{OnProgress, Progress};
use super::request::Request;
use super::units::{WORK_A_SECOND, WorkUnit};
use crate::error::Error;
use crate::memory::task::Task;
use crate::memory::{cost, solve};
use crate::simd::isa::Isa;

/// Takes the units with states out of `units`.
pub(super) fn take_from(units: &mut Vec<WorkUnit>, rules: Rules) -> Vec<WorkUnit> {
    units.extract_if(.., |unit| unit.has_states(rules)).collect()
}

/// The bytes of memory that a unit needs at its peak, on so many `threads`.
pub(super) fn memory(rules: Rules, unit: &WorkUnit, threads: usize) -> u64 {
    let of_group =
        |group: &Vec<StateIndex>| passes(unit, group).map(|metric| cost::memory(group, metric, threads)).max();
    groups(rules, unit).iter().filter_map(of_group).max().unwrap_or(0)
}

/// A guess at its time, as [`WorkUnit::work`] gives it for other units.
pub(super) fn work(rules: Rules, unit: &WorkUnit) -> u64 {
    groups(rules, unit).iter().map(|group| work_of_group(unit, group)).fold(0, u64::saturating_add)
}

/// Solves a unit's tables one at a time, or two at a time where they are each other's mirrors.
pub(super) fn run(
    unit: &WorkUnit,
    request: &Request,
    directory: &Directory,
    isa: Isa,
    progress: &OnProgress<'_>,
) -> Result<(), Error> {
    for group in groups(request.rules, unit) {
        request.go_on()?;
        progress(Progress::Begun(&format!("table {}", group[0].table())));
        solve::solve(Task { directory, group: &group, files: &files(unit), go_on: &|| request.go_on() }, isa)?;
        progress(Progress::Done(work_of_group(unit, &group)));
    }
    Ok(())
}

fn groups(rules: Rules, unit: &WorkUnit) -> Vec<Vec<StateIndex>> {
    solve::groups(rules, unit.files.iter().map(|file| file.table))
}

fn files(unit: &WorkUnit) -> BTreeSet<(Table, Metric)> {
    unit.files.iter().map(|file| (file.table, file.metric)).collect()
}

fn passes(unit: &WorkUnit, group: &[StateIndex]) -> impl Iterator<Item = Metric> {
    solve::passes(group, &files(unit)).into_iter()
}

fn work_of_group(unit: &WorkUnit, group: &[StateIndex]) -> u64 {
    let seconds: f64 = passes(unit, group).map(|metric| cost::seconds(group, metric)).sum();
    (seconds * WORK_A_SECOND) as u64
}
