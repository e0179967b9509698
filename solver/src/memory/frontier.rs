//! Which successors have changed since a row was last judged.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use fixedbitset::FixedBitSet;
use morris_db::storage::states::StateIndex;

const WORD: usize = usize::BITS as usize;

/// For each row of a table, the columns at which arriving is worth something new.
pub(super) struct Frontier {
    words: Vec<AtomicUsize>,
    columns: usize,
}

impl Frontier {
    pub(super) fn new(index: StateIndex) -> Self {
        let words = index.rows().len() * index.columns().div_ceil(WORD);
        Self { words: (0..words).map(|_| AtomicUsize::new(0)).collect(), columns: index.columns() }
    }

    pub(super) fn insert(&self, row: usize, column: usize) {
        self.row(row)[column / WORD].fetch_or(1 << (column % WORD), Relaxed);
    }

    /// The columns of a row, which are then forgotten. Nobody may insert any meanwhile.
    pub(super) fn take(&self, row: usize) -> FixedBitSet {
        let take = |word: &AtomicUsize| if word.load(Relaxed) == 0 { 0 } else { word.swap(0, Relaxed) };
        FixedBitSet::with_capacity_and_blocks(self.columns, self.row(row).iter().map(take))
    }

    fn row(&self, row: usize) -> &[AtomicUsize] {
        let words = self.columns.div_ceil(WORD);
        &self.words[row * words..][..words]
    }
}
