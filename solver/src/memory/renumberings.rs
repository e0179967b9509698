//! For every set of one side's stones: how its memories are numbered in the row that it belongs to.

use indexmap::IndexSet;
use morris_db::storage::states::Memories;
use morris_game::{MoveMemory, PointSet, Rules, Symmetry};
use morris_sets::rank;

use super::sets::for_each_set;
use crate::kernel::geometry::Geometry;

/// Where one set of stones belongs.
#[derive(Clone, Copy)]
struct Entry {
    row: u32,
    symmetries: u16,
    renumbering: u32,
}

/// A set of stones on its way to its row.
#[derive(Clone, Copy)]
pub(super) struct Renumbered<'a> {
    /// The row whose waiter has an image of these stones.
    pub(super) row: usize,
    /// A bit for each symmetry that gives this image.
    symmetries: u16,
    /// For each memory of the side, the number of its image under [the first](Self::symmetry) of those.
    pub(super) renumbering: &'a [u32],
}

impl Renumbered<'_> {
    /// The number of the first symmetry that takes the stones to their row.
    #[inline]
    pub(super) fn symmetry(self) -> usize {
        self.symmetries.trailing_zeros() as usize
    }

    /// The numbers of all that do.
    #[inline]
    pub(super) fn all_symmetries(self) -> impl Iterator<Item = usize> {
        PointSet::from_bits(self.symmetries.into()).indices()
    }
}

/// The renumberings of all sets with one number of stones.
pub(super) struct Renumberings {
    /// By the rank of the set.
    entries: Vec<Entry>,
    /// Sets are many, but they renumber their memories in few ways.
    renumberings: IndexSet<Box<[u32]>>,
}

impl Renumberings {
    /// For a side with so many `stones` on the board, and this hand.
    pub(super) fn new(geometry: &Geometry, stones: u8, hand: u8) -> Self {
        let Geometry { rules, symmetries, .. } = *geometry;
        let classify = |set: PointSet| {
            let class = geometry.class(set);
            let image = geometry.image(class, set);
            let ways = (0..).zip(symmetries).filter(|(_, symmetry)| symmetry.apply(set) == image);
            let ways: u16 = ways.map(|(number, _)| 1_u16 << number).sum();
            (class.row().0, ways, renumbering(rules, set, set, hand, &symmetries[ways.trailing_zeros() as usize]))
        };
        let mut all = Self { entries: Vec::new(), renumberings: IndexSet::new() };
        for_each_set(rules, stones, classify, |(row, symmetries, renumbering)| {
            let renumbering = all.renumberings.insert_full(renumbering).0 as u32;
            all.entries.push(Entry { row, symmetries, renumbering });
        });
        all
    }

    #[inline]
    pub(super) fn of(&self, set: PointSet) -> Renumbered<'_> {
        let Entry { row, symmetries, renumbering } = self.entries[rank(set)];
        Renumbered { row: row as usize, symmetries, renumbering: &self.renumberings[renumbering as usize] }
    }
}

/// For each memory of a side with `stones`, its number once only those `left` remain and the board is turned.
pub(super) fn renumbering(rules: Rules, stones: PointSet, left: PointSet, hand: u8, turn: &Symmetry) -> Box<[u32]> {
    let afterwards = Memories::new(rules, turn.apply(left), hand);
    let renumber = |memory: MoveMemory| {
        let taken = rules.board().points_in(stones - left);
        let memory = taken.fold(memory, |memory, point| memory.after_capture(rules, point));
        afterwards.number(memory.image(rules, turn)) as u32
    };
    Memories::new(rules, stones, hand).list().into_iter().map(renumber).collect()
}
