//! Rows: the sets of occupied points, one for each class under the board's symmetries.

use std::sync::OnceLock;

use morris_game::{Board, PointSet, Rules};

/// The key that orders sets of points: ring by ring, the first ring most significant.
#[inline]
pub fn order_key(set: PointSet) -> u32 {
    set.bits().swap_bytes()
}

/// Whether a set of points on the board of 24 is *odd*.
///
/// That board is chequered: every link joins one of these points to one of the others, and every symmetry keeps the
/// colours. So a slide leads from an even row to an odd one or back. A pass stays in its row.
#[inline]
pub fn is_odd(occupied: PointSet) -> bool {
    /// The middle ring's corners, and the other rings' sides.
    const CHEQUER: u32 = 0xaa_aa_55;
    (occupied.bits() & CHEQUER).count_ones() % 2 == 1
}

/// A row's number among those with as many stones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Row(pub u32);

impl Row {
    /// The row at this place in a list of rows.
    #[inline(always)]
    pub fn at(index: usize) -> Self {
        Self(index as u32)
    }

    /// Its place in a list of rows.
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The rows with one number of stones: each the least of its images, in the order of their [keys](order_key).
#[derive(Debug)]
pub struct Rows {
    board: &'static Board,
    sets: Vec<PointSet>,
    /// The [weight](Self::weight) of each row. Probes need none, so they are found on first use.
    weights: OnceLock<Vec<u8>>,
}

impl Rows {
    /// The rows with `stones` points on the board of `rules`. They are listed on first use, in a few milliseconds.
    pub fn of(rules: Rules, stones: u8) -> &'static Self {
        static ROWS: [[OnceLock<Rows>; 26]; 3] = [const { [const { OnceLock::new() }; 26] }; 3];
        // Diagonals change neither points nor symmetries, and no board has 25 points.
        ROWS[rules.shape() as usize][usize::from(stones.min(25))].get_or_init(|| Self::list(rules.board(), stones))
    }

    fn list(board: &'static Board, stones: u8) -> Self {
        let ring = |number: u32| {
            let mut by_size: [Vec<PointSet>; 9] = Default::default();
            let all = (0..256).map(|byte| PointSet::from_bits(byte << (8 * number)));
            all.filter(|&set| board.all().contains(set)).for_each(|set| by_size[usize::from(set.len())].push(set));
            by_size
        };
        let in_order = |number: u32| {
            let mut sets = ring(number).concat();
            sets.sort_unstable();
            sets
        };
        let (seconds, thirds) = (in_order(1), ring(2));
        let mut sets = Vec::new();
        for first in in_order(0) {
            // A symmetry that keeps the first ring in place is decided by that ring alone, unless it fixes it.
            let keeps_ring = |g: &&morris_game::Symmetry| g.apply(PointSet::from_bits(255)).bits() == 255;
            if board.symmetries().iter().filter(keeps_ring).any(|g| g.apply(first) < first) {
                continue;
            }
            let open: Vec<_> =
                board.symmetries()[1..].iter().filter(|g| !keeps_ring(g) || g.apply(first) == first).collect();
            for &second in &seconds {
                let rest = stones.checked_sub((first | second).len()).and_then(|rest| thirds.get(usize::from(rest)));
                let candidates = rest.into_iter().flatten().map(|&third| first | second | third);
                sets.extend(candidates.filter(|&set| open.iter().all(|g| order_key(g.apply(set)) >= order_key(set))));
            }
        }
        Self { board, sets, weights: OnceLock::new() }
    }

    /// Every row's points.
    #[inline]
    pub fn sets(&self) -> &[PointSet] {
        &self.sets
    }

    /// The row of `occupied`, and the image in it of `part`. Of several images, the least.
    pub fn find(&self, occupied: PointSet, part: PointSet) -> Option<(usize, PointSet)> {
        let images = self.board.symmetries().iter().map(|g| (order_key(g.apply(occupied)), g.apply(part)));
        let (key, image) = images.min()?;
        self.sets.binary_search_by_key(&key, |&set| order_key(set)).ok().map(|row| (row, image))
    }

    /// The number of sets in a row's class: what each of its positions counts for.
    pub fn weight(&self, row: usize) -> u64 {
        let symmetries = self.board.symmetries();
        let weight =
            |&set: &PointSet| (symmetries.len() / symmetries.iter().filter(|g| g.apply(set) == set).count()) as u8;
        self.weights.get_or_init(|| self.sets.iter().map(weight).collect())[row].into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slide_changes_the_parity_and_a_symmetry_does_not() {
        let board = "twelve".parse::<Rules>().unwrap().board();
        for &point in board.points() {
            assert!(board.points_in(board.neighbours(point)).all(|other| is_odd(other.into()) != is_odd(point.into())));
            assert!(board.symmetries().iter().all(|g| is_odd(g.apply(point.into())) == is_odd(point.into())));
        }
    }

    #[test]
    fn rows_are_the_least_images_in_order() {
        for (rules, counts) in
            [("nine", vec![0, 1, 4, 21, 24]), ("six", (0..=16).collect()), ("three", (0..=10).collect())]
        {
            let rules: Rules = rules.parse().unwrap();
            let board = rules.board();
            for stones in counts {
                let least =
                    |set: &PointSet| board.symmetries().iter().all(|g| order_key(g.apply(*set)) >= order_key(*set));
                let sets = (0..=board.all().bits()).map(PointSet::from_bits).filter(|set| set.len() == stones);
                let mut plain: Vec<PointSet> = sets.filter(least).collect();
                plain.sort_by_key(|&set| order_key(set));
                assert_eq!(Rows::of(rules, stones).sets(), plain, "{rules} {stones}");
            }
        }
        assert_eq!([12, 16].map(|stones| Rows::of(Rules::default(), stones).sets().len()), [170_854, 46_879]);
    }
}
