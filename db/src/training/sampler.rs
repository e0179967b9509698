//! Drawing samples from a stored table.

use morris_game::Outcome;
use morris_predictor::Sample;

use crate::error::Error;
use crate::format::draft::Draft;
use crate::format::header::Coverage;
use crate::format::tiny::positions::Positions;
use crate::index::BLOCK;

/// The samples that are taken from a block once it is decoded. More would be cheaper, and more alike.
const FROM_A_BLOCK: u64 = 4096;

/// Fractions that spread as evenly as can be: each is the last plus the golden ratio.
#[derive(Default)]
struct GoldenSequence(u64);

impl GoldenSequence {
    fn below(&mut self, bound: u64) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        ((u128::from(self.0) * u128::from(bound)) >> 64) as u64
    }
}

/// Draws from all over a table, in the same way every time.
pub(super) struct Sampler<'a> {
    draft: Draft<'a>,
    /// The rows to draw from.
    rows: Coverage,
    blocks: GoldenSequence,
    places: GoldenSequence,
}

impl<'a> Sampler<'a> {
    /// A file that covers nothing is asked about any position.
    pub(super) fn new(draft: Draft<'a>) -> Self {
        let coverage = draft.header.coverage;
        Self {
            draft,
            rows: if coverage == Coverage::Nothing { Coverage::All } else { coverage },
            blocks: GoldenSequence::default(),
            places: GoldenSequence::default(),
        }
    }

    /// About `count` samples, less the draws if they are of lengths.
    pub(super) fn draw(&mut self, count: u64) -> Result<Vec<Sample>, Error> {
        let tries = if self.rows == Coverage::All { count } else { 2 * count };
        let mut samples = Vec::with_capacity((count + FROM_A_BLOCK) as usize);
        for _ in 0..tries.div_ceil(FROM_A_BLOCK) {
            // Going by a position gives a short last block no more than its share.
            let block = self.blocks.below(self.draft.header.positions) / BLOCK as u64;
            self.draw_from(block, &mut samples)?;
        }
        Ok(samples)
    }

    fn draw_from(&mut self, block: u64, samples: &mut Vec<Sample>) -> Result<(), Error> {
        let index = self.draft.source.index();
        let (positions, first) = (Positions::of(index), index.numbers(block).start);
        let (results, lengths) = self.draft.whole_block(block)?;
        let entries = lengths.map(|lengths| results.entries_by_place(&lengths));
        for _ in 0..FROM_A_BLOCK {
            let place = self.places.below(results.size() as u64) as usize;
            let outcome = results.outcome(place);
            if entries.is_some() && outcome == Outcome::Draw {
                continue;
            }
            let stones = positions.stones(first + place as u64);
            if self.rows.includes(stones.occupied()) {
                samples.push(Sample { stones, outcome, length: entries.as_ref().map_or(0, |entries| entries[place]) });
            }
        }
        Ok(())
    }
}
