//! The stored value of a number in a table, through a cache of decoded pieces.

use std::ops::Range;
use std::sync::Arc;

use morris_game::Outcome;

use super::cache::{Decoded, Key, Part, Pieces};
use super::lazy::LazyResults;
use super::segments::Segments;
use crate::error::Error;
use crate::format::codec::decode_entries;
use crate::format::file::TableFile;
use crate::format::halving::even_parts;
use crate::states::index::Address;
use crate::states::score::Score;
use crate::table::StoredTable;

/// Reads values of one table. It holds on to the pieces that it used last, so neighbouring numbers cost little.
pub(super) struct Cursor<'a> {
    cache: &'a Pieces,
    table: &'a StoredTable,
    results: Option<(u64, Arc<LazyResults>)>,
    /// The readers of those of the two files that have a predictor.
    predicted_results: Option<Segments<'a>>,
    predicted_lengths: Option<Segments<'a>>,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(cache: &'a Pieces, table: &'a StoredTable) -> Result<Self, Error> {
        let predicted_results = Segments::of(cache, table.results_file())?;
        Ok(Self { cache, table, results: None, predicted_results, predicted_lengths: None })
    }

    /// The result of a number that the table covers.
    pub(super) fn outcome(&mut self, number: u64) -> Result<Outcome, Error> {
        if let Some(segments) = &mut self.predicted_results {
            return segments.outcome(number);
        }
        let file = self.table.results_file();
        let (piece, at) = place(file, number);
        self.results(piece)?.outcome(at).map_err(|reason| file.inconsistent_piece(piece, reason))
    }

    /// The length of a number that the table covers, and that is a win or a loss as `outcome` says.
    pub(super) fn length(&mut self, number: u64, outcome: Outcome) -> Result<u16, Error> {
        let file = self.table.file();
        let held = self.predicted_lengths.take();
        let entry = match held.or(Segments::of(self.cache, file)?) {
            Some(mut segments) => {
                let entry = segments.entry(number, |numbers| self.outcomes_with_entries(numbers))?;
                self.predicted_lengths = Some(segments);
                entry
            }
            None => self.entry_in_piece(number, outcome)?,
        };
        Ok(file.header().metric.length(outcome, entry))
    }

    /// The results of `numbers`, with draws for those that have no entry in the file of lengths.
    fn outcomes_with_entries(&mut self, numbers: Range<u64>) -> Result<Vec<Outcome>, Error> {
        let (index, coverage) = (self.table.index(), self.table.coverage());
        let mut outcomes = vec![Outcome::Draw; (numbers.end - numbers.start) as usize];
        for (row, part) in index.rows_within(numbers.start, outcomes.len()) {
            if coverage.includes(index.rows().sets()[row]) {
                for at in part {
                    let outcome = self.outcome(numbers.start + at as u64)?;
                    if self.table.file().header().has_entry(outcome) {
                        outcomes[at] = outcome;
                    }
                }
            }
        }
        Ok(outcomes)
    }

    fn entry_in_piece(&mut self, number: u64, outcome: Outcome) -> Result<u16, Error> {
        let file = self.table.file();
        let (piece, _) = place(file, number);
        let numbers = file.header().numbers(piece);
        let rank = self.count_covered(outcome, numbers.start..number)?;

        let cache = self.cache;
        let decode = || {
            let count = self.count_covered(outcome, numbers)?;
            let entries = file.decode_piece(piece, |piece| decode_entries(piece, outcome, count))?;
            Ok::<_, Error>(Decoded::Entries(Arc::new(entries)))
        };
        let key = Key { file: file.serial(), part: Part::Entries(piece, outcome) };
        let Decoded::Entries(entries) = cache.get_or_decode(&key, decode)? else {
            unreachable!("a key names what it holds")
        };
        entries.get(rank).copied().ok_or_else(|| file.inconsistent_piece(piece, "it does not fit the results"))
    }

    /// The score of a state, in a table that has them.
    pub(super) fn state(&self, address: Address) -> Result<Score, Error> {
        let file = self.table.file();
        let decode = || file.state_row(address.row).map(Arc::new).map(Decoded::States);
        let key = Key { file: file.serial(), part: Part::States(address.row) };
        let Decoded::States(row) = self.cache.get_or_decode(&key, decode)? else {
            unreachable!("a key names what it holds")
        };
        Ok(row.column(address.column).get(address.state))
    }

    /// How many of `numbers` have this result, among those that the table covers.
    fn count_covered(&mut self, outcome: Outcome, numbers: Range<u64>) -> Result<usize, Error> {
        let table = self.table;
        if table.coverage() == table.results_file().header().coverage {
            return self.count(outcome, numbers);
        }
        // The lengths are halved and the results are whole.
        let first = numbers.start;
        let parts = even_parts(table.index(), first, (numbers.end - first) as usize);
        parts.map(|part| self.count(outcome, first + part.start as u64..first + part.end as u64)).sum()
    }

    /// How many of `numbers` have this result in the file of results.
    fn count(&mut self, outcome: Outcome, mut numbers: Range<u64>) -> Result<usize, Error> {
        if let Some(segments) = &mut self.predicted_results {
            return segments.count(outcome, numbers);
        }
        let file = self.table.results_file();
        let mut count = 0;
        while !numbers.is_empty() {
            let (piece, start) = place(file, numbers.start);
            let taken = numbers.end.min(file.header().numbers(piece).end) - numbers.start;
            let results = self.results(piece)?;
            let before =
                |at| results.count_before(outcome, at).map_err(|reason| file.inconsistent_piece(piece, reason));
            count += before(start + taken as usize)? - before(start)?;
            numbers.start += taken;
        }
        Ok(count)
    }

    fn results(&mut self, piece: u64) -> Result<&LazyResults, Error> {
        let held = match self.results.take() {
            Some(held) if held.0 == piece => held,
            _ => {
                let file = self.table.results_file();
                let decode = || file.decode_piece(piece, LazyResults::new).map(Arc::new).map(Decoded::Results);
                let key = Key { file: file.serial(), part: Part::Results(piece) };
                let Decoded::Results(results) = self.cache.get_or_decode(&key, decode)? else {
                    unreachable!("a key names what it holds")
                };
                (piece, results)
            }
        };
        Ok(&self.results.insert(held).1)
    }
}

/// The piece of a file that a number lies in, and its place there.
fn place(file: &TableFile, number: u64) -> (u64, usize) {
    let bits = file.header().piece_bits;
    (number >> bits, (number & ((1 << bits) - 1)) as usize)
}
