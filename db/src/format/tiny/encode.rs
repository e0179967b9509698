//! Coding blocks with a predictor.

use std::ops::Range;

use morris_game::Outcome;
use morris_predictor::{LengthModel, ResultModel};

use super::positions::Positions;
use super::segments::{SEGMENT, join, segments};
use super::{Model, Predictor};
use crate::format::block::{Lengths, Results};
use crate::format::header::Header;
use crate::format::stream::deflate;

impl Predictor {
    /// The [model](crate::storage::NewFile::model) of the file.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let bytes = match &self.model {
            Model::Results(model) => model.to_bytes(),
            Model::Lengths(model) => model.to_bytes(),
        };
        [&(bytes.len() as u32).to_le_bytes()[..], &deflate(&bytes)].concat()
    }

    /// Codes block `number`, as far as it is covered, into the pieces of a file with this header and this model.
    ///
    /// # Panics
    ///
    /// If the results are not those of a whole block, or a predictor of lengths is given no `lengths`.
    pub(crate) fn encode_block(
        &self,
        header: &Header,
        number: u64,
        results: &Results,
        lengths: Option<&Lengths>,
    ) -> Vec<Vec<u8>> {
        let first = self.index.numbers(number).start;
        let places = |segment: &Range<u64>| (segment.start - first) as usize..(segment.end - first) as usize;
        let entries = lengths.map(|lengths| results.entries_by_place(lengths));
        let stream = |segment: Range<u64>| {
            let own = results.slice(places(&segment));
            match &self.model {
                Model::Results(model) => self.encode_results(model, segment, &own),
                Model::Lengths(model) => {
                    let entries = entries.as_ref().expect("a file of lengths is given lengths");
                    self.encode_entries(model, segment.start, &own, &entries[places(&segment)])
                }
            }
        };
        let piece = |piece: u64| join(&segments(header.numbers(piece)).map(stream).collect::<Vec<_>>());
        header.pieces_of(number).map(piece).collect()
    }

    /// The stream of a segment with these `results`. It is empty if all that are covered are the usual one.
    fn encode_results(&self, model: &ResultModel, segment: Range<u64>, results: &Results) -> Vec<u8> {
        let parts = self.covered(segment.clone());
        if parts.iter().all(|part| results.count(model.usual(), part.clone()) == part.len()) {
            return Vec::new();
        }
        let outcomes: Vec<Vec<Outcome>> = parts.iter().map(|part| results.outcomes(part.clone())).collect();
        model.encode(&self.stones(segment.start, &parts), &outcomes.concat())
    }

    /// The stream of the segment that begins at the number `first`, and has these `results` and `entries`.
    fn encode_entries(&self, model: &LengthModel, first: u64, results: &Results, entries: &[u16]) -> Vec<u8> {
        let positions = Positions::of(&self.index);
        let own = |place: usize| (positions.stones(first + place as u64), results.outcome(place), entries[place]);
        let mut lists = (Vec::with_capacity(SEGMENT), Vec::with_capacity(SEGMENT), Vec::with_capacity(SEGMENT));
        lists.extend(results.decided().map(own));
        let (stones, outcomes, entries) = lists;
        model.encode(&stones, &outcomes, &entries)
    }
}
