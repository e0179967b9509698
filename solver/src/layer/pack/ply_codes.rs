//! Plies: between a grid's scores, and a block's results and lengths.
//!
//! A block has `n` for a win in `2n + 1` plies, and for a loss in `2n`. A grid has the waiter's score, which is `n + 1`
//! for the first and `n` below the top for the second.

use std::ops::Range;

use bytemuck::{cast, cast_slice, cast_slice_mut};
use morris_db::Metric;
use morris_db::storage::{BLOCK, Lengths, Results};
use morris_sets::Bmi;

use super::columns::Columns;
use super::packed::{Block, Packed};
use crate::kernel::encoding::Encoding;
use crate::kernel::ply_codes::PlyCode;
use crate::simd::ops::Strip;

impl<S: PlyCode> Packed for S {
    const METRIC: Metric = Metric::Plies;

    #[inline(always)]
    fn pack<'a>(
        rows: impl ExactSizeIterator<Item = &'a [Strip]>,
        columns: &Columns,
        positions: Range<usize>,
        _: Bmi,
    ) -> Vec<Block> {
        let mut scores = Vec::<S>::with_capacity(rows.len() * columns.count());
        for row in rows {
            let row: &[S] = cast_slice(row);
            scores.extend(columns.list.iter().map(|column| row[column.index()]));
        }
        let mut blocks = Vec::new();
        for scores in scores[positions].chunks(BLOCK) {
            blocks.push(to_block(scores));
        }
        blocks
    }

    #[inline(always)]
    fn unpack<'a>(
        rows: impl Iterator<Item = &'a mut [Strip]>,
        columns: &Columns,
        blocks: &[Block],
        skip: usize,
        _: Bmi,
    ) {
        let mut scores = vec![S::cut(S::DRAW); blocks.len() * BLOCK];
        for (scores, (results, lengths)) in scores.chunks_mut(BLOCK).zip(blocks) {
            let Lengths { wins, losses } = lengths.as_ref().expect("these blocks were read with their plies");
            each_set_bit(results.wins(), wins, |at, &half| scores[at] = S::cut(half + 1));
            each_set_bit(results.losses(), losses, |at, &half| scores[at] = S::cut(S::WON.wrapping_sub(half)));
        }
        for (row, scores) in rows.zip(scores[skip..].chunks(columns.count())) {
            let row: &mut [S] = cast_slice_mut(row);
            for (column, &score) in columns.list.iter().zip(scores) {
                row[column.index()] = score;
            }
        }
    }
}

#[inline(always)]
fn to_block<S: PlyCode>(scores: &[S]) -> Block {
    let draw = S::cut(S::DRAW);
    let won = plane(scores, |score| score < draw);
    let lost = plane(scores, |score| score > draw);
    let mut wins = vec![0; count_bits(&won)];
    let mut losses = vec![0; count_bits(&lost)];
    each_set_bit(&won, &mut wins, |at, half| *half = scores[at].into().wrapping_sub(1));
    each_set_bit(&lost, &mut losses, |at, half| *half = S::WON - scores[at].into());
    (Results::new(scores.len(), won, lost), Some(Lengths { wins, losses }))
}

/// A bit for each score that passes a test.
#[inline(always)]
fn plane<S: PlyCode>(scores: &[S], test: impl Fn(S) -> bool) -> Vec<u64> {
    /// A product with this has the low bits of the other factor's eight bytes in its top byte.
    const GATHER_LOW_BITS: u64 = 0x0102_0408_1020_4080;
    let mut words = Vec::with_capacity(scores.len().div_ceil(64));
    for chunk in scores.chunks(64) {
        let mut flags = [0_u8; 64];
        for (flag, &score) in flags.iter_mut().zip(chunk) {
            *flag = u8::from(test(score));
        }
        let eights: [u64; 8] = cast(flags);
        words.push(u64::from_le_bytes(eights.map(|eight| (eight.wrapping_mul(GATHER_LOW_BITS) >> 56) as u8)));
    }
    words
}

#[inline(always)]
fn count_bits(plane: &[u64]) -> usize {
    plane.iter().map(|word| word.count_ones() as usize).sum()
}

/// Visits the place of each set bit of a plane, with the next of `items`.
#[inline(always)]
fn each_set_bit<T>(plane: &[u64], items: impl IntoIterator<Item = T>, mut visit: impl FnMut(usize, T)) {
    let mut items = items.into_iter();
    for (number, mut word) in plane.iter().copied().enumerate() {
        while word != 0 {
            let Some(item) = items.next() else { return };
            visit(64 * number + word.trailing_zeros() as usize, item);
            word &= word - 1;
        }
    }
}
