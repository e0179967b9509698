//! Columns, which are numbers with a fixed count of set bits, and their ranks in numeric order.

use std::iter;

use crate::set::members;

/// `C(n, k)`.
pub(crate) fn choose(n: usize, k: usize) -> usize {
    /// Pascal's triangle, as far as the largest board needs it.
    static TRIANGLE: [[usize; 25]; 25] = {
        let mut triangle = [[0; 25]; 25];
        let mut entry = 0;
        while entry < 25 * 25 {
            let (n, k) = (entry / 25, entry % 25);
            triangle[n][k] = match (n, k) {
                (_, 0) => 1,
                (0, _) => 0,
                _ => triangle[n - 1][k - 1] + triangle[n - 1][k],
            };
            entry += 1;
        }
        triangle
    };
    TRIANGLE[n][k]
}

/// The numbers of `bits` bits that have `ones` of them set, in order.
pub(crate) fn combinations(bits: usize, ones: usize) -> impl Iterator<Item = u32> {
    // Carry the lowest run of ones up by one place, and move the rest of that run to the bottom.
    let next = |&number: &u32| {
        let carried = number + (number & number.wrapping_neg());
        Some(carried | (number ^ carried).checked_shr(2 + number.trailing_zeros())?)
    };
    iter::successors(Some((1 << ones) - 1), next).take(choose(bits, ones))
}

/// The place of `column` among its [`combinations`].
pub(crate) fn rank(column: u32) -> usize {
    members(column).zip(1..).map(|(bit, nth)| choose(bit, nth)).sum()
}

/// The column with `ones` bits set that has this [`rank`].
pub(crate) fn unrank(mut rank: usize, ones: usize) -> u32 {
    let mut column = 0;
    for nth in (1..=ones).rev() {
        let bit = (0..).take_while(|&bit| choose(bit + 1, nth) <= rank).count();
        rank -= choose(bit, nth);
        column |= 1 << bit;
    }
    column
}

/// Finds ranks quickly. A rank is a sum over the set bits, so each half of a column has its share.
pub(crate) struct Ranks {
    low: Vec<u32>,
    high: Vec<u32>,
}

impl Ranks {
    /// The bits in each half.
    const HALF: usize = 12;

    /// For the columns that have `ones` bits set.
    pub(crate) fn new(ones: usize) -> Self {
        // The total is fixed, so a high half tells how many bits are set below it.
        let high_share = |high: u32| match ones.checked_sub(high.count_ones() as usize) {
            Some(below) => members(high).zip(below + 1..).map(|(bit, nth)| choose(Self::HALF + bit, nth) as u32).sum(),
            None => 0,
        };
        let halves = 0..1 << Self::HALF;
        Self { low: halves.clone().map(|low| rank(low) as u32).collect(), high: halves.map(high_share).collect() }
    }

    /// Like [`rank`].
    pub(crate) fn of(&self, column: u32) -> usize {
        let column = column as usize;
        (self.low[column % (1 << Self::HALF)] + self.high[column >> Self::HALF]) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_are_ranked_in_numeric_order() {
        for ones in 0..=10 {
            let columns: Vec<u32> = (0..1 << 10).filter(|column: &u32| column.count_ones() as usize == ones).collect();
            assert_eq!(combinations(10, ones).collect::<Vec<_>>(), columns);
            for (place, &column) in columns.iter().enumerate() {
                assert_eq!((rank(column), unrank(place, ones)), (place, column));
            }
        }
    }

    #[test]
    fn quick_ranks_are_the_plain_ones() {
        for ones in [0, 1, 3, 22, 24] {
            let ranks = Ranks::new(ones);
            assert!(combinations(24, ones).enumerate().all(|(place, column)| ranks.of(column) == place));
        }
    }
}
