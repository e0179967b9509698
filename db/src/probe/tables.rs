//! The open tables of a database, which are opened anew when their files fail or change.

use foldhash::fast::FixedState;
use morris_game::{Rules, Table};
use quick_cache::UnitWeighter;
use quick_cache::sync::Cache;

use crate::error::Error;
use crate::format::family::Family;
use crate::metric::{Metric, Metrics};
use crate::source::Backend;
use crate::table::StoredTable;

/// More files than the largest game has, and far fewer maps than a process may have.
const OPEN_FILES: usize = 20_000;
/// A conversion replaces a table's files one by one, so a read may meet a change once for each.
const RETRIES: usize = 3;

pub(super) struct Tables {
    backend: Box<dyn Backend>,
    open: Cache<(Family, Table, Metric), StoredTable, UnitWeighter, FixedState>,
}

impl Tables {
    pub(super) fn new(backend: Box<dyn Backend>) -> Self {
        let open = Cache::with(OPEN_FILES, OPEN_FILES as u64, UnitWeighter, FixedState::default(), Default::default());
        Self { backend, open }
    }

    pub(super) fn backend(&self) -> &dyn Backend {
        &*self.backend
    }

    /// Reads from a table. If that fails, the files may have been replaced or repaired, so it tries the new ones.
    pub(super) fn read<T>(
        &self,
        rules: Rules,
        table: Table,
        metric: Metric,
        mut read: impl FnMut(&StoredTable) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut retries = RETRIES;
        loop {
            let error = match self.get(rules, table, metric).and_then(|stored| read(&stored)) {
                Err(error) if self.may_be_stale(&error, rules, table) => error,
                done => return done,
            };
            for metric in Metrics::ALL.iter() {
                self.open.remove(&(Family::of(rules, table), table, metric));
            }
            retries = retries.checked_sub(1).ok_or(error)?;
        }
    }

    /// That a file is absent is not remembered, since a solve may be at work.
    fn get(&self, rules: Rules, table: Table, metric: Metric) -> Result<StoredTable, Error> {
        let open = || match metric {
            Metric::Results => StoredTable::open(self.backend(), rules, table, metric),
            _ => self.get(rules, table, Metric::Results)?.for_metric(self.backend(), metric),
        };
        self.open.get_or_insert_with(&(Family::of(rules, table), table, metric), open)
    }

    /// Whether files that are opened anew might not give this error.
    fn may_be_stale(&self, error: &Error, rules: Rules, table: Table) -> bool {
        match error.missing_metric() {
            None => !error.is_pending() && !matches!(error, Error::Impossible(_)),
            Some(Metric::Results) => false,
            // Lengths that are there count as missing if they do not fit the open results.
            Some(metric) => {
                let results = self.open.peek(&(Family::of(rules, table), table, Metric::Results));
                results.filter(StoredTable::is_derived).is_some_and(|halved| {
                    self.backend.contains(&halved.file().header().family.file_name(table, metric)).unwrap_or(true)
                })
            }
        }
    }
}
