//! The moves of a whole row, listed by the two points that they join.

use morris_game::PointSet;

use crate::memory::columns::Columns;

/// For two of a row's free points, the places of the stone on the first in all columns that leave the second empty.
///
/// The lists for the two orders of a pair match: each entry of one is the stone of the other's, moved across. Free
/// points are known by their number among the free ones, so the same lists serve every row.
pub(super) struct Routes {
    free_points: usize,
    lists: Vec<Vec<u32>>,
}

impl Routes {
    pub(super) fn new(columns: &Columns, free_points: u8) -> Self {
        let points = PointSet::from_bits((1 << free_points) - 1);
        let free_points = usize::from(free_points);
        let mut lists = vec![Vec::new(); free_points * free_points];
        for column in 0..columns.count() {
            let stones = columns.stones(column, points);
            for (slot, from) in stones.indices().enumerate() {
                for to in (points - stones).indices() {
                    lists[from * free_points + to].push((column * usize::from(stones.len()) + slot) as u32);
                }
            }
        }
        lists.iter_mut().for_each(Vec::shrink_to_fit);
        Self { free_points, lists }
    }

    /// The pairs of places that a move between the two `ends`, which are among the `free` points, leads to and from.
    #[inline(always)]
    pub(super) fn between(&self, ends: [PointSet; 2], free: PointSet) -> impl Iterator<Item = (usize, usize)> {
        let [one, other] = ends.map(|end| usize::from((free & PointSet::from_bits(end.bits() - 1)).len()));
        let [forth, back] = [(one, other), (other, one)].map(|(from, to)| &self.lists[from * self.free_points + to]);
        forth.iter().zip(back).map(|(&one, &other)| (one as usize, other as usize))
    }
}
