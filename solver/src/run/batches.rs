//! Which jobs run at the same time: large ones go one at a time on all threads, and small ones side by side.

use morris_db::Metric;
use morris_game::Rules;

use super::jobs::Job;
use crate::kernel::grid::Grid;
use crate::kernel::planes::Planes;
use crate::kernel::pool::LARGE;

/// The bytes of a job's largest grid, with one byte for plies.
pub(super) fn grid_bytes(rules: Rules, job: &Job) -> usize {
    let bytes = if job.metric == Metric::Plies { Grid::<u8>::bytes } else { Grid::<Planes>::bytes };
    job.touches(rules).map(|layer| bytes(rules, layer.stones)).max().unwrap_or(0)
}

/// The bytes of the largest grid of any job.
pub(super) fn largest_grid(rules: Rules, jobs: &[Job]) -> usize {
    jobs.iter().map(|job| grid_bytes(rules, job)).max().unwrap_or(0)
}

/// Whether a job has the machine to itself.
pub(super) fn is_large(rules: Rules, job: &Job) -> bool {
    grid_bytes(rules, job) >= LARGE
}

/// Cuts the jobs into runs that can be done side by side.
pub(super) fn batches(rules: Rules, mut jobs: &[Job]) -> Vec<&[Job]> {
    let mut batches = Vec::new();
    while !jobs.is_empty() {
        let fitting = (0..jobs.len()).take_while(|&next| may_join(rules, &jobs[..next], &jobs[next])).count();
        let (batch, rest) = jobs.split_at(fitting.max(1));
        batches.push(batch);
        jobs = rest;
    }
    batches
}

/// Whether a job is small, of the same kind as those in `batch`, and needs nothing that they solve.
fn may_join(rules: Rules, batch: &[Job], job: &Job) -> bool {
    let is_being_solved = |layer| batch.iter().flat_map(Job::solves).any(|other| other == layer);
    let same_kind = batch.iter().all(|other| (other.metric == Metric::Plies) == (job.metric == Metric::Plies));
    !is_large(rules, job) && same_kind && !job.reads(rules).any(is_being_solved)
}
