//! From the worths of the two searches to the scores that are stored.

use std::iter::zip;

use morris_db::Metric;
use morris_db::storage::states::{Packing, Score, StateRow};
use morris_game::PointSet;

use super::matrix::{Worths, unpack};
use super::row::WorthRow;
use super::scale::Scale;
use super::steps::{Kind, Steps};
use crate::simd::dispatch::with_bit_instructions;
use crate::simd::isa::Isa;

/// The row of a `waiter` in each of some `metrics`, from its `worths` to the attacker and to the defender.
///
/// Worths with lengths can give their own metric, and the results.
pub(super) fn of_row<S: Scale>(
    isa: Isa,
    steps: &Steps,
    waiter: PointSet,
    worths: [&WorthRow<S>; 2],
    metrics: &[Metric],
) -> Vec<StateRow> {
    let mut rows: Vec<StateRow> =
        metrics.iter().map(|&metric| StateRow::new(Packing::of(steps.index, metric))).collect();
    with_bit_instructions!(isa, fill(steps, waiter, worths, &mut rows));
    rows
}

#[inline(always)]
fn fill<S: Scale>(steps: &Steps, waiter: PointSet, worths: [&WorthRow<S>; 2], rows: &mut [StateRow]) {
    let (free, lanes) = (steps.index.rules().board().all() - waiter, steps.index.waiter().count(waiter));
    let [attackers, defenders] = &mut [Vec::new(), Vec::new()];
    let (mut scores, mut results) = (Vec::new(), Vec::new());
    for column in 0..steps.index.columns() {
        scores.clear();
        match [worths[0].get(column), worths[1].get(column)] {
            [Worths::Plain(to_attacker), Worths::Plain(to_defender)] => scores.push(S::score(to_attacker, to_defender)),
            [to_attacker, to_defender] => {
                let size = [steps.movers.memories(steps.columns(Kind::QUIET).stones(column, free)), lanes];
                let pairs = zip(unpack::<S>(to_attacker, size, attackers), unpack::<S>(to_defender, size, defenders));
                scores.extend(pairs.map(|(&to_attacker, &to_defender)| S::score(to_attacker, to_defender)));
            }
        }
        for row in rows.iter_mut() {
            if S::BITS == 1 || row.packing() == Packing::Lengths {
                row.push(&scores);
            } else {
                results.clear();
                results.extend(scores.iter().map(|score| Score::from(score.outcome())));
                row.push(&results);
            }
        }
    }
}
