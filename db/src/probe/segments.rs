//! The stored value of a number in a file with a predictor, through the cache of decoded segments.
//!
//! A segment is decoded only as far as its first probe needs, since most are not asked for again. A second probe that
//! reaches further decodes all of it.

use std::ops::Range;
use std::sync::Arc;

use morris_game::Outcome;

use super::cache::{Decoded, Key, Part, Pieces};
use crate::error::Error;
use crate::format::block::Results;
use crate::format::codec::Piece;
use crate::format::file::TableFile;
use crate::format::tiny::Predictor;
use crate::format::tiny::segments::{SEGMENT, SEGMENT_BITS, split};

/// Reads one file. It holds on to the segment that it used last, so neighbouring numbers cost little.
pub(super) struct Segments<'a> {
    cache: &'a Pieces,
    file: &'a TableFile,
    predictor: &'a Predictor,
    held: Option<(u64, Decoded)>,
}

impl<'a> Segments<'a> {
    /// `None` if the file has no predictor.
    pub(super) fn of(cache: &'a Pieces, file: &'a TableFile) -> Result<Option<Self>, Error> {
        Ok(file.predictor()?.map(|predictor| Self { cache, file, predictor, held: None }))
    }

    /// The result of a number, in a file of results.
    pub(super) fn outcome(&mut self, number: u64) -> Result<Outcome, Error> {
        Ok(self.results_up_to(number)?.outcome(number as usize % SEGMENT))
    }

    /// How many of `numbers` have this result, in a file of results.
    pub(super) fn count(&mut self, outcome: Outcome, mut numbers: Range<u64>) -> Result<usize, Error> {
        let mut count = 0;
        while !numbers.is_empty() {
            let end = numbers.end.min((numbers.start + 1).next_multiple_of(SEGMENT as u64));
            let start = numbers.start as usize % SEGMENT;
            count += self.results_up_to(end - 1)?.count(outcome, start..start + (end - numbers.start) as usize);
            numbers.start = end;
        }
        Ok(count)
    }

    /// The entry of a win or a loss, in a file of lengths.
    ///
    /// `outcomes_of` gives the results of some numbers, with draws for those that have no entry.
    pub(super) fn entry(
        &mut self,
        number: u64,
        outcomes_of: impl FnOnce(Range<u64>) -> Result<Vec<Outcome>, Error>,
    ) -> Result<u16, Error> {
        let (file, predictor) = (self.file, self.predictor);
        let decode = |numbers: Range<u64>| {
            let outcomes = outcomes_of(numbers.clone())?;
            let entries = with_stream(file, number, |stream| predictor.entries(numbers.clone(), stream, &outcomes))?;
            let mut entries = entries.into_iter();
            let own_entry = |&outcome: &Outcome| if outcome == Outcome::Draw { 0 } else { entries.next().unwrap_or(0) };
            Ok(Decoded::Entries(Arc::new(outcomes.iter().map(own_entry).collect())))
        };
        let Decoded::Entries(entries) = self.up_to(number, decode)? else { unreachable!("a key names what it holds") };
        Ok(entries[number as usize % SEGMENT])
    }

    fn results_up_to(&mut self, number: u64) -> Result<&Results, Error> {
        let (file, predictor) = (self.file, self.predictor);
        let decode = |numbers: Range<u64>| {
            let outcomes = with_stream(file, number, |stream| predictor.outcomes(numbers.clone(), stream))?;
            Ok(Decoded::Outcomes(Arc::new(Results::from_outcomes(&outcomes))))
        };
        let Decoded::Outcomes(results) = self.up_to(number, decode)? else { unreachable!("a key names what it holds") };
        Ok(results)
    }

    /// The segment of a number, with a value for each position from its first to that one at least.
    fn up_to(
        &mut self,
        number: u64,
        decode: impl FnOnce(Range<u64>) -> Result<Decoded, Error>,
    ) -> Result<&Decoded, Error> {
        let segment = number >> SEGMENT_BITS;
        let first = segment << SEGMENT_BITS;
        let key = Key { file: self.file.serial(), part: Part::Segment(segment) };
        let known = match self.held.take() {
            Some((held, decoded)) if held == segment => Some(decoded),
            _ => self.cache.get(&key),
        };
        let decoded = match known {
            Some(decoded) if first + positions_in(&decoded) as u64 > number => decoded,
            known => {
                let whole = self.file.header().positions.min(first + SEGMENT as u64);
                let decoded = decode(first..if known.is_some() { whole } else { number + 1 })?;
                self.cache.insert(key, decoded.clone());
                decoded
            }
        };
        Ok(&self.held.insert((segment, decoded)).1)
    }
}

fn positions_in(segment: &Decoded) -> usize {
    match segment {
        Decoded::Outcomes(results) => results.size(),
        Decoded::Entries(entries) => entries.len(),
        Decoded::Results(_) | Decoded::States(_) => unreachable!("a key names what it holds"),
    }
}

/// Hands the stream of the segment of a number to `decode`, if its piece passes its checksum.
fn with_stream<T>(
    file: &TableFile,
    number: u64,
    decode: impl Fn(&[u8]) -> Result<T, &'static str>,
) -> Result<T, Error> {
    let piece = number >> file.header().piece_bits;
    let segment = (number - file.header().numbers(piece).start) as usize / SEGMENT;
    file.decode_piece(piece, |piece: Piece<'_>| decode(split(piece)?[segment]))
}
