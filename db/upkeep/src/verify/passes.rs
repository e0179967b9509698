//! Which tables are tested in which metric: each as deeply as it is stored.

use std::collections::BTreeSet;

use morris_db::storage::{Directory, StoredTable};
use morris_db::{Error, Metric, Metrics};
use morris_game::Rules;
use morris_verify::{Measure, Table, Verifier};

use super::claims::{measure, metric_in, ours};
use crate::inventory::borrowed;
use crate::unpack::FileId;

/// One run of the verifier.
pub(super) struct Pass {
    pub(super) metric: Metric,
    pub(super) tables: Vec<Table>,
    /// Those tables, and the ones that they lead to.
    pub(super) reads: Vec<morris_game::Table>,
    /// The files that it takes of them.
    pub(super) files: BTreeSet<FileId>,
}

/// The passes that test `tables`, in those of `metrics` that they have.
///
/// It fails if any lacks a file, so that this need not wait until another is done.
pub(super) fn plan(
    directory: &Directory,
    rules: Rules,
    verifier: &Verifier,
    tables: &[Table],
    metrics: Metrics,
) -> Result<Vec<Pass>, Error> {
    let having = |metric: Metric, tables: &[Table]| -> Result<Vec<Table>, Error> {
        let (mut found, of_other_games) = (Vec::new(), borrowed(directory, rules, metric)?);
        let may_have =
            |table| metrics.contains(metric) && metric.has_file(rules, table) && !of_other_games.contains(&table);
        for &table in tables.iter().filter(|&&table| may_have(ours(table))) {
            found.extend(directory.open(rules, ours(table), metric)?.map(|_| table));
        }
        Ok(found)
    };
    let with_plies = having(Metric::Plies, tables)?;
    // A proof of the distances is one of the finishing distances too, since unpacking holds the one to the other.
    let having_distances = |tables: &[Table]| -> Result<Vec<Table>, Error> {
        let (exact, rounded) = (having(Metric::Distances, tables)?, having(Metric::Finishing, tables)?);
        Ok(tables.iter().copied().filter(|table| exact.contains(table) || rounded.contains(table)).collect())
    };
    let mut with_distances = having_distances(tables)?;

    // Tables in which play cannot cycle need no distances of their own to be tested along with those that do.
    let cycling: Vec<Table> = verifier
        .reads_for(tables, Measure::Distances)
        .into_iter()
        .filter(|&table| verifier.has_distances(table))
        .collect();
    let has_all_distances = !cycling.is_empty() && having_distances(&cycling)? == cycling;
    if has_all_distances || rules.no_capture_limit().is_some() {
        with_distances = tables.to_vec();
        with_distances.retain(|&table| verifier.has_distances(table) || !with_plies.contains(&table));
    }
    let mut others = tables.to_vec();
    others.retain(|table| !with_plies.contains(table) && !with_distances.contains(table));

    let mut passes = Vec::new();
    for (metric, tables) in
        [(Metric::Plies, with_plies), (Metric::Distances, with_distances), (Metric::Results, others)]
    {
        let reads: Vec<morris_game::Table> =
            verifier.reads_for(&tables, measure(metric)).into_iter().map(ours).collect();
        let files: BTreeSet<FileId> = reads.iter().flat_map(|&table| files(directory, rules, table, metric)).collect();
        for &(table, metric) in &files {
            StoredTable::open(directory, rules, table, metric)?;
        }
        if !tables.is_empty() {
            passes.push(Pass { metric, tables, reads, files });
        }
    }
    Ok(passes)
}

/// The files of a table that a pass in `metric` takes.
fn files(directory: &Directory, rules: Rules, table: morris_game::Table, metric: Metric) -> [FileId; 2] {
    let has = |metric: Metric| directory.path(rules, table, metric).exists();
    let own = match metric_in(rules, table, metric) {
        Metric::Distances if !has(Metric::Distances) && has(Metric::Finishing) => Metric::Finishing,
        own => own,
    };
    [(table, Metric::Results), (table, own)]
}
