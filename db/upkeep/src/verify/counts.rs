//! The counts of a mover's memories, which decoding a row of states asks for in every mixed column.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

use morris_db::storage::states::StateIndex;
use morris_game::PointSet;
use morris_sets::{choose, rank};

/// Stands for a count that has not been asked for yet.
const UNKNOWN: u32 = u32::MAX;

/// Works out each count of one table once.
pub(super) struct MoverCounts {
    index: StateIndex,
    /// By the rank of the stones.
    known: OnceLock<Vec<AtomicU32>>,
}

impl MoverCounts {
    pub(super) fn new(index: StateIndex) -> Self {
        Self { index, known: OnceLock::new() }
    }

    /// The memories of a mover who has these stones.
    pub(super) fn of(&self, stones: PointSet) -> usize {
        let sets = || choose(self.index.rules().board().points().len() as u8, self.index.table().mover);
        let known = &self.known.get_or_init(|| (0..sets()).map(|_| AtomicU32::new(UNKNOWN)).collect())[rank(stones)];
        match known.load(Ordering::Relaxed) {
            UNKNOWN => {
                let count = self.index.mover().count(stones);
                known.store(count as u32, Ordering::Relaxed);
                count
            }
            count => count as usize,
        }
    }
}
