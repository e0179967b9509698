//! The links of the board, along which stones slide.

use std::array::from_fn;

use morris_game::{Board, PointSet};

use super::points::Points;

/// Some links, with a bit for each. The higher its bit, the later the ring that a link is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LinkSet(pub(crate) u64);

pub(crate) struct Links {
    /// The two points of each link. The entries after the last link are empty.
    ends: [PointSet; 64],
    /// For each ring and each set of its points, the links that touch them.
    touching: [[u64; 256]; 3],
    /// Likewise, the points that those are linked to.
    beside: [[PointSet; 256]; 3],
}

impl Links {
    pub(crate) fn new(board: &Board) -> Self {
        let mut links = Vec::new();
        for &point in board.points() {
            let later = board.points_in(board.neighbours(point)).filter(|other| other.index() > point.index());
            links.extend(later.map(|other| PointSet::from(point) | other));
        }
        let touching = |points: PointSet| {
            let numbered = links.iter().enumerate();
            numbered.map(|(number, link)| u64::from(link.meets(points)) << number).sum()
        };
        let beside =
            |points: PointSet| board.points_in(points & board.all()).map(|point| board.neighbours(point)).collect();
        let in_ring = |ring: usize, byte: usize| PointSet::from_bits((byte as u32) << (8 * ring));
        Self {
            ends: from_fn(|number| links.get(number).copied().unwrap_or_default()),
            touching: from_fn(|ring| from_fn(|byte| touching(in_ring(ring, byte)))),
            beside: from_fn(|ring| from_fn(|byte| beside(in_ring(ring, byte)))),
        }
    }

    /// The links that join one of `stones` to a point that is not `occupied`.
    #[inline(always)]
    pub(crate) fn open(&self, stones: PointSet, occupied: PointSet) -> LinkSet {
        let empty = PointSet::from_bits(!occupied.bits());
        LinkSet(self.touching(stones) & self.touching(empty))
    }

    /// The points that are linked to one of `points`.
    #[inline(always)]
    pub(crate) fn beside(&self, points: PointSet) -> PointSet {
        let [first, second, third, _] = points.bits().to_le_bytes().map(usize::from);
        self.beside[0][first] | self.beside[1][second] | self.beside[2][third]
    }

    /// The two points of the link with this bit. A bit that stands for no link has none.
    #[inline(always)]
    pub(crate) fn ends(&self, bit: u32) -> PointSet {
        self.ends[bit as usize]
    }

    /// The two points of each [open](Self::open) link, lowest bit first.
    #[inline(always)]
    pub(crate) fn slides(&self, stones: PointSet, occupied: PointSet) -> impl Iterator<Item = PointSet> {
        let LinkSet(mut rest) = self.open(stones, occupied);
        std::iter::from_fn(
            #[inline(always)]
            move || {
                if rest == 0 {
                    return None;
                }
                let link = self.ends(rest.trailing_zeros());
                rest &= rest - 1;
                Some(link)
            },
        )
    }

    #[inline(always)]
    fn touching(&self, points: PointSet) -> u64 {
        let [first, second, third, _] = points.bits().to_le_bytes().map(usize::from);
        self.touching[0][first] | self.touching[1][second] | self.touching[2][third]
    }
}
