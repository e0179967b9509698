//! The row that each set of points belongs to, looked up in a table.

use std::io;

use bytemuck::{cast_slice, cast_slice_mut};
use memmap2::MmapMut;
use morris_game::{Board, PointSet, Rules, Symmetry};
use rayon::prelude::*;

use crate::colex::choose;
use crate::rows::{Row, Rows};

/// The most symmetries that a board has.
pub const MOST_SYMMETRIES: usize = 16;

/// The row that a set of occupied points belongs to, and the symmetry that takes it there.
#[derive(Clone, Copy, Debug, Default)]
pub struct Class(u32);

impl Class {
    fn new(row: Row, symmetric: bool, symmetry: usize) -> Self {
        Self(row.0 << 5 | u32::from(symmetric) << 4 | symmetry as u32)
    }

    /// The row.
    #[inline(always)]
    pub fn row(self) -> Row {
        Row(self.0 >> 5)
    }

    /// Whether a symmetry leaves the row as it is, so that it holds some positions more than once.
    #[inline(always)]
    pub fn is_symmetric(self) -> bool {
        self.0 & 1 << 4 != 0
    }

    /// The symmetry's number among the board's. Number 0 changes nothing.
    #[inline(always)]
    pub fn symmetry(self) -> usize {
        (self.0 & 0b1111) as usize
    }
}

/// The ways to choose points in the first two rings.
const TWO_RINGS: usize = 1 << 16;

/// A place in one list for every set of points: by size, and then in the order of the rows.
///
/// So a layer uses a few megabytes of the list, and the neighbours of successive rows share cache lines.
struct Slots {
    /// For each size of set, and each choice of its first two rings, where those sets begin.
    starts: Vec<u32>,
    /// Each choice of the third ring's place among those with as many points.
    third_ring_ranks: [u8; 256],
    count: usize,
}

impl Slots {
    fn new(board: &Board, most: u8) -> Self {
        let on_board = |bits: u32| board.all().contains(PointSet::from_bits(bits));
        let mut third_rings_by_size = [0_u8; 9];
        let mut third_ring_ranks = [0; 256];
        for ring in (0..256_u32).filter(|ring| on_board(ring << 16)) {
            let so_far = &mut third_rings_by_size[ring.count_ones() as usize];
            third_ring_ranks[ring as usize] = *so_far;
            *so_far += 1;
        }

        let mut starts = vec![0; (usize::from(most) + 1) * TWO_RINGS];
        let mut count = 0;
        for (size, starts) in starts.chunks_mut(TWO_RINGS).enumerate() {
            for key in (0..=u16::MAX).filter(|key| on_board(key.swap_bytes().into())) {
                starts[usize::from(key)] = count;
                let in_third_ring = size.checked_sub(key.count_ones() as usize);
                let third_rings = in_third_ring.and_then(|points| third_rings_by_size.get(points));
                count += third_rings.copied().map_or(0, u32::from);
            }
        }
        Self { starts, third_ring_ranks, count: count as usize }
    }

    #[inline(always)]
    fn of_size(&self, size: u8) -> SlotsOfSize<'_> {
        SlotsOfSize { starts: &self.starts.as_chunks().0[usize::from(size)], third_ring_ranks: &self.third_ring_ranks }
    }
}

/// The [`Slots`] of the sets with one number of points.
#[derive(Clone, Copy)]
struct SlotsOfSize<'a> {
    starts: &'a [u32; TWO_RINGS],
    third_ring_ranks: &'a [u8; 256],
}

impl SlotsOfSize<'_> {
    #[inline(always)]
    fn of(self, set: PointSet) -> usize {
        let [first, second, third, _] = set.bits().to_le_bytes();
        let start = self.starts[usize::from(u16::from_be_bytes([first, second]))];
        start as usize + usize::from(self.third_ring_ranks[usize::from(third)])
    }
}

/// The [`Class`] of each set: 64 MiB for all on 24 points.
pub struct Classes {
    slots: Slots,
    classes: MmapMut,
}

impl Classes {
    /// The bytes that [`new`](Self::new) takes at most.
    pub fn bytes(rules: Rules) -> usize {
        let points = rules.board().points().len();
        size_of::<u32>() * ((1 << points) + (points + 1) * TWO_RINGS)
    }

    /// Knows the class of every set with at most `most` points.
    ///
    /// # Errors
    ///
    /// If the system refuses the memory.
    pub fn new(rules: Rules, most: u8) -> io::Result<Self> {
        let slots = Slots::new(rules.board(), most);
        let mut classes = MmapMut::map_anon(size_of::<u32>() * slots.count)?;
        // Only a wish: small pages give the same classes.
        #[cfg(target_os = "linux")]
        let _ = classes.advise(memmap2::Advice::HugePage);

        let mut rest: &mut [u32] = cast_slice_mut(&mut classes);
        let mut by_size = Vec::new();
        for size in 0..=most {
            let first = slots.count - rest.len();
            let own = rest.split_off_mut(..choose(rules.board().all().len(), size)).expect("every set has a slot");
            by_size.push((size, first, own));
        }
        by_size.into_par_iter().with_max_len(1).for_each(|(size, first, own)| {
            classify(rules, size, |set, class| own[slots.of_size(size).of(set) - first] = class.0);
        });
        Ok(Self { slots, classes })
    }

    /// The class of a set.
    #[inline(always)]
    pub fn of(&self, set: PointSet) -> Class {
        self.of_size(set.len()).of(set)
    }

    /// The quickest way to the classes of many sets that all have so many points.
    #[inline(always)]
    pub fn of_size(&self, size: u8) -> ClassesOfSize<'_> {
        ClassesOfSize { slots: self.slots.of_size(size), classes: cast_slice(&self.classes) }
    }
}

/// The [`Classes`] of the sets with one number of points.
#[derive(Clone, Copy)]
pub struct ClassesOfSize<'a> {
    slots: SlotsOfSize<'a>,
    classes: &'a [u32],
}

impl ClassesOfSize<'_> {
    /// The class of a set of that size.
    #[inline(always)]
    pub fn of(self, set: PointSet) -> Class {
        Class(self.classes[self.slots.of(set)])
    }
}

/// Gives `note` each set of so many points with its class. Where several symmetries would do, the simplest comes last.
fn classify(rules: Rules, size: u8, mut note: impl FnMut(PointSet, Class)) {
    let board = rules.board();
    let inverses: Vec<&Symmetry> = board.inverses().into_iter().map(|number| &board.symmetries()[number]).collect();
    for (row, &set) in Rows::of(rules, size).sets().iter().enumerate() {
        let symmetric = board.symmetries()[1..].iter().any(|symmetry| symmetry.apply(set) == set);
        for (symmetry, inverse) in inverses.iter().enumerate().rev() {
            note(inverse.apply(set), Class::new(Row::at(row), symmetric, symmetry));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::colex::subsets;

    #[test]
    fn a_class_has_the_row_that_a_search_finds() {
        for (rules, most) in [("three", 9), ("six", 16), ("nine", 4)] {
            let rules: Rules = rules.parse().unwrap();
            let (board, classes) = (rules.board(), Classes::new(rules, most).unwrap());
            for set in (0..=most).flat_map(|size| subsets(board.all().len(), size)) {
                let class = classes.of(set);
                let found = (class.row().index(), board.symmetries()[class.symmetry()].apply(set));
                assert_eq!(Rows::of(rules, set.len()).find(set, set), Some(found), "{rules} {set:?}");
            }
        }
    }
}
