//! The memory and the disk that a solve takes.

use morris_db::storage::Coverage;
use morris_db::storage::states::StateIndex;
use morris_db::{Form, Index, Metric};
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

/// The bytes of memory that these jobs need at their peak.
pub(super) fn memory(rules: Rules, jobs: &[Job], width: Width) -> u64 {
    if jobs.is_empty() {
        return BASE as u64;
    }
    let largest = largest_grid(rules, jobs);
    let batches = batches(rules, jobs);
    let peak = |need: &dyn Fn(&Job) -> usize| -> usize {
        batches.iter().map(|batch| batch.iter().map(need).sum()).max().unwrap_or(0)
    };
    // The pool keeps its grids while other memory comes and goes, so the two peaks add up.
    let grids = peak(&|job| grids(rules, job, largest, width));
    let rest = peak(&|job| besides_grids(rules, job));
    let threads = rayon::current_num_threads() * THREAD.min(8 * largest);
    (BASE + Classes::bytes(rules) + threads + grids + rest) as u64
}

/// The same for jobs with states, which run one at a time and before all others.
pub(super) fn memory_for_states(jobs: &[StateJob]) -> u64 {
    jobs.iter().map(|job| (BASE + rayon::current_num_threads() * THREAD) as u64 + job.memory()).max().unwrap_or(0)
}

/// The bytes of a job's grids. Large ones come from a pool, in which all have the size of the `largest`.
fn grids(rules: Rules, job: &Job, largest: usize, width: Width) -> usize {
    let count = job.solves().map(|layer| grids_at_once(rules, layer)).max().unwrap_or(0);
    let own = grid_bytes(rules, job);
    let narrow = if is_large(rules, job) { largest } else { own };
    let is_wide = width == Width::Two && job.metric == Metric::Plies;
    count * if is_wide { narrow.max(2 * own) } else { narrow }
}

fn besides_grids(rules: Rules, job: &Job) -> usize {
    let working = job.layers.iter().map(|&wanted| working_bytes(rules, wanted, job.metric == Metric::Plies));
    let has_distances = job.metric == Metric::Distances;
    let distances = job.layers.iter().filter(|_| has_distances).map(|&wanted| Distances::bytes(rules, wanted));
    let files: u64 = job.files.iter().map(|&file| file_bytes(rules, file, Form::Fast)).sum();
    // Its own files wait in memory for the disk, and so may those of the job before it.
    working.chain(distances).sum::<usize>() + 2 * files as usize
}

/// An estimate of the bytes that some files take on a disk.
pub(super) fn disk(rules: Rules, files: impl Iterator<Item = FileId>, form: Form) -> u64 {
    files.map(|file| LEAST_FILE + file_bytes(rules, file, form)).sum()
}

fn file_bytes(rules: Rules, file: FileId, form: Form) -> u64 {
    let positions = Index::new(rules, file.table).size();
    let stored = match small::coverage(rules, file.table, form) {
        Coverage::Nothing => 0,
        Coverage::EvenRows => positions / 2,
        _ => positions,
    };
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
        _ => 160,
    }
}
