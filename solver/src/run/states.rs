//! The jobs whose tables have [states](crate::memory), under rules with memory.
//!
//! Such tables lead only to each other, so all of them are solved before the vector kernels begin. Those then read
//! their values at an empty memory, like any other table's.

use std::collections::BTreeSet;

use morris_db::Metric;
use morris_db::storage::Directory;
use morris_db::storage::states::StateIndex;
use morris_game::{Rules, Table};

use super::file_id::FileId;
use super::jobs::{Job, WORK_A_SECOND};
use super::report::{OnProgress, Progress};
use super::request::Request;
use crate::error::Error;
use crate::memory::{cost, solve};
use crate::simd::isa::Isa;

/// One table with states to solve, or two that are each other's mirrors.
#[derive(Debug)]
pub(super) struct StateJob {
    group: Vec<StateIndex>,
    files: BTreeSet<(Table, Metric)>,
}

impl StateJob {
    /// Takes the jobs with states out of `jobs`, and splits them by table. Each still comes after all that it needs.
    pub(super) fn take_from(jobs: &mut Vec<Job>, rules: Rules) -> Vec<Self> {
        let has_states = |job: &mut Job| job.files.iter().any(|file| StateIndex::new(rules, file.table).is_some());
        let mut state_jobs = Vec::new();
        for job in jobs.extract_if(.., has_states) {
            for group in solve::groups(rules, job.files.iter().map(|file| file.table)) {
                let own = job.files.iter().filter(|file| group.iter().any(|index| index.table() == file.table));
                let files = own.map(|file| (file.table, file.metric)).collect();
                state_jobs.push(Self { group, files });
            }
        }
        state_jobs
    }

    /// The files that it writes.
    pub(super) fn files(&self) -> impl Iterator<Item = FileId> {
        self.files.iter().map(|&(table, metric)| FileId { table, metric })
    }

    /// The bytes of memory that it needs at its peak, on so many `threads`.
    pub(super) fn memory(&self, threads: usize) -> u64 {
        self.passes().map(|metric| cost::memory(&self.group, metric, threads)).max().unwrap_or(0)
    }

    /// A guess at its time, in the units of a [`Job`]'s.
    pub(super) fn work(&self) -> u64 {
        let seconds: f64 = self.passes().map(|metric| cost::seconds(&self.group, metric)).sum();
        (seconds * WORK_A_SECOND) as u64
    }

    pub(super) fn run(
        &self,
        request: &Request,
        directory: &Directory,
        isa: Isa,
        progress: &OnProgress<'_>,
    ) -> Result<(), Error> {
        request.go_on()?;
        progress(Progress::Begun(&format!("table {}", self.group[0].table())));
        solve::solve(directory, &self.group, &self.files, isa)?;
        progress(Progress::Done(self.work()));
        Ok(())
    }

    fn passes(&self) -> impl Iterator<Item = Metric> {
        solve::passes(&self.group, &self.files).into_iter()
    }
}
