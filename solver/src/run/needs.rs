//! The memory and the disk that a solve takes.

use std::collections::BTreeSet;

use morris_db::storage::Header;
use morris_db::storage::states::StateIndex;
use morris_db::{Form, Metric};
use morris_game::Rules;
use morris_sets::Classes;

use super::batches::{batches, grid_bytes, is_large, largest_grid};
use super::file_id::FileId;
use super::small;
use super::states;
use super::units::WorkUnit;
use crate::layer::needs::{grids_at_once, working_bytes};
use crate::memory::cost;

/// The memory of the program, and of the lists of rows.
const BASE: usize = 32 << 20;
/// The most that a thread's scratch rows and blocks take.
const THREAD: usize = 32 << 20;
/// A solve takes memory that it does not need, to save loading, only until it has this much in all.
const AMPLE: u64 = 5750 << 20;
/// What the least of files takes on a disk.
const LEAST_FILE: u64 = 4096;

/// How many bytes the plies of a position take in memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Width {
    One,
    Two,
}

/// The bytes of memory that these units need at their peak, on so many `threads`.
pub(super) fn memory(rules: Rules, units: &[WorkUnit], width: Width, threads: usize) -> u64 {
    if units.is_empty() {
        return BASE as u64;
    }
    Peak::of(rules, units, width, threads).all as u64
}

/// The bytes that the pool of these units may take. What is over their needs holds solved layers until they are read.
pub(super) fn pool_limit(rules: Rules, units: &[WorkUnit], allowed: Option<u64>, threads: usize) -> usize {
    let Peak { pooled, all } = Peak::of(rules, units, Width::One, threads);
    let spare = allowed.unwrap_or(u64::MAX).min(AMPLE).saturating_sub(all as u64);
    pooled + spare as usize
}

/// The most bytes of memory that some units need at once.
struct Peak {
    /// For the grids of the pool.
    pooled: usize,
    all: usize,
}

impl Peak {
    fn of(rules: Rules, units: &[WorkUnit], width: Width, threads: usize) -> Self {
        let largest = largest_grid(rules, units);
        // The pool keeps its grids from one batch to the next, while other memory comes and goes.
        let mut pooled = 0;
        let mut most_besides = 0;
        for batch in batches(rules, units) {
            let in_use: usize = batch.iter().map(|unit| grids(rules, unit, largest, width)).sum();
            let besides: usize = batch.iter().map(|unit| besides_grids(rules, unit)).sum();
            pooled = in_use.max(pooled);
            most_besides = besides.max(most_besides);
        }
        let fixed = BASE + Classes::bytes(rules) + threads * THREAD.min(8 * largest);
        Self { pooled, all: fixed + pooled + most_besides }
    }
}

/// The same for units with states, which run one at a time and before all others.
pub(super) fn memory_for_states(rules: Rules, units: &[WorkUnit], threads: usize) -> u64 {
    units.iter().map(|unit| (BASE + threads * THREAD) as u64 + states::memory(rules, unit, threads)).max().unwrap_or(0)
}

/// The bytes of a work unit's grids. Large ones come from a pool, in which all have the size of the `largest`.
fn grids(rules: Rules, unit: &WorkUnit, largest: usize, width: Width) -> usize {
    let distances = unit.metric == Metric::Distances;
    let count = unit.solves().map(|layer| grids_at_once(rules, layer, distances)).max().unwrap_or(0);
    let own = grid_bytes(rules, unit);
    let narrow = if is_large(rules, unit) { largest } else { own };
    let is_wide = width == Width::Two && unit.metric == Metric::Plies;
    count * if is_wide { narrow.max(2 * own) } else { narrow }
}

fn besides_grids(rules: Rules, unit: &WorkUnit) -> usize {
    let working = unit.layers.iter().map(|&wanted| working_bytes(rules, wanted, unit.metric));
    // Its files wait in memory for the disk. Results and plies get as much again, for games that compress less well.
    let copies = |file: FileId| if file.metric == Metric::Distances { 1 } else { 2 };
    let files: u64 = unit.files.iter().map(|&file| copies(file) * file_bytes(rules, file, Form::Fast)).sum();
    working.sum::<usize>() + files as usize
}

/// The bytes of memory that converting these files needs on so many `threads`, each of which holds a file.
pub(super) fn memory_to_convert(rules: Rules, files: &BTreeSet<FileId>, threads: usize) -> u64 {
    let mut sizes: Vec<u64> = files.iter().map(|&file| file_bytes(rules, file.source(), Form::Fast)).collect();
    sizes.sort_unstable();
    // A file is held as it was and as it will be.
    BASE as u64 + 2 * sizes.iter().rev().take(threads).sum::<u64>()
}

/// An estimate of the bytes that some files take on a disk.
pub(super) fn disk(rules: Rules, files: impl Iterator<Item = FileId>, form: Form) -> u64 {
    files.map(|file| LEAST_FILE + file_bytes(rules, file, form)).fold(0, u64::saturating_add)
}

fn file_bytes(rules: Rules, file: FileId, form: Form) -> u64 {
    let stored = small::stored_positions(rules, file, form);
    let of_states = StateIndex::new(rules, file.table).map_or(0, |index| cost::disk(index, file.metric));
    stored * centibits(rules, file, form) / 800 + of_states
}

/// The hundredths of a bit that a stored position takes: a little over the mean of the standard game.
fn centibits(rules: Rules, file: FileId, form: Form) -> u64 {
    match (file.metric, form) {
        (Metric::Results, Form::Fast) => 80,
        (Metric::Results, Form::Tiny) => 22,
        (Metric::Results, _) => 65,
        (Metric::Plies, _) => 330,
        (Metric::Finishing, Form::Tiny) => 7,
        (Metric::Finishing, _) => 20,
        (_, Form::Fast) if Header::new(rules, file.table, file.metric).losses_only => 50,
        _ => 110,
    }
}
