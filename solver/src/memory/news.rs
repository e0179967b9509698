//! Which successors have changed since a row was last judged.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use morris_db::storage::states::StateIndex;

/// For each row of a table, the columns at which arriving is worth something new.
pub(super) struct News {
    words: Vec<AtomicU64>,
    columns: usize,
}

impl News {
    pub(super) fn new(index: StateIndex) -> Self {
        let words = index.rows().len() * index.columns().div_ceil(64);
        Self { words: (0..words).map(|_| AtomicU64::new(0)).collect(), columns: index.columns() }
    }

    pub(super) fn post(&self, row: usize, column: usize) {
        self.row(row)[column / 64].fetch_or(1 << (column % 64), Relaxed);
    }

    /// The columns posted for a row, which are then forgotten. Nobody may post meanwhile.
    pub(super) fn take(&self, row: usize) -> Vec<usize> {
        let mut columns = Vec::new();
        for (number, word) in self.row(row).iter().enumerate().filter(|(_, word)| word.load(Relaxed) != 0) {
            let mut bits = word.swap(0, Relaxed);
            while bits != 0 {
                columns.push(64 * number + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
        columns
    }

    fn row(&self, row: usize) -> &[AtomicU64] {
        let words = self.columns.div_ceil(64);
        &self.words[row * words..][..words]
    }
}
