//! Coding blocks with a predictor.

use std::ops::Range;

use morris_game::Outcome;

use super::segments::{join, segments};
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
    /// If the results are not those of a whole block, or a predictor of lengths is not given the `lengths` that go with
    /// them.
    pub(crate) fn encode_block(
        &self,
        header: &Header,
        number: u64,
        results: &Results,
        lengths: Option<&Lengths>,
    ) -> Vec<Vec<u8>> {
        let first = self.index.numbers(number).start;
        let mut unwritten_entries = results.entries(lengths);
        let mut stream = |segment: Range<u64>| {
            let outcomes = results.outcomes((segment.start - first) as usize..(segment.end - first) as usize);
            match &self.model {
                Model::Results(model) => {
                    let (parts, stones) = self.covered(segment);
                    let covered: Vec<&[Outcome]> = parts.into_iter().map(|part| &outcomes[part]).collect();
                    model.encode(&stones, &covered.concat())
                }
                Model::Lengths(model) => {
                    let own = unwritten_entries.by_ref().take(outcomes.len());
                    let decided = own.filter(|&(outcome, _)| outcome != Outcome::Draw);
                    let entries: Option<Vec<u16>> = decided.map(|(_, entry)| entry).collect();
                    model.encode(&self.stones(segment), &outcomes, &entries.expect("the lengths fit the results"))
                }
            }
        };
        let piece = |piece: u64| join(&segments(header.numbers(piece)).map(&mut stream).collect::<Vec<_>>());
        header.pieces_of(number).map(piece).collect()
    }
}
