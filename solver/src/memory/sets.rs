//! A pass over all sets of one side's stones.

use morris_game::{PointSet, Rules};
use morris_sets::subsets;
use rayon::prelude::*;

/// The sets that are examined before any of them is kept. It bounds the memory for what is not yet shared.
const BATCH: usize = 1 << 12;

/// Examines each set of so many `stones` on all threads, and hands what is found to `keep` in the order of their ranks.
pub(super) fn for_each_set<T: Send>(
    rules: Rules,
    stones: u8,
    examine: impl Fn(PointSet) -> T + Sync,
    mut keep: impl FnMut(T),
) {
    let sets: Vec<PointSet> = subsets(rules.board().all().len(), stones).collect();
    for batch in sets.chunks(BATCH) {
        let found: Vec<T> = batch.par_iter().map(|&set| examine(set)).collect();
        found.into_iter().for_each(&mut keep);
    }
}
