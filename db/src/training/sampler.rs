//! Drawing samples from a stored table.

use morris_game::PointSet;
use morris_predictor::{Sample, Stones};
use morris_sets::{Bmi, subsets};

use crate::error::Error;
use crate::format::draft::Draft;
use crate::format::header::Coverage;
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
    /// The columns, by their ranks.
    columns: Vec<u32>,
    blocks: GoldenSequence,
    places: GoldenSequence,
}

impl<'a> Sampler<'a> {
    /// A file that covers nothing is asked about any position.
    pub(super) fn new(draft: Draft<'a>) -> Self {
        let (table, coverage) = (draft.header.table, draft.header.coverage);
        Self {
            draft,
            rows: if coverage == Coverage::Nothing { Coverage::All } else { coverage },
            columns: subsets(table.on_board(), table.waiter).map(PointSet::bits).collect(),
            blocks: GoldenSequence::default(),
            places: GoldenSequence::default(),
        }
    }

    /// About `count` samples.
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
        let (index, bmi) = (self.draft.source.index(), Bmi::detect());
        let first = index.numbers(block).start;
        let (results, lengths) = self.draft.whole_block(block)?;
        let entries: Option<Vec<u16>> =
            lengths.map(|lengths| results.entries(Some(&lengths)).map(|(_, entry)| entry.unwrap_or(0)).collect());
        for _ in 0..FROM_A_BLOCK {
            let place = self.places.below(results.size() as u64) as usize;
            let number = first + place as u64;
            let occupied = index.occupied(number);
            if !self.rows.includes(occupied) {
                continue;
            }
            let column = self.columns[(number % index.columns()) as usize];
            let waiter = PointSet::from_bits(bmi.scatter(column.into(), occupied.bits().into()) as u32);
            let outcome = results.outcome(place);
            let length = entries.as_ref().map_or(0, |entries| entries[place]);
            samples.push(Sample { stones: Stones { mover: occupied - waiter, waiter }, outcome, length });
        }
        Ok(())
    }
}
