//! The stones of a run of numbers, in a few instructions each.

use std::ops::Range;

use morris_game::PointSet;
use morris_predictor::Stones;
use morris_sets::Bmi;

use crate::index::Index;

/// Appends the stones of the positions with these numbers.
pub(super) fn list_stones(index: &Index, numbers: Range<u64>, list: &mut Vec<Stones>) {
    let count = (numbers.end - numbers.start) as usize;
    list.reserve(count);
    for (row, part) in index.rows_within(numbers.start, count) {
        let occupied = index.rows().sets()[row];
        let first = index.waiter(numbers.start + part.start as u64);
        let waiters = Subsets::from(first, occupied).take(part.len());
        list.extend(waiters.map(|waiter| Stones { mover: occupied - waiter, waiter }));
    }
}

/// The subsets of a set that have one size, in numeric order, which is that of the columns of a row.
///
/// It does not end by itself: the caller knows how many there are.
struct Subsets {
    next: u32,
    whole: u32,
    /// For each number of points, the set of so many of the whole's lowest.
    lowest: [u32; 32],
    bmi: Bmi,
}

impl Subsets {
    /// Those of `whole`, from `first` on.
    fn from(first: PointSet, whole: PointSet) -> Self {
        let mut lowest = [0; 32];
        for (count, point) in whole.indices().enumerate() {
            lowest[count + 1] = lowest[count] | 1 << point;
        }
        Self { next: first.bits(), whole: whole.bits(), lowest, bmi: Bmi::detect() }
    }
}

impl Iterator for Subsets {
    type Item = PointSet;

    #[inline]
    fn next(&mut self) -> Option<PointSet> {
        let set = self.next;
        // The lowest run of neighbours in the set breaks up. Its top point moves up by one, as the carry of an addition
        // that runs through the points outside the whole. Its other points go back to the bottom.
        let lowest_point = set & set.wrapping_neg();
        let raised = (set | !self.whole).wrapping_add(lowest_point) & self.whole;
        let run = self.bmi.count((set & !raised).into());
        self.next = raised | self.lowest[run.saturating_sub(1) as usize];
        Some(PointSet::from_bits(set))
    }
}

#[cfg(test)]
mod tests {
    use morris_game::Rules;

    use super::*;

    #[test]
    fn runs_have_the_stones_that_the_index_gives_one_by_one() {
        let mut rng = fastrand::Rng::with_seed(9);
        for rules in ["three,stones=5", "five", "nine,stones=4"] {
            let rules: Rules = rules.parse().unwrap();
            for &table in rules.tables() {
                let index = Index::new(rules, table);
                let first = rng.u64(..index.size());
                let numbers = first..index.size().min(first + 300);
                let mut stones = Vec::new();
                list_stones(&index, numbers.clone(), &mut stones);
                let plain = numbers.map(|number| Stones::from(&index.position(number).unwrap()));
                assert!(plain.eq(stones), "{rules} {table}");
            }
        }
    }
}
