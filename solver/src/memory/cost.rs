//! What it takes to solve and store tables with states.
//!
//! Much depends on the share of positions in which the memory matters, which only a solve can tell. The constants here
//! lie near the top of what games of up to seven stones a side show.

use std::cell::RefCell;
use std::collections::HashMap;

use morris_db::Metric;
use morris_db::storage::states::{Memories, Packing, Score, StateIndex};
use morris_game::{Rules, Table};
use morris_sets::{Rows, choose};

use super::exits::metric_beyond;
use super::resting;
use super::rounds::POSITIONS_IN_A_BATCH;

/// The bytes of memory for a position, and for the size of its list if it has one.
const ENTRY_BYTES: f64 = 4.0;
/// The share of positions whose results depend on the memory. Lengths nearly always do, where there are any.
const MIXED_RESULTS: f64 = 0.4;
const MIXED_LENGTHS: f64 = 0.8;
/// The part of the lists of results that is left once equal ones are shared. Lengths are not counted on to repeat.
const DISTINCT_RESULTS: f64 = 0.6;
/// The bytes that the steps and the class of one set of stones take.
const SET_BYTES: f64 = 200.0;
/// The bits on disk for a state's result, and for its length.
const RESULT_BITS: f64 = 0.15;
const LENGTH_BITS: f64 = 3.0;
/// The time that one core takes to solve the results of a position, and more for each of its states.
const POSITION_SECONDS: f64 = 8e-7;
const STATE_SECONDS: f64 = 5e-8;
/// Lengths change more often than results before they settle.
const LENGTHS_TAKE_LONGER: f64 = 3.0;

/// By the [faster method](resting): the bytes of a position besides its gains, and its time.
const RESTING_BYTES: f64 = 3.0;
const RESTING_SECONDS: f64 = 4.5e-7;
/// The most that its lists of moves and its updates take.
const ROUTE_BYTES: f64 = 3e8;
/// The bits on disk for each memory of the waiter, where results are stored as standings.
const STANDING_BITS: f64 = 1.4;

/// The size of a table.
struct Size {
    positions: f64,
    states: f64,
}

impl Size {
    fn of(index: StateIndex) -> Self {
        let (rules, table) = (index.rules(), index.table());
        let positions = (index.rows().len() * index.columns()) as f64;
        let each =
            mean_memories(rules, table.mover, table.mover_hand) * mean_memories(rules, table.waiter, table.waiter_hand);
        Self { positions, states: positions * each }
    }

    /// The bytes that its scores take in memory.
    fn in_memory(&self, metric: Metric) -> f64 {
        let (state_bytes, distinct) = if metric == Metric::Results { (0.25, DISTINCT_RESULTS) } else { (2.0, 1.0) };
        let all_lists = self.positions * ENTRY_BYTES + self.states * state_bytes;
        self.positions * ENTRY_BYTES + mixed(metric) * distinct * all_lists
    }

    /// The bytes of the scores that so many `threads` have judged and not yet packed.
    fn in_a_batch(&self, metric: Metric, threads: usize) -> f64 {
        let share = ((threads * POSITIONS_IN_A_BATCH) as f64 / self.positions).min(1.0);
        share * mixed(metric) * self.states * size_of::<Score>() as f64
    }
}

/// The share of positions whose scores depend on the memory.
fn mixed(metric: Metric) -> f64 {
    if metric == Metric::Results { MIXED_RESULTS } else { MIXED_LENGTHS }
}

/// The means that have been worked out for one game, by the stones on the board and in hand.
type Means = (Rules, HashMap<(u8, u8), f64>);

/// How many memories a side has on average. A plan asks this thousands of times, of a few dozen kinds of side.
fn mean_memories(rules: Rules, stones: u8, hand: u8) -> f64 {
    thread_local! {
        static KNOWN: RefCell<Means> = RefCell::default();
    }
    let known = KNOWN.with_borrow(|(of, means)| means.get(&(stones, hand)).copied().filter(|_| *of == rules));
    known.unwrap_or_else(|| {
        let mean = sampled_memories(rules, stones, hand);
        KNOWN.with_borrow_mut(|known| {
            if known.0 != rules {
                *known = (rules, HashMap::new());
            }
            known.1.insert((stones, hand), mean);
        });
        mean
    })
}

/// The mean over a spread of the sets of so many `stones`.
fn sampled_memories(rules: Rules, stones: u8, hand: u8) -> f64 {
    const SAMPLES: usize = 1000;
    let sets = Rows::of(rules, stones).sets();
    let samples = sets.iter().step_by(sets.len().div_ceil(SAMPLES));
    let memories: usize = samples.clone().map(|&set| Memories::count(rules, set, hand)).sum();
    memories as f64 / samples.count() as f64
}

/// The bytes of memory that solving a group in `metric` takes at its peak, on so many `threads`.
pub(crate) fn memory(group: &[StateIndex], metric: Metric, threads: usize) -> u64 {
    if resting::suits(group, metric) {
        let bytes = |&index: &StateIndex| Size::of(index).positions * (f64::from(index.table().mover) + RESTING_BYTES);
        return (group.iter().map(bytes).sum::<f64>() + ROUTE_BYTES) as u64;
    }
    let read = metric_beyond(metric);
    let mut own = 0.0;
    let mut exits = 0.0;
    let mut loaded: f64 = 0.0;
    let mut batch: f64 = 0.0;
    let mut sets = 0.0;
    for &index in group {
        let (rules, table) = (index.rules(), index.table());
        own += Size::of(index).in_memory(metric);
        batch = batch.max(Size::of(index).in_a_batch(metric, threads));
        // An exit's length is 1 unless it is in plies, so exits are about as mixed as what they lead to.
        exits += Size::of(index).in_memory(read);
        let is_outside = |next: &Table| group.iter().all(|member| member.table() != *next);
        let targets = table.successors(rules).filter(is_outside).filter_map(|next| StateIndex::new(rules, next));
        loaded = loaded.max(targets.map(|target| Size::of(target).in_memory(read)).sum());
        sets += choose(rules.board().all().len(), table.mover) as f64 * SET_BYTES;
    }
    // The tables that the exits lead to are dropped before the group's own scores are made.
    (sets + exits + loaded.max(own + batch)) as u64
}

/// The bytes that the states add to a table's file of `metric`.
pub(crate) fn disk(index: StateIndex, metric: Metric) -> u64 {
    let size = Size::of(index);
    let bits = match Packing::of(index, metric) {
        Packing::Standings { waiters, .. } => size.positions * f64::from(waiters) * STANDING_BITS,
        Packing::Results => size.states * RESULT_BITS,
        _ => size.states * LENGTH_BITS,
    };
    (bits / 8.0) as u64
}

/// The seconds that one core takes to solve a group in `metric`.
pub(crate) fn seconds(group: &[StateIndex], metric: Metric) -> f64 {
    let sizes = group.iter().map(|&index| Size::of(index));
    if resting::suits(group, metric) {
        return sizes.map(|size| size.positions * RESTING_SECONDS).sum();
    }
    let for_results: f64 = sizes.map(|size| size.positions * POSITION_SECONDS + size.states * STATE_SECONDS).sum();
    if metric == Metric::Results { for_results } else { LENGTHS_TAKE_LONGER * for_results }
}
