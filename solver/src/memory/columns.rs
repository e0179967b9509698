//! The columns of a row in flat tables: the sets with one number of stones, and their ranks.

use morris_game::PointSet;
use morris_sets::{Bmi, rank, subsets};

/// The bits of a set that the first of two look-ups takes.
const LOW_BITS: usize = 10;

/// The ways to put so many stones on some of the points. The points themselves are given with each question.
pub(super) struct Columns {
    bmi: Bmi,
    sets: Vec<u32>,
    /// What the low bits of a set add to its rank.
    low: Box<[u32; 1 << LOW_BITS]>,
    /// The same for the other bits. All sets have the same size, so those tell how many low bits are set.
    high: Vec<u32>,
}

impl Columns {
    /// The sets of so many `stones`, `among` a number of points.
    pub(super) fn new(among: u8, stones: u8, bmi: Bmi) -> Self {
        let rank_of = |bits: u32| rank(PointSet::from_bits(bits)) as u32;
        let least_with = |high: u32| {
            let in_low_bits = u32::from(stones).saturating_sub(high.count_ones()).min(LOW_BITS as u32);
            rank_of(high << LOW_BITS | ((1 << in_low_bits) - 1))
        };
        Self {
            bmi,
            sets: subsets(among, stones).map(PointSet::bits).collect(),
            low: Box::new(std::array::from_fn(|bits| rank_of(bits as u32))),
            high: (0..1 << usize::from(among).saturating_sub(LOW_BITS)).map(least_with).collect(),
        }
    }

    #[inline(always)]
    pub(super) fn count(&self) -> usize {
        self.sets.len()
    }

    /// The column with these `stones`, which are some of `points`.
    #[inline(always)]
    pub(super) fn of(&self, stones: PointSet, points: PointSet) -> usize {
        let bits = self.bmi.gather(stones.bits().into(), points.bits().into()) as usize;
        (self.low[bits % (1 << LOW_BITS)] + self.high[bits >> LOW_BITS]) as usize
    }

    /// The inverse of [`of`](Self::of).
    #[inline(always)]
    pub(super) fn stones(&self, column: usize, points: PointSet) -> PointSet {
        PointSet::from_bits(self.bmi.scatter(self.sets[column].into(), points.bits().into()) as u32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_have_the_ranks_of_their_sets() {
        for (among, stones) in [(0, 0), (6, 3), (10, 10), (15, 9), (16, 12), (21, 3)] {
            let columns = Columns::new(among, stones, Bmi::detect());
            let points = PointSet::from_bits(((1 << among) - 1) << 2);
            for (column, set) in subsets(among, stones).enumerate() {
                let set = PointSet::from_bits(set.bits() << 2);
                assert_eq!((columns.of(set, points), columns.stones(column, points)), (column, set));
            }
        }
    }
}
