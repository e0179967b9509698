//! The stones of the positions with some numbers, in a few instructions each.

use std::ops::Range;
use std::sync::OnceLock;

use morris_game::PointSet;
use morris_predictor::Stones;
use morris_sets::{Bmi, subsets};

use crate::index::Index;

/// Finds the stones of the positions in one table.
#[derive(Clone, Copy)]
pub(crate) struct Positions<'a> {
    index: &'a Index,
    /// For each column, which of a row's points are the waiter's.
    columns: &'static [PointSet],
    bmi: Bmi,
}

impl<'a> Positions<'a> {
    pub(crate) fn of(index: &'a Index) -> Self {
        /// By the stones on the board, and those of the waiter.
        static COLUMNS: [[OnceLock<Vec<PointSet>>; 25]; 25] = [const { [const { OnceLock::new() }; _] }; _];
        let (on_board, waiter) = (index.table().on_board(), index.table().waiter);
        let columns = &COLUMNS[usize::from(on_board)][usize::from(waiter)];
        Self { index, columns: columns.get_or_init(|| subsets(on_board, waiter).collect()), bmi: Bmi::detect() }
    }

    /// The stones of the position with this number.
    #[inline]
    pub(crate) fn stones(self, number: u64) -> Stones {
        self.share(self.index.occupied(number), self.columns[(number % self.index.columns()) as usize])
    }

    /// Appends the stones of the positions with these numbers.
    pub(super) fn list(self, numbers: Range<u64>, list: &mut Vec<Stones>) {
        for (row, part) in self.index.rows_within(numbers.start, (numbers.end - numbers.start) as usize) {
            let occupied = self.index.rows().sets()[row];
            let first_column = (numbers.start + part.start as u64) % self.index.columns();
            let columns = &self.columns[first_column as usize..][..part.len()];
            list.extend(columns.iter().map(|&column| self.share(occupied, column)));
        }
    }

    #[inline(always)]
    fn share(self, occupied: PointSet, column: PointSet) -> Stones {
        let waiter = self.bmi.pick(column, occupied);
        Stones { mover: occupied - waiter, waiter }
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
                Positions::of(&index).list(numbers.clone(), &mut stones);
                assert!(numbers.clone().map(|number| Positions::of(&index).stones(number)).eq(stones.iter().copied()));
                let plain = numbers.map(|number| Stones::from(&index.position(number).unwrap()));
                assert!(plain.eq(stones), "{rules} {table}");
            }
        }
    }
}
