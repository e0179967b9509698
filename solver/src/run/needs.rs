//! The memory and the disk that a solve takes.

use std::collections::BTreeSet;

use morris_db::storage::states::StateIndex;
use morris_db::{Form, Metric};
use morris_game::Rules;

use super::batches::{batches, grid_bytes, is_large, largest_grid};
use super::file_id::FileId;
use super::jobs::Job;
use super::small;
use super::states::StateJob;
use crate::kernel::classes::Classes;
use crate::layer::distances::Distances;
use crate::layer::needs::{grids_at_once, working_bytes};
use crate::memory::cost;

/// The memory of the program, and of the lists of rows.
const BASE: usize = 32 << 20;
/// The most that a thread's scratch rows and blocks take.
const THREAD: usize = 32 << 20;
/// What the least of files takes on a disk.
const LEAST_FILE: u64 = 4096;

/// How many bytes the plies of a position take in memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Width {
    One,
    Two,
}

/// The bytes of memory that these jobs need at their peak, on so many `threads`.
pub(super) fn memory(rules: Rules, jobs: &[Job], width: Width, threads: usize) -> u64 {
    if jobs.is_empty() {
        return BASE as u64;
    }
    let largest = largest_grid(rules, jobs);
    // The pool keeps its grids from one batch to the next, while other memory comes and goes.
    let mut pooled = 0;
    let mut peak = 0;
    for batch in batches(rules, jobs) {
        let in_use: usize = batch.iter().map(|job| grids(rules, job, largest, width)).sum();
        let rest: usize = batch.iter().map(|job| besides_grids(rules, job)).sum();
        let distances: Vec<usize> = batch.iter().flat_map(|job| distances(rules, job)).collect();
        pooled = in_use.max(pooled);
        peak = peak.max(pooled + rest);
        if is_large(rules, &batch[0]) && distances.first().is_some_and(|&bytes| bytes > largest) {
            // The pool gives up its idle grids for these, and they stand in for the second grid of the search.
            pooled = in_use - largest;
        }
        peak = peak.max(pooled + rest + distances.iter().sum::<usize>());
    }
    (BASE + Classes::bytes(rules) + threads * THREAD.min(8 * largest) + peak) as u64
}

/// The same for jobs with states, which run one at a time and before all others.
pub(super) fn memory_for_states(jobs: &[StateJob], threads: usize) -> u64 {
    jobs.iter().map(|job| (BASE + threads * THREAD) as u64 + job.memory(threads)).max().unwrap_or(0)
}

/// The bytes of a job's grids. Large ones come from a pool, in which all have the size of the `largest`.
fn grids(rules: Rules, job: &Job, largest: usize, width: Width) -> usize {
    let count = job.solves().map(|layer| grids_at_once(rules, layer)).max().unwrap_or(0);
    let own = grid_bytes(rules, job);
    let narrow = if is_large(rules, job) { largest } else { own };
    let is_wide = width == Width::Two && job.metric == Metric::Plies;
    count * if is_wide { narrow.max(2 * own) } else { narrow }
}

/// The bytes of the distances of each of a job's layers, if it finds them.
fn distances(rules: Rules, job: &Job) -> impl Iterator<Item = usize> {
    let layers = job.layers.iter().filter(|_| job.metric == Metric::Distances);
    layers.map(move |&wanted| Distances::bytes(rules, wanted))
}

fn besides_grids(rules: Rules, job: &Job) -> usize {
    let working = job.layers.iter().map(|&wanted| working_bytes(rules, wanted, job.metric == Metric::Plies));
    // Its files wait in memory for the disk. Results and plies get as much again, for games that compress less well.
    let copies = |file: FileId| if file.metric == Metric::Distances { 1 } else { 2 };
    let files: u64 = job.files.iter().map(|&file| copies(file) * file_bytes(rules, file, Form::Fast)).sum();
    working.sum::<usize>() + files as usize
}

/// The bytes of memory that converting these files needs on so many `threads`, each of which holds a file.
pub(super) fn memory_to_convert(rules: Rules, files: &BTreeSet<FileId>, threads: usize) -> u64 {
    let mut sizes: Vec<u64> = files.iter().map(|&file| file_bytes(rules, file, Form::Fast)).collect();
    sizes.sort_unstable();
    // A file is held as it was and as it will be.
    BASE as u64 + 2 * sizes.iter().rev().take(threads).sum::<u64>()
}

/// An estimate of the bytes that some files take on a disk.
pub(super) fn disk(rules: Rules, files: impl Iterator<Item = FileId>, form: Form) -> u64 {
    files.map(|file| LEAST_FILE + file_bytes(rules, file, form)).sum()
}

fn file_bytes(rules: Rules, file: FileId, form: Form) -> u64 {
    let stored = small::stored_positions(rules, file.table, form);
    let states = StateIndex::new(rules, file.table).map_or(0, |states| cost::disk(states, file.metric));
    stored * centibits(file.metric, form) / 800 + states
}

/// The hundredths of a bit that a stored position takes: a little over the mean of the standard game.
fn centibits(metric: Metric, form: Form) -> u64 {
    match (metric, form) {
        (Metric::Results, Form::Fast) => 80,
        (Metric::Results, Form::Tiny) => 22,
        (Metric::Results, _) => 65,
        (Metric::Plies, _) => 330,
        _ => 110,
    }
}
