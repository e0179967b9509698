//! The stored values of many positions at once, in the order of the files, so that each piece is decoded once.

use morris_game::{MoveMemory, Position, Scope};
#[cfg(feature = "parallel")]
use rayon::prelude::*;

use super::store::{Measured, Store};
use crate::error::Error;
use crate::index::Index;
use crate::metric::Metric;

/// The most positions in one task.
const TASK: usize = 1 << 11;
/// So many positions are a large look-up: they may need many times the pieces that the default cache holds.
const LARGE: usize = 1 << 14;

/// Where a position's value is stored, and where it stands among those that were asked for.
#[derive(Clone, Copy)]
struct Address {
    /// The table's four counts, and then the number in its index.
    order: (u32, u64),
    asked: usize,
}

/// Applies `work` to each of `items`, on all cores if the crate may use them.
fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(usize, &T) -> R + Send + Sync) -> Vec<R> {
    #[cfg(feature = "parallel")]
    let items = items.par_iter();
    #[cfg(not(feature = "parallel"))]
    let items = items.iter();
    items.enumerate().map(|(place, item)| work(place, item)).collect()
}

/// A look-up of many positions.
pub(crate) struct Many<'a> {
    pub(crate) store: &'a Store,
    /// Each table is read in the first of these that it has.
    pub(crate) metrics: &'a [Metric],
    /// How many positions the caller looks up in all, in this call and in those that go with it.
    pub(crate) total: usize,
    pub(crate) is_stopped: &'a (dyn Fn() -> bool + Sync),
}

impl Many<'_> {
    /// An answer for each position: from its stored value and the metric of that, or else from `probe`.
    ///
    /// A position is left to `probe` if it needs a search, has a resting stone or a mark, or its table gives an error.
    /// Those too go in the order of the files, so that they find their pieces in the cache.
    pub(crate) fn answer<T: Send>(
        &self,
        positions: &[Position],
        from_stored: impl Fn(Measured, Metric) -> T + Sync,
        probe: impl Fn(&Position) -> Result<T, Error> + Sync,
    ) -> Vec<Result<T, Error>> {
        let (stored, left) = self.stored(positions);
        // The errors only hold the places of the positions that are left.
        let mut answers =
            map(&stored, |_, stored| stored.map(|(value, metric)| from_stored(value, metric)).ok_or(Error::Stopped));
        for (&asked, answer) in left.iter().zip(map(&left, |_, &asked| probe(&positions[asked]))) {
            answers[asked] = answer;
        }
        answers
    }

    /// The stored value of each position, and the places of those that have none.
    fn stored(&self, positions: &[Position]) -> (Vec<Option<(Measured, Metric)>>, Vec<usize>) {
        let addresses = map(positions, address);
        let mut left: Vec<usize> = (0..positions.len()).filter(|&asked| addresses[asked].is_none()).collect();
        let mut addresses: Vec<Address> = addresses.into_iter().flatten().collect();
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
            let values = map(&tasks, |_, task| self.read(positions, task));
            for (address, value) in addresses.iter().zip(values.into_iter().flatten()) {
                found[address.asked] = value;
                left.extend(value.is_none().then_some(address.asked));
            }
            addresses = others;
        }
        (found, left)
    }

    /// The stored values of some positions of one table.
    fn read(&self, positions: &[Position], task: &[Address]) -> Vec<Option<(Measured, Metric)>> {
        let first = &positions[task[0].asked];
        let (rules, table) = (first.rules(), first.table());
        let remembers = rules.has_memory() || rules.no_capture_limit().is_some();
        for &metric in self.metrics.iter().filter(|metric| metric.has_file(rules, table) && !(self.is_stopped)()) {
            let numbers = task.iter().map(|address| address.order.1);
            let values = match self.store.values(rules, table, metric, numbers, self.total >= LARGE) {
                Ok(values) => values,
                Err(error) if error.missing_metric() == Some(metric) => continue,
                Err(_) => break,
            };
            let settle = |(address, value): (&Address, Option<Measured>)| {
                let value = if remembers { with_memory(value?, metric, &positions[address.asked]) } else { value };
                Some((value?, metric))
            };
            return task.iter().zip(values).map(settle).collect();
        }
        vec![None; task.len()]
    }
}

fn address(asked: usize, position: &Position) -> Option<Address> {
    let table = position.table();
    // Tables with a bound leave out some positions. Only a probe can tell whether the directory has those.
    if table.is_lost() || !position.is_within_bound(position.rules().with_scope(Scope::WithinBound)) {
        return None;
    }
    let counts = u32::from_le_bytes([table.mover, table.waiter, table.mover_hand, table.waiter_hand]);
    Some(Address { order: (counts, Index::new(position.rules(), table).number(position)?), asked })
}

/// The value of a position, if it follows from the one that is stored for its stones with an empty memory.
fn with_memory(stored: Measured, metric: Metric, position: &Position) -> Option<Measured> {
    let has_clock_alone = position.without_clock().memory() == MoveMemory::default();
    let follows = has_clock_alone && (position.clock() == 0 || metric == Metric::Distances);
    follows.then(|| stored.at_clock_of(position))
}
