//! The codec of the tiny form, as `docs/tiny.md` specifies it.
//!
//! A file that has a model holds the weights of a predictor there, and the pieces of that file are coded with its help,
//! in short [segments]. A file of the tiny form whose values would not pay for a model has the usual codecs.

#[cfg(feature = "write")]
mod encode;
pub(crate) mod positions;
pub(crate) mod segments;

use std::fmt;
use std::ops::Range;

use morris_game::Outcome;
use morris_predictor::{Forecast, LengthModel, MalformedModel, ResultModel, Stones};

use self::positions::Positions;
use self::segments::{SEGMENT, SEGMENT_BITS, segments, split};
use super::block::{Lengths, Results};
use super::codec::{ENTRY_BOUND, Piece};
use super::halving::even_parts;
use super::header::{Coverage, Header};
use super::stream::inflate;
use crate::index::Index;
use crate::metric::Metric;

/// More bytes than any model has. It bounds what a forged file can make a reader allocate.
const LARGEST_MODEL: usize = 1 << 21;

/// The model of one file, which codes its pieces and tells a search which moves to try first.
pub(crate) struct Predictor {
    pub(crate) index: Index,
    /// What the file covers.
    pub(crate) coverage: Coverage,
    pub(crate) model: Model,
}

pub(crate) enum Model {
    Results(ResultModel),
    Lengths(LengthModel),
}

impl Predictor {
    /// Reads the model of a file with this header.
    pub(super) fn read(index: Index, header: &Header, stored: &[u8]) -> Result<Self, String> {
        if header.piece_bits < SEGMENT_BITS {
            return Err("its pieces are shorter than a segment".into());
        }
        let (&size, stream) = stored.split_first_chunk().ok_or("it is too short")?;
        let size = u32::from_le_bytes(size) as usize;
        if size > LARGEST_MODEL {
            return Err("it is too long".into());
        }
        let bytes = inflate(stream, size)?;
        let model = match header.metric {
            Metric::Results => ResultModel::from_bytes(index.rules(), &bytes).map(Model::Results),
            _ => LengthModel::from_bytes(index.rules(), &bytes).map(Model::Lengths),
        };
        let model = model.map_err(|fault: MalformedModel| fault.to_string())?;
        Ok(Self { index, coverage: header.coverage, model })
    }

    /// What a predictor of results expects of a position in its table, whether or not the file covers it.
    pub(crate) fn forecast(&self, stones: Stones) -> Option<Forecast> {
        match &self.model {
            Model::Results(model) => Some(model.forecast(stones)),
            Model::Lengths(_) => None,
        }
    }

    /// Decodes a piece of results that has these numbers.
    pub(super) fn results(&self, piece: Piece<'_>, numbers: Range<u64>) -> Result<Results, &'static str> {
        let mut outcomes = Vec::with_capacity(piece.values);
        for (segment, stream) in segments(numbers).zip(split(piece)?) {
            outcomes.extend(self.outcomes(segment, stream)?);
        }
        Ok(Results::from_outcomes(&outcomes))
    }

    /// Decodes a piece of lengths that has these numbers and `outcomes`, and appends them to `lengths`.
    pub(super) fn lengths(
        &self,
        piece: Piece<'_>,
        numbers: Range<u64>,
        outcomes: &[Outcome],
        lengths: &mut Lengths,
    ) -> Result<(), &'static str> {
        for ((segment, stream), outcomes) in segments(numbers).zip(split(piece)?).zip(outcomes.chunks(SEGMENT)) {
            let decided = outcomes.iter().filter(|&&outcome| outcome != Outcome::Draw);
            for (&outcome, entry) in decided.zip(self.entries(segment, stream, outcomes)?) {
                let entries = if outcome == Outcome::Win { &mut lengths.wins } else { &mut lengths.losses };
                entries.push(entry);
            }
        }
        Ok(())
    }

    /// The results of `numbers`, which are a segment or its beginning. Those that the file does not cover are draws.
    pub(crate) fn outcomes(&self, numbers: Range<u64>, stream: &[u8]) -> Result<Vec<Outcome>, &'static str> {
        let Model::Results(model) = &self.model else { return Err("it holds no results") };
        let parts = self.covered(numbers.clone());
        let mut outcomes = vec![Outcome::Draw; (numbers.end - numbers.start) as usize];
        if stream.is_empty() {
            parts.into_iter().for_each(|part| outcomes[part].fill(model.usual()));
            return Ok(outcomes);
        }
        let mut decoded = &model.decode(&self.stones(numbers.start, &parts), stream)[..];
        for part in parts {
            let (own, later) = decoded.split_at(part.len());
            outcomes[part].copy_from_slice(own);
            decoded = later;
        }
        Ok(outcomes)
    }

    /// The entries of the wins and losses among `numbers`, which are a segment or its beginning and have `outcomes`.
    pub(crate) fn entries(
        &self,
        numbers: Range<u64>,
        stream: &[u8],
        outcomes: &[Outcome],
    ) -> Result<Vec<u16>, &'static str> {
        let Model::Lengths(model) = &self.model else { return Err("it holds no lengths") };
        let positions = Positions::of(&self.index);
        let decided = numbers.zip(outcomes).filter(|&(_, &outcome)| outcome != Outcome::Draw);
        let (stones, outcomes): (Vec<Stones>, Vec<Outcome>) =
            decided.map(|(number, &outcome)| (positions.stones(number), outcome)).unzip();
        let entries = model.decode(&stones, &outcomes, stream);
        if stream.is_empty() && !entries.is_empty() {
            return Err("it does not fit the results");
        }
        if entries.iter().all(|&entry| entry < ENTRY_BOUND) { Ok(entries) } else { Err("a length is out of range") }
    }

    /// The parts of `numbers` that the file covers, counted from the first number.
    fn covered(&self, numbers: Range<u64>) -> Vec<Range<usize>> {
        let count = (numbers.end - numbers.start) as usize;
        match self.coverage {
            Coverage::All => std::iter::once(0..count).collect(),
            Coverage::EvenRows => even_parts(&self.index, numbers.start, count).collect(),
            Coverage::Nothing => Vec::new(),
        }
    }

    /// The stones of the positions in `parts`, which are counted from the number `first`.
    fn stones(&self, first: u64, parts: &[Range<usize>]) -> Vec<Stones> {
        let positions = Positions::of(&self.index);
        let mut stones = Vec::with_capacity(SEGMENT);
        for part in parts {
            positions.list(first + part.start as u64..first + part.end as u64, &mut stones);
        }
        stones
    }
}

impl fmt::Debug for Predictor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Predictor").field("table", &self.index.table()).finish_non_exhaustive()
    }
}
