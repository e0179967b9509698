//! Tables that keep only their even rows.
//!
//! Every slide leads from an [odd](is_odd) row to an even one. So where both sides only slide, the values of the odd
//! rows follow from those of the even ones, a ply ahead. A halved table stores them as draws, which take next to no
//! room and have no lengths.

use std::ops::Range;

use morris_game::Outcome;
use morris_sets::is_odd;

use super::block::{Block, Lengths, Results};
use crate::index::{BLOCK, Index};

/// The parts of `count` numbers from `first` that lie in even rows, counted from `first`.
pub(crate) fn even_parts(index: &Index, first: u64, count: usize) -> impl Iterator<Item = Range<usize>> {
    let sets = index.rows().sets();
    index.rows_within(first, count).filter(|&(row, _)| !is_odd(sets[row])).map(|(_, part)| part)
}

/// Block `number` of a table, with draws in its odd rows.
pub fn halve(index: &Index, number: u64, results: &Results, lengths: Option<&Lengths>) -> Block {
    let parts: Vec<Range<usize>> = even_parts(index, number * BLOCK as u64, results.size()).collect();
    let mask = mask_of(&parts, results.size());
    let masked = |plane: &[u64]| plane.iter().zip(&mask).map(|(word, mask)| word & mask).collect();
    let halved = Results::new(results.size(), masked(results.wins()), masked(results.losses()));
    let kept = |all: &Lengths| Lengths {
        wins: entries_in(&parts, results, Outcome::Win, &all.wins),
        losses: entries_in(&parts, results, Outcome::Loss, &all.losses),
    };
    (halved, lengths.map(kept))
}

/// A plane of `size` bits, in which those of `parts` are set.
fn mask_of(parts: &[Range<usize>], size: usize) -> Vec<u64> {
    let mut mask = vec![0; size.div_ceil(64)];
    for part in parts {
        let words = part.start / 64..part.end.div_ceil(64);
        for (number, word) in words.clone().zip(&mut mask[words]) {
            let from = |at: usize| u64::MAX.checked_shl(at.saturating_sub(64 * number) as u32).unwrap_or(0);
            *word |= from(part.start) & !from(part.end);
        }
    }
    mask
}

/// Those of the `entries` of one result that belong to positions in `parts`.
fn entries_in(parts: &[Range<usize>], results: &Results, outcome: Outcome, mut entries: &[u16]) -> Vec<u16> {
    let mut kept = Vec::new();
    let mut passed = 0;
    for part in parts {
        let skipped = results.count(outcome, passed..part.start);
        let (inside, after) = entries[skipped..].split_at(results.count(outcome, part.clone()));
        kept.extend_from_slice(inside);
        entries = after;
        passed = part.end;
    }
    kept
}

#[cfg(test)]
mod tests {
    use morris_game::{Rules, Value};

    use super::*;

    #[test]
    fn halving_draws_the_odd_rows_and_keeps_the_rest() {
        let (index, mut rng) = (Index::new(Rules::default(), "4-4".parse().unwrap()), fastrand::Rng::with_seed(7));
        let values: Vec<Value> = (0..5000).map(|_| Value::in_plies(rng.u16(..50))).collect();
        let (results, lengths) = Results::from_values(&values);
        let (results, lengths) = halve(&index, 3, &results, Some(&lengths));
        let odd = |number: u64| is_odd(index.rows().sets()[(number / index.columns()) as usize]);
        let plain = (3 * BLOCK as u64..)
            .zip(values)
            .map(|(number, value)| if odd(number) { Outcome::Draw.into() } else { value });
        assert!(results.values(lengths.as_ref()).eq(plain));
    }
}
