//! What it takes to solve and store tables with states.
//!
//! Much depends on the share of positions in which the memory matters, which only a solve can tell. The constants here
//! lie near the top of what has been measured.

use std::cell::RefCell;
use std::collections::HashMap;
use std::num::NonZeroUsize;

use morris_db::Metric;
use morris_db::storage::states::{Packing, Party, StateIndex};
use morris_sets::choose;

use super::news::POSITIONS_IN_A_BATCH;
use super::standings;

/// The bytes of memory for a position: its progress, its changes, and its share of some pages.
const POSITION_BYTES: f64 = 6.0;
/// The bytes of memory for a state, with its result alone and with a length. Only the mixed positions have any.
const RESULT_BYTES: f64 = 0.10;
const LENGTH_BYTES: f64 = 2.0;
/// The bytes of a message, without its matrix.
const MESSAGE_BYTES: f64 = 16.0;
/// The bytes that the steps of one set of stones take, and more for each of its memories.
const SET_BYTES: f64 = 300.0;
const MEMORY_BYTES: f64 = 4.0;
/// The bits on disk for a state's result, and for its length.
const RESULT_BITS: f64 = 0.25;
const LENGTH_BITS: f64 = 3.0;
/// The bits on disk for each memory of the waiter, where results are stored as standings.
const STANDING_BITS: f64 = 1.4;
/// The time that one core takes to solve the results of a position, and more for each of its states.
const POSITION_SECONDS: f64 = 7e-7;
const STATE_SECONDS: f64 = 1.9e-8;
/// Lengths change more often than results before they settle, and fewer of them fit in a word.
const LENGTHS_TAKE_LONGER: f64 = 6.0;

/// With [`standings`]: the bytes of a position besides its gains, and its time.
const STANDINGS_BYTES: f64 = 3.0;
const STANDINGS_SECONDS: f64 = 4.5e-7;
/// The most that its lists of moves and its news take.
const ROUTE_BYTES: f64 = 3e8;

/// The size of a table.
struct Size {
    positions: f64,
    states: f64,
}

impl Size {
    fn of(index: StateIndex) -> Self {
        let positions = (index.rows().len() * index.columns()) as f64;
        Self { positions, states: positions * mean_memories(index.mover()) * mean_memories(index.waiter()) }
    }
}

/// How many memories a side has on average. A plan asks this thousands of times, of a few dozen parties.
fn mean_memories(party: Party) -> f64 {
    const SAMPLES: NonZeroUsize = NonZeroUsize::new(1000).unwrap();
    thread_local! {
        static KNOWN: RefCell<HashMap<Party, f64>> = RefCell::default();
    }
    let known = KNOWN.with_borrow(|means| means.get(&party).copied());
    known.unwrap_or_else(|| {
        let mean = party.mean_count(SAMPLES);
        KNOWN.with_borrow_mut(|means| means.insert(party, mean));
        mean
    })
}

/// The bytes of memory that solving a group in `metric` takes at its peak, on so many `threads`.
pub(crate) fn memory(group: &[StateIndex], metric: Metric, threads: usize) -> u64 {
    if standings::suits(group, metric) {
        let bytes =
            |&index: &StateIndex| Size::of(index).positions * (f64::from(index.table().mover) + STANDINGS_BYTES);
        return (group.iter().map(bytes).sum::<f64>() + ROUTE_BYTES) as u64;
    }
    let state_bytes = if metric == Metric::Results { RESULT_BYTES } else { LENGTH_BYTES };
    let of_sets = |party: Party| {
        let sets = choose(party.rules.board().all().len(), party.stones) as f64;
        sets * (SET_BYTES + MEMORY_BYTES * mean_memories(party))
    };
    // A search has two members, which are the same table if it is alone in its group.
    let of_member = |index: StateIndex| {
        let Size { positions, states } = Size::of(index);
        let in_a_batch = ((threads * POSITIONS_IN_A_BATCH) as f64 / positions).min(1.0);
        let news = in_a_batch * (positions * MESSAGE_BYTES + states * state_bytes);
        positions * POSITION_BYTES + states * state_bytes + news + of_sets(index.mover())
    };
    (of_member(group[0]) + of_member(group[group.len() - 1])) as u64
}

/// The bytes that the states add to a table's file of `metric`.
pub(crate) fn disk(index: StateIndex, metric: Metric) -> u64 {
    let size = Size::of(index);
    let bits = match Packing::of(index, metric) {
        Packing::Standings { waiters } => size.positions * f64::from(waiters) * STANDING_BITS,
        Packing::Results => size.states * RESULT_BITS,
        _ => size.states * LENGTH_BITS,
    };
    (bits / 8.0) as u64
}

/// The seconds that one core takes to solve a group in `metric`.
pub(crate) fn seconds(group: &[StateIndex], metric: Metric) -> f64 {
    let sizes = group.iter().map(|&index| Size::of(index));
    if standings::suits(group, metric) {
        return sizes.map(|size| size.positions * STANDINGS_SECONDS).sum();
    }
    let for_results: f64 = sizes.map(|size| size.positions * POSITION_SECONDS + size.states * STATE_SECONDS).sum();
    if metric == Metric::Results { for_results } else { LENGTHS_TAKE_LONGER * for_results }
}
