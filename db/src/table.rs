//! The handle of a table.

use std::sync::Arc;

use morris_game::{Rules, Table};

use crate::error::Error;
use crate::format::block::Block;
use crate::format::file::TableFile;
use crate::format::halving::halve;
use crate::format::header::Coverage;
use crate::index::Index;
use crate::metric::Metric;
use crate::source::Backend;

/// One metric of one table, with the files that it takes: lengths are read through the results.
///
/// The two files may be in different forms, as they are in the middle of a conversion. This is the one place that
/// knows what they cover together.
#[derive(Clone, Debug)]
pub struct StoredTable {
    results: Arc<TableFile>,
    lengths: Option<Arc<TableFile>>,
}

impl StoredTable {
    /// Opens the files that `metric` needs.
    ///
    /// # Errors
    ///
    /// As for [`TableFile::require`]. Lengths also count as missing if they have been stored for more positions than
    /// the results beside them, since they cannot be read then.
    pub fn open(backend: &dyn Backend, rules: Rules, table: Table, metric: Metric) -> Result<Self, Error> {
        let results = TableFile::require(backend, rules, table, Metric::Results)?;
        Self { results: Arc::new(results), lengths: None }.for_metric(backend, metric)
    }

    /// A handle for another metric, which shares the file of results with this one.
    pub(crate) fn for_metric(&self, backend: &dyn Backend, metric: Metric) -> Result<Self, Error> {
        let results = Arc::clone(&self.results);
        if metric == Metric::Results {
            return Ok(Self { results, lengths: None });
        }
        let (rules, table) = (self.index().rules(), self.index().table());
        let lengths = TableFile::require(backend, rules, table, metric)?;
        if (results.header().coverage, lengths.header().coverage) == (Coverage::EvenRows, Coverage::All) {
            return Err(Error::missing(rules, table, metric, backend.root()));
        }
        Ok(Self { results, lengths: Some(Arc::new(lengths)) })
    }

    /// The table's index.
    pub fn index(&self) -> &Index {
        self.results.index()
    }

    /// The file of the metric that was asked for.
    pub fn file(&self) -> &TableFile {
        self.lengths.as_ref().unwrap_or(&self.results)
    }

    /// The file of the results.
    pub fn results_file(&self) -> &TableFile {
        &self.results
    }

    /// The positions whose values can be read from the files.
    pub fn coverage(&self) -> Coverage {
        self.results.header().coverage.min(self.file().header().coverage)
    }

    /// Whether some values or all are left to a search.
    pub fn is_derived(&self) -> bool {
        self.coverage() != Coverage::All
    }

    /// Whether its blocks have entries for their wins, as all do that are not of results or of the losses' distances.
    pub fn has_win_entries(&self) -> bool {
        self.file().header().has_win_entries()
    }

    /// The values of a block. Its lengths have no wins unless the table [has their entries](Self::has_win_entries).
    ///
    /// # Errors
    ///
    /// If the table [is derived](Self::is_derived), or the block is damaged or cannot be read.
    pub fn block(&self, number: u64) -> Result<Block, Error> {
        if self.is_derived() {
            let reason = "it is in a compact form, which does not store all of its values";
            return Err(Error::io("read all of", self.file().path())(std::io::Error::other(reason)));
        }
        self.covered_block(number)
    }

    /// The values of a block as far as they are [covered](Self::coverage), with draws in place of the others.
    ///
    /// # Errors
    ///
    /// If nothing is covered, or the block is damaged or cannot be read.
    pub fn covered_block(&self, number: u64) -> Result<Block, Error> {
        let mut results = self.results.results(number)?;
        if self.coverage() < self.results.header().coverage {
            (results, _) = halve(self.index(), number, &results, None);
        }
        let lengths = self.lengths.as_ref().map(|file| file.lengths(number, &results)).transpose()?;
        Ok((results, lengths))
    }
}
