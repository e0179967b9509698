//! Jobs: the jobs of a solve that can each be done by a process of its own.

use std::collections::BTreeSet;

use morris_db::{Metric, Metrics};
use morris_game::{Rules, Table};

use super::file_id::FileId;
use super::units::Layers;
use crate::layer::Wanted;
use crate::memory;

/// Tables that must be solved together. A process of its own can do that, on any machine that sees the directory.
///
/// ```
/// use morris_solver::{Plan, Request};
///
/// let directory = tempfile::tempdir()?;
/// let whole = Request::new("three".parse()?, directory.path());
/// for (job, _estimate) in Plan::new(whole.clone())?.jobs() {
///     let mut request = whole.clone();
///     request.job = Some(job.name);
///     Plan::new(request)?.run(&|_| {})?;
/// }
/// assert_eq!(Plan::new(whole)?.tables_to_solve(), []);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Job {
    /// What [`Request::job`](crate::Request::job) takes: its first layer, as in `16+1-1` for the stones on the board and
    /// the hands. With states it is its first table.
    pub name: String,
    /// Its tables.
    pub tables: Vec<Table>,
    /// The tables that its exits lead to.
    pub reads: BTreeSet<Table>,
}

impl Job {
    /// All jobs of some layers. Each comes after those that it reads.
    pub(super) fn all(rules: Rules, layers: &Layers) -> Vec<Self> {
        let mut jobs = Vec::new();
        for group in layers.groups() {
            let tables: BTreeSet<Table> = group.iter().flat_map(|wanted| wanted.tables()).collect();
            let state_groups = memory::solve::groups(rules, tables.iter().copied());
            if state_groups.is_empty() {
                jobs.push(Self::of_layers(rules, layers, &group));
            }
            for group in state_groups {
                jobs.push(Self::of_states(rules, group.iter().map(|index| index.table()).collect()));
            }
        }
        jobs
    }

    fn of_layers(rules: Rules, layers: &Layers, group: &[Wanted]) -> Self {
        let first = group[0].layer;
        let exits = group.iter().flat_map(|wanted| wanted.layer.exits(rules));
        Self {
            name: format!("{}+{}-{}", first.stones, first.mover_hand, first.waiter_hand),
            tables: group.iter().flat_map(|wanted| wanted.tables()).collect(),
            reads: exits.flat_map(|layer| layers.wanted(layer).tables()).collect(),
        }
    }

    fn of_states(rules: Rules, tables: Vec<Table>) -> Self {
        let successors = tables.iter().flat_map(|table| table.successors(rules));
        let reads = successors.filter(|next| !tables.contains(next)).collect();
        Self { name: tables[0].to_string(), tables, reads }
    }

    /// Its own files of these metrics.
    pub(super) fn own_files(&self, rules: Rules, metrics: Metrics) -> impl Iterator<Item = FileId> {
        FileId::all(rules, self.tables.iter().copied(), metrics)
    }

    /// The files that it loads to make its own of these metrics. Distances need only the results beyond them.
    pub(super) fn inputs(&self, rules: Rules, metrics: Metrics) -> impl Iterator<Item = FileId> {
        let with_plies = metrics.contains(Metric::Plies);
        let loaded = if with_plies { Metrics::RESULTS.with(Metric::Plies) } else { Metrics::RESULTS };
        FileId::all(rules, self.reads.iter().copied(), loaded)
    }
}
