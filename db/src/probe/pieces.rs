//! The stored value of a number in a table, through a cache of decoded pieces.

use std::ops::Range;
use std::sync::Arc;

use foldhash::fast::FixedState;
use morris_game::Outcome;
use quick_cache::sync::Cache;
use quick_cache::{OptionsBuilder, Weighter};

use super::lazy::LazyResults;
use crate::error::Error;
use crate::format::codec::decode_entries;
use crate::format::file::TableFile;
use crate::format::halving::even_parts;
use crate::states::index::Address;
use crate::states::row::StateRow;
use crate::states::score::Score;
use crate::table::StoredTable;

/// The part of the cache that is for pieces used twice. A search comes back to a piece only hundreds of pieces later,
/// so those used once need far more room than is usual.
const HOT_SHARE: f64 = 0.5;
/// About what a decoded piece takes.
const USUAL_BYTES: usize = 1 << 14;

/// A decoded piece, or as much of one as a probe needs.
#[derive(Clone)]
enum Decoded {
    Results(Arc<LazyResults>),
    /// The lengths that go with one result.
    Entries(Arc<Vec<u16>>),
    States(Arc<StateRow>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    /// A file that is opened anew has a new serial, so nothing that was read from the old one is ever mixed with it.
    file: usize,
    piece: u64,
    /// In a file of lengths, whose entries are meant.
    outcome: Option<Outcome>,
}

#[derive(Clone)]
struct ByBytes;

impl Weighter<Key, Decoded> for ByBytes {
    fn weight(&self, _: &Key, decoded: &Decoded) -> u64 {
        const BOOKKEEPING: usize = 512;
        let bytes = match decoded {
            Decoded::Results(results) => results.bytes(),
            Decoded::Entries(entries) => entries.len() * size_of::<u16>(),
            Decoded::States(row) => row.bytes(),
        };
        (BOOKKEEPING + bytes) as u64
    }
}

/// The decoded pieces that all probes of a database share.
pub(super) struct Pieces(Cache<Key, Decoded, ByBytes, FixedState>);

impl Pieces {
    pub(super) fn new(bytes: usize) -> Self {
        let options = OptionsBuilder::new()
            .estimated_items_capacity((bytes / USUAL_BYTES).clamp(1, 1 << 16))
            .weight_capacity(bytes as u64)
            .hot_allocation(HOT_SHARE)
            .build()
            .expect("both capacities are given");
        Self(Cache::with_options(options, ByBytes, FixedState::default(), Default::default()))
    }
}

/// Reads values of one table. It holds on to the pieces that it used last, so neighbouring numbers cost little.
pub(super) struct Cursor<'a> {
    cache: &'a Pieces,
    table: &'a StoredTable,
    results: Option<(u64, Arc<LazyResults>)>,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(cache: &'a Pieces, table: &'a StoredTable) -> Self {
        Self { cache, table, results: None }
    }

    /// The result of a number that the table covers.
    pub(super) fn outcome(&mut self, number: u64) -> Result<Outcome, Error> {
        let file = self.table.results_file();
        let (piece, at) = place(file, number);
        self.results(piece)?.outcome(at).map_err(|reason| file.inconsistent_piece(piece, reason))
    }

    /// The length of a number that the table covers, and that is a win or a loss as `outcome` says.
    pub(super) fn length(&mut self, number: u64, outcome: Outcome) -> Result<u16, Error> {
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
        let key = Key { file: file.serial(), piece, outcome: Some(outcome) };
        let Decoded::Entries(entries) = cache.0.get_or_insert_with(&key, decode)? else {
            unreachable!("a key names what it holds")
        };
        let entry = entries.get(rank).ok_or_else(|| file.inconsistent_piece(piece, "it does not fit the results"))?;
        Ok(file.header().metric.length(outcome, *entry))
    }

    /// The score of a state, in a table that has them.
    pub(super) fn state(&self, address: Address) -> Result<Score, Error> {
        let file = self.table.file();
        let decode = || file.state_row(address.row).map(Arc::new).map(Decoded::States);
        let key = Key { file: file.serial(), piece: file.header().pieces() + address.row as u64, outcome: None };
        let Decoded::States(row) = self.cache.0.get_or_insert_with(&key, decode)? else {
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
                let key = Key { file: file.serial(), piece, outcome: None };
                let Decoded::Results(results) = self.cache.0.get_or_insert_with(&key, decode)? else {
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
