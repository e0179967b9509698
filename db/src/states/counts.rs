//! The counts of a side's memories, which decoding a row of states needs in every mixed column.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

use morris_game::PointSet;
use morris_sets::{choose, rank};

use super::memories::Party;

/// Stands for a count that has not been asked for yet.
const UNKNOWN: u32 = u32::MAX;

/// Works out each [count](Party::count) of one party once. It takes up to 11 MB, and pays where many rows are read.
#[derive(Debug)]
pub struct MemoryCounts {
    party: Party,
    /// By the rank of the stones.
    known: OnceLock<Vec<AtomicU32>>,
}

impl MemoryCounts {
    /// It knows no count yet.
    pub fn new(party: Party) -> Self {
        Self { party, known: OnceLock::new() }
    }

    /// How many memories the party has with these `stones`.
    #[inline]
    pub fn of(&self, stones: PointSet) -> usize {
        let sets = || choose(self.party.rules.board().all().len(), self.party.stones);
        let known = &self.known.get_or_init(|| (0..sets()).map(|_| AtomicU32::new(UNKNOWN)).collect())[rank(stones)];
        match known.load(Ordering::Relaxed) {
            UNKNOWN => {
                let count = self.party.count(stones);
                known.store(count as u32, Ordering::Relaxed);
                count
            }
            count => count as usize,
        }
    }
}
