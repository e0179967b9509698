//! Sets of points, and the stones of a position.
//!
//! In the solver a single point is a set of one, so that a move is a matter of toggling its points.

use morris_game::PointSet;

/// What the solver does with a [`PointSet`], besides what the rules do.
pub(crate) trait Points: Copy {
    /// The points that are in just one of the two sets.
    fn toggled(self, other: Self) -> Self;
    /// Whether the two sets have a point in common.
    fn meets(self, other: Self) -> bool;
    /// The index of the first point, or 32 if there is none.
    fn first_index(self) -> usize;
    /// Each point as a set of one, lowest first.
    fn singles(self) -> impl Iterator<Item = Self>;
    /// Every subset, the empty one included.
    fn subsets(self) -> impl Iterator<Item = Self>;
}

impl Points for PointSet {
    #[inline(always)]
    fn toggled(self, other: Self) -> Self {
        Self::from_bits(self.bits() ^ other.bits())
    }

    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    fn first_index(self) -> usize {
        self.bits().trailing_zeros() as usize
    }

    #[inline(always)]
    fn singles(self) -> impl Iterator<Item = Self> {
        self.indices().map(|index| Self::from_bits(1 << index))
    }

    #[inline(always)]
    fn subsets(self) -> impl Iterator<Item = Self> {
        let next_smaller = move |subset: &Self| Some(Self::from_bits(subset.bits().checked_sub(1)?) & self);
        std::iter::successors(Some(self), next_smaller)
    }
}

/// The stones on the board. The hands belong to the layer, and so this is all that tells its positions apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stones {
    pub(crate) occupied: PointSet,
    /// The stones of the side that has just moved.
    pub(crate) waiter: PointSet,
}

impl Stones {
    /// The stones of the side to move.
    #[inline(always)]
    pub(crate) fn mover(self) -> PointSet {
        self.occupied.toggled(self.waiter)
    }

    /// The stones after the mover has changed these points: one for a placement, two for a move, or none for a pass.
    #[inline(always)]
    pub(crate) fn after(self, changed: PointSet) -> Self {
        Self { occupied: self.occupied.toggled(changed), waiter: self.mover().toggled(changed) }
    }

    /// The stones before the waiter changed these points. It undoes [`after`](Self::after).
    #[inline(always)]
    pub(crate) fn before(self, changed: PointSet) -> Self {
        Self { occupied: self.occupied.toggled(changed), waiter: self.mover() }
    }
}
