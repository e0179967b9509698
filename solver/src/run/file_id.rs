//! The name of a file within one game.

use morris_db::storage::Family;
use morris_db::{Metric, Metrics};
use morris_game::{Rules, Table};

/// One metric of one table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct FileId {
    pub(super) table: Table,
    pub(super) metric: Metric,
}

impl FileId {
    /// The files that `tables` have for these metrics.
    pub(super) fn all(
        rules: Rules,
        tables: impl IntoIterator<Item = Table>,
        metrics: Metrics,
    ) -> impl Iterator<Item = Self> {
        tables.into_iter().flat_map(move |table| metrics.files(rules, table).map(move |metric| Self { table, metric }))
    }

    /// The file of the same table's results, through which its lengths are read.
    pub(super) fn results(self) -> Self {
        Self { metric: Metric::Results, ..self }
    }

    /// The file that it is converted from: the distances for finishing distances, and else an earlier form of itself.
    pub(super) fn source(self) -> Self {
        Self { metric: self.metric.made_from(), ..self }
    }

    /// Its path within a directory.
    pub(super) fn name(self, rules: Rules) -> String {
        Family::of(rules, self.table).file_name(self.table, self.metric)
    }

    pub(super) fn has_lengths(self) -> bool {
        self.metric != Metric::Results
    }
}
