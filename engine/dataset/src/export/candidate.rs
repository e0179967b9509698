//! The tables that may hold positions of a selection.

use morris_db::storage::StoredTable;
use morris_db::{Database, Error, Index, Metric};
use morris_game::Table;

use crate::selection::Selection;

/// A table whose header says that it holds something that is wanted.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub(super) index: Index,
    /// Whether a compact form leaves it to a search, or the mirror table that a condition reads.
    pub(super) is_derived: bool,
    /// How many positions are accepted, each symmetric image on its own.
    pub(super) images: u64,
}

impl Candidate {
    pub(super) fn among(
        db: &Database,
        selection: &Selection,
        tables: &[Table],
        metric: Metric,
    ) -> Result<Vec<Self>, Error> {
        let mut candidates = Vec::new();
        let has_swapped_value = |table: &&Table| !selection.has_swapped() || selection.rules.has_table(table.mirror());
        for &table in tables.iter().filter(has_swapped_value) {
            let stored = StoredTable::open(db.backend(), selection.rules, table, metric)?;
            let images = selection.count(&stored.file().header().summary);
            if images > 0 {
                let mirror = || StoredTable::open(db.backend(), selection.rules, table.mirror(), Metric::Results);
                let is_derived = stored.is_derived() || selection.has_swapped() && mirror()?.is_derived();
                candidates.push(Self { index: *stored.index(), is_derived, images });
            }
        }
        Ok(candidates)
    }
}
