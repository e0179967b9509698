//! The cache of decoded pieces, and of decoded segments where files have a predictor.

use std::sync::Arc;

use foldhash::fast::FixedState;
use morris_game::Outcome;
use quick_cache::sync::Cache;
use quick_cache::{OptionsBuilder, Weighter};

use super::lazy::LazyResults;
use crate::error::Error;
use crate::format::block::Results;
use crate::states::row::StateRow;

/// The part of the cache that is for pieces used twice. A search comes back to a piece only hundreds of pieces later,
/// so those used once need far more room than is usual.
const HOT_SHARE: f64 = 0.5;
/// About what a decoded piece takes.
const USUAL_BYTES: usize = 1 << 14;
/// Room for the few pieces that one value may need, of results and of lengths.
const PASSING_BYTES: usize = 1 << 20;

/// A decoded piece, or as much of one as a probe needs.
#[derive(Clone)]
pub(super) enum Decoded {
    Results(Arc<LazyResults>),
    /// The results of a segment.
    Outcomes(Arc<Results>),
    /// In a piece, the lengths that go with one result. In a segment, one for each position.
    Entries(Arc<Vec<u16>>),
    States(Arc<StateRow>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key {
    /// A file that is opened anew has a new serial, so nothing that was read from the old one is ever mixed with it.
    pub(super) file: usize,
    pub(super) part: Part,
}

/// What is meant of a file.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Part {
    /// The piece of results with this number.
    Results(u64),
    /// In the piece of lengths with this number, the entries that go with one result.
    Entries(u64, Outcome),
    /// The segment with this number.
    Segment(u64),
    /// This row of states.
    States(usize),
}

#[derive(Clone)]
struct ByBytes;

impl Weighter<Key, Decoded> for ByBytes {
    fn weight(&self, _: &Key, decoded: &Decoded) -> u64 {
        const BOOKKEEPING: usize = 512;
        let bytes = match decoded {
            Decoded::Results(results) => results.bytes(),
            Decoded::Outcomes(results) => results.size() / 4,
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
        Self::with_options(&mut OptionsBuilder::new(), bytes)
    }

    /// A small cache for one thread that passes through a table in order.
    pub(super) fn for_one_pass() -> Self {
        Self::with_options(OptionsBuilder::new().shards(1), PASSING_BYTES)
    }

    fn with_options(options: &mut OptionsBuilder, bytes: usize) -> Self {
        let options = options
            .estimated_items_capacity((bytes / USUAL_BYTES).clamp(1, 1 << 16))
            .weight_capacity(bytes as u64)
            .hot_allocation(HOT_SHARE)
            .build()
            .expect("both capacities are given");
        Self(Cache::with_options(options, ByBytes, FixedState::default(), Default::default()))
    }

    pub(super) fn get(&self, key: &Key) -> Option<Decoded> {
        self.0.get(key)
    }

    pub(super) fn insert(&self, key: Key, decoded: Decoded) {
        self.0.insert(key, decoded);
    }

    /// Threads that want the same piece at once wait for one of them to decode it.
    pub(super) fn get_or_decode(
        &self,
        key: &Key,
        decode: impl FnOnce() -> Result<Decoded, Error>,
    ) -> Result<Decoded, Error> {
        self.0.get_or_insert_with(key, decode)
    }
}
