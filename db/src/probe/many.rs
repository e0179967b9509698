//! The stored values of many positions at once, in the order of the files, so that each piece is decoded once.

use morris_game::{Position, Rules, Table};
#[cfg(feature = "parallel")]
use rayon::prelude::*;

use super::store::{Measured, Store};
use crate::index::Index;
use crate::metric::Metric;

/// The most positions in one task.
const TASK: usize = 1 << 11;

/// Where a position's value is stored, and where it stands among those that were asked for.
#[derive(Clone, Copy)]
struct Address {
    /// The table's four counts, and then the number in its index.
    order: (u32, u64),
    asked: usize,
}

/// Applies `work` to each of `items`, on all cores if the crate may use them.
pub(crate) fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(usize, &T) -> R + Send + Sync) -> Vec<R> {
    #[cfg(feature = "parallel")]
    let items = items.par_iter();
    #[cfg(not(feature = "parallel"))]
    let items = items.iter();
    items.enumerate().map(|(place, item)| work(place, item)).collect()
}

/// For each position, its value in the first of `metrics` that its table has, and that metric.
///
/// `None` leaves a position to a probe of its own: it needs a search or the clock, or its table gives an error.
pub(crate) fn stored(store: &Store, positions: &[Position], metrics: &[Metric]) -> Vec<Option<(Measured, Metric)>> {
    let mut addresses: Vec<Address> = map(positions, address).into_iter().flatten().collect();
    #[cfg(feature = "parallel")]
    addresses.par_sort_unstable_by_key(|address| address.order);
    #[cfg(not(feature = "parallel"))]
    addresses.sort_unstable_by_key(|address| address.order);

    let mut found = vec![None; positions.len()];
    while let Some(first) = addresses.first() {
        // One game at a time. Callers seldom mix them, so this is nearly always the only round.
        let rules = positions[first.asked].rules();
        let mixed = positions.iter().any(|position| position.rules() != rules);
        let others = if mixed {
            addresses.extract_if(.., |address| positions[address.asked].rules() != rules).collect()
        } else {
            Vec::new()
        };
        let tables = addresses.chunk_by(|a, b| a.order.0 == b.order.0);
        let tasks: Vec<&[Address]> = tables.flat_map(|table| table.chunks(TASK)).collect();
        let done = map(&tasks, |_, task| read(store, rules, positions[task[0].asked].table(), metrics, task));
        for (task, values) in tasks.into_iter().zip(done) {
            let Some((values, metric)) = values else { continue };
            for (address, value) in task.iter().zip(values) {
                found[address.asked] = value.map(|value| (value, metric));
            }
        }
        addresses = others;
    }
    found
}

fn address(asked: usize, position: &Position) -> Option<Address> {
    let table = position.table();
    if table.is_lost() || position.memory() != Default::default() {
        return None;
    }
    let counts = u32::from_le_bytes([table.mover, table.waiter, table.mover_hand, table.waiter_hand]);
    Some(Address { order: (counts, Index::new(position.rules(), table).number(position)?), asked })
}

fn read(
    store: &Store,
    rules: Rules,
    table: Table,
    metrics: &[Metric],
    task: &[Address],
) -> Option<(Vec<Option<Measured>>, Metric)> {
    for &metric in metrics.iter().filter(|metric| metric.has_file(rules, table)) {
        match store.values(rules, table, metric, task.iter().map(|address| address.order.1)) {
            Err(error) if error.missing_metric() == Some(metric) => {}
            values => return Some((values.ok()?, metric)),
        }
    }
    None
}
