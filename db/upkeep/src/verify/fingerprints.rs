//! Ties together the reads of one proof.
//!
//! A table is read once to be tested, and again for each layer that leads to it. The proof holds only if all those reads
//! give the same values, and that must not rest on the files staying as they are.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, RandomState};
use std::sync::{Mutex, PoisonError};

use morris_db::Metric;
use morris_verify::Table;

use super::error::Error;

/// A part of a table's values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Part {
    Block(Metric, u64),
    StateRow(Metric, u64),
}

/// A hash of each part that has been read, under a key that is drawn anew for each proof.
#[derive(Default)]
pub(super) struct Fingerprints {
    key: RandomState,
    seen: Mutex<HashMap<(Table, Part), u64>>,
}

impl Fingerprints {
    /// Fails if this part has been read before, and had other `values` then.
    pub(super) fn tie(&self, table: Table, part: Part, values: impl Hash) -> Result<(), Error> {
        let now = self.key.hash_one(values);
        let first = *self.seen.lock().unwrap_or_else(PoisonError::into_inner).entry((table, part)).or_insert(now);
        if first == now { Ok(()) } else { Err(Error::Changed(table)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_must_have_the_same_values_in_every_read() {
        let (seen, table) = (Fingerprints::default(), Table { mover: 3, waiter: 3, mover_hand: 0, waiter_hand: 0 });
        let tie = |number: u64, values: [u64; 2]| seen.tie(table, Part::Block(Metric::Results, number), values).is_ok();
        assert_eq!([tie(0, [1, 2]), tie(1, [1, 3]), tie(0, [1, 2]), tie(0, [1, 3])], [true, true, true, false]);
    }
}
