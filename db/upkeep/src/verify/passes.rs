//! Which tables are tested in which metric: each as deeply as it is stored.

use morris_db::storage::{Directory, StoredTable};
use morris_db::{Error, Metric};
use morris_game::Rules;
use morris_verify::{Measure, Table, Verifier};

use super::claims::{measure, metric_in, ours};
use crate::inventory::borrowed;

/// One run of the verifier.
pub(super) struct Pass {
    pub(super) metric: Metric,
    pub(super) tables: Vec<Table>,
    /// Those tables, and the ones that they lead to.
    pub(super) reads: Vec<morris_game::Table>,
}

/// The passes that test `tables`. It fails if any lacks a file, so that this need not wait until another is done.
pub(super) fn plan(
    directory: &Directory,
    rules: Rules,
    verifier: &Verifier,
    tables: &[Table],
    results_only: bool,
) -> Result<Vec<Pass>, Error> {
    let having = |metric: Metric, tables: &[Table]| -> Result<Vec<Table>, Error> {
        let (mut found, of_other_games) = (Vec::new(), borrowed(directory, rules, metric)?);
        let may_have = |table| !results_only && metric.has_file(rules, table) && !of_other_games.contains(&table);
        for &table in tables.iter().filter(|&&table| may_have(ours(table))) {
            found.extend(directory.open(rules, ours(table), metric)?.map(|_| table));
        }
        Ok(found)
    };
    let with_plies = having(Metric::Plies, tables)?;
    let mut with_distances = having(Metric::Distances, tables)?;

    // Tables in which play cannot cycle need no distances of their own to be tested along with those that do.
    let cycling: Vec<Table> = verifier
        .reads_for(tables, Measure::Distances)
        .into_iter()
        .filter(|&table| verifier.has_distances(table))
        .collect();
    let has_all_distances = !cycling.is_empty() && having(Metric::Distances, &cycling)? == cycling;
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
        for &table in &reads {
            StoredTable::open(directory, rules, table, metric_in(rules, table, metric))?;
        }
        if !tables.is_empty() {
            passes.push(Pass { metric, tables, reads });
        }
    }
    Ok(passes)
}
