//! Scoring many positions that have the same occupied points, as those in a row of a table do.
//!
//! They differ only in whose stones stand on some *varying* points, and a window has few of those. So the weights of
//! all that each window can hold are copied into one small table. A position then takes one look-up for each window,
//! and those stay in the fastest cache.

use std::cell::RefCell;

use fearless_simd::i8x32;
use fearless_simd::prelude::*;
use morris_game::PointSet;

use crate::features::{Narrow, Output, WIDTH, read_out};
use crate::lanes::{Lanes, RingSums, Worths};
use crate::sample::Stones;
use crate::windows::{MOST_WINDOWS, Windows};

/// The entries of the table. Two bytes can tell where each begins.
const ENTRIES: usize = (1 << u16::BITS) / WIDTH;
/// To set up a table takes as long as to fill so many entries.
const SETUP: usize = 200;
/// The positions that go through each step together.
const BATCH: usize = 32;
/// The positions whose sums are in registers at once.
const GROUP: usize = 4;

/// Positions with the same occupied points.
#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    positions: &'a [Stones],
    /// The points on which some of them have a stone of the mover, and others one of the waiter.
    varying: PointSet,
}

impl<'a> Row<'a> {
    /// Takes the longest row off the front of `positions`.
    #[inline(always)]
    pub(crate) fn split_off(positions: &mut &'a [Stones]) -> Option<Self> {
        let first = *positions.first()?;
        let belongs = |stones: &Stones| stones.occupied() == first.occupied();
        // A batch is tested without a branch, and so on vectors.
        let all_belong = |batch: &&[Stones; BATCH]| batch.iter().fold(true, |all, stones| all & belongs(stones));
        let in_batches = BATCH * positions.as_chunks().0.iter().take_while(all_belong).count();
        let length = in_batches + positions[in_batches..].iter().take_while(|stones| belongs(stones)).count();
        let positions = positions.split_off(..length)?;
        let varying = positions.iter().fold(0, |varying, stones| varying | stones.waiter.bits() ^ first.waiter.bits());
        Some(Self { positions, varying: PointSet::from_bits(varying) })
    }

    pub(crate) fn positions(&self) -> &'a [Stones] {
        self.positions
    }

    /// Whether a table can hold it, and saves more than it costs.
    #[inline(always)]
    pub(crate) fn is_worth_a_table(&self, windows: &Windows) -> bool {
        let look_ups = self.positions.len() * windows.points().len();
        let entries: usize = windows.points().iter().map(|&points| 1 << (points & self.varying).len()).sum();
        entries <= ENTRIES && 2 * (SETUP + entries) < look_ups
    }
}

/// The weights of one row.
#[derive(bytemuck::Zeroable)]
pub(crate) struct RowTable {
    /// With the one to spare, a vector can be read from any offset.
    weights: [Narrow; ENTRIES + 1],
    /// Where each window's entries begin, in bytes.
    starts: Lanes,
    /// How many bytes further its entry lies, by the varying points that are the waiter's.
    steps: RingSums,
}

impl RowTable {
    /// Lends out this thread's table. To make a new one would take as long as to score a short row.
    pub(crate) fn lend<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        thread_local!(static TABLE: RefCell<Box<RowTable>> = RefCell::new(bytemuck::zeroed_box()));
        TABLE.with_borrow_mut(|table| work(table))
    }

    /// Makes it the table of a row that [is worth one](Row::is_worth_a_table).
    #[inline(always)]
    pub(crate) fn fill<S: Simd>(&mut self, simd: S, row: Row<'_>, windows: &Windows, weights: &[Narrow]) {
        let first = row.positions[0];
        let all_the_movers = Stones { mover: first.mover | row.varying, waiter: first.waiter - row.varying };
        let least_contents = windows.contents(simd, all_the_movers);
        let mut steps = Worths::default();
        let mut contents = [0; 1 << Windows::MOST_POINTS];
        let mut filled = 0;
        self.starts = Lanes::default();
        for (window, &points) in windows.points().iter().enumerate() {
            // Each varying point doubles the window's contents: it is the mover's in the first half of them.
            contents[0] = least_contents.0[window];
            let mut count = 1;
            for point in (points & row.varying).indices() {
                let worth = windows.worth(point, window);
                let (lower, upper) = contents.split_at_mut(count);
                for (upper, lower) in upper.iter_mut().zip(lower) {
                    *upper = *lower + worth;
                }
                steps[point].0[window] = (count * WIDTH) as u16;
                count *= 2;
            }
            let patterns = windows.patterns(window);
            for (entry, &content) in self.weights[filled..].iter_mut().zip(&contents[..count]) {
                *entry = weights[usize::from(patterns[usize::from(content)])];
            }
            self.starts.0[window] = (filled * WIDTH) as u16;
            filled += count;
        }
        self.steps.fill(simd, &steps, row.varying);
    }

    /// Appends the scores of the row that it was filled for.
    #[inline(always)]
    pub(crate) fn score<S: Simd>(
        &self,
        simd: S,
        row: Row<'_>,
        windows: &Windows,
        outputs: &[Output; 2],
        scores: &mut Vec<[i32; 2]>,
    ) {
        let mut offsets = [Lanes::default(); BATCH];
        let mut batch_scores = [[0; 2]; BATCH];
        for batch in row.positions.chunks(BATCH) {
            for (offsets, stones) in offsets.iter_mut().zip(batch) {
                *offsets = self.steps.add(simd, self.starts, stones.waiter & row.varying);
            }
            let groups = offsets.as_chunks().0.iter().zip(batch_scores.as_chunks_mut::<GROUP>().0);
            for (offsets, scores) in groups.take(batch.len().div_ceil(GROUP)) {
                for (scores, sums) in scores.iter_mut().zip(self.sums(simd, offsets, windows.points().len())) {
                    *scores = read_out(simd, outputs, sums);
                }
            }
            scores.extend_from_slice(&batch_scores[..batch.len()]);
        }
    }

    /// The sums of the weights at the offsets of some positions.
    #[inline(always)]
    fn sums<S: Simd>(&self, simd: S, group: &[Lanes; GROUP], windows: usize) -> [i8x32<S>; GROUP] {
        let bytes: &[i8] = bytemuck::cast_slice(&self.weights);
        let mut sums = [i8x32::splat(simd, 0); GROUP];
        for window in 0..windows.min(MOST_WINDOWS) {
            for (sum, offsets) in sums.iter_mut().zip(group) {
                *sum = sum.saturating_add(i8x32::from_slice(simd, &bytes[usize::from(offsets.0[window])..][..WIDTH]));
            }
        }
        sums
    }
}
