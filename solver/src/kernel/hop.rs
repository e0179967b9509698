//! Hops: the ways from one row to another, and what each does to the variables.

use morris_game::PointSet;
use morris_sets::Class;

use super::address::Address;
use super::encoding::Encoding;
use super::geometry::Geometry;
use super::guard::{Guard, Mills, Owner};
use super::lines::MOST_LINES_THROUGH;
use super::points::Points;

/// What happens to the occupied points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motion {
    Place,
    Slide,
    Take,
}

/// For each variable of one row, the variable of another that is the same stone.
pub(crate) type Renaming = [u8; 32];

/// One motion of one stone, in every column of a row.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hop {
    /// The point that is left. There is none in a placement.
    pub(crate) from: PointSet,
    /// The point that is reached. There is none for a stone that is taken.
    pub(crate) to: PointSet,
    /// Where the occupied points then belong.
    pub(crate) class: Class,
}

impl Hop {
    /// Replaces `hops` by those of one motion from the row of `occupied`, in the order of their points.
    #[inline(always)]
    pub(crate) fn list(geometry: &Geometry, occupied: PointSet, motion: Motion, hops: &mut Vec<Self>) {
        const NOWHERE: PointSet = PointSet::EMPTY;
        hops.clear();
        match motion {
            Motion::Place => {
                for to in (geometry.all - occupied).singles() {
                    hops.push(Self::new(geometry, occupied, NOWHERE, to));
                }
            }
            Motion::Slide => {
                for link in geometry.links.slides(occupied, occupied) {
                    hops.push(Self::new(geometry, occupied, link & occupied, link - occupied));
                }
            }
            Motion::Take => {
                for from in occupied.singles() {
                    hops.push(Self::new(geometry, occupied, from, NOWHERE));
                }
            }
        }
    }

    #[inline(always)]
    fn new(geometry: &Geometry, occupied: PointSet, from: PointSet, to: PointSet) -> Self {
        Self { from, to, class: geometry.class((occupied - from) | to) }
    }

    /// The points that change.
    #[inline(always)]
    pub(crate) fn changed(self) -> PointSet {
        self.from | self.to
    }

    /// The point whose mills matter: where the stone arrives, or where it is taken from.
    #[inline(always)]
    pub(crate) fn pivot(self) -> PointSet {
        if self.to.is_empty() { self.from } else { self.to }
    }

    /// The most mills that the pivot can be in: those that it is in if all the stones of the row are one side's.
    #[inline(always)]
    pub(super) fn most_mills(self, geometry: &Geometry, occupied: PointSet) -> usize {
        geometry.lines.mills(self.pivot(), occupied - self.from)
    }

    /// The variables of `occupied` as variables of `reached`, which must be the points of the hop's row.
    ///
    /// A placed stone counts as the variable `placed`. A taken stone gets the first variable that `reached` lacks.
    #[inline(always)]
    pub(crate) fn renaming(self, geometry: &Geometry, occupied: PointSet, reached: PointSet, placed: u8) -> Renaming {
        let before_image = geometry.before_image(self.class);
        let variable_in_reached = |point: usize| (reached & before_image[point]).len();
        let mut renaming = [0; 32];
        for (renamed, point) in renaming.iter_mut().zip(occupied.indices()) {
            *renamed = variable_in_reached(point);
        }
        let stone = if self.from.is_empty() { placed } else { geometry.column(occupied, self.from).0.ilog2() as u8 };
        renaming[usize::from(stone)] =
            if self.to.is_empty() { reached.len() } else { variable_in_reached(self.to.first_index()) };
        renaming
    }

    /// The condition that the hop can be made in a column of `occupied`, and has these `mills` there.
    #[inline(always)]
    pub(super) fn guard<E: Encoding>(self, geometry: &Geometry, occupied: PointSet, mills: Mills) -> Guard {
        let address = |points: PointSet| E::address(geometry.column(occupied, points));
        let mut guard = Guard {
            owner: if self.to.is_empty() { Owner::Other } else { Owner::Own },
            required: address(self.from),
            pairs: [Address::ZERO; MOST_LINES_THROUGH],
            pair_count: 0,
            mills,
        };
        if mills == Mills::Any {
            return guard;
        }
        let staying = occupied - self.from;
        for &pair in geometry.lines.partners(self.pivot()) {
            // Every pair is written, and only a whole one is kept: a branch on this cannot be predicted.
            let whole = staying.contains(pair);
            guard.pairs[guard.pair_count] = address(pair).only_if(whole);
            guard.pair_count += usize::from(whole);
        }
        if guard.pair_count == 1 && mills.fewest() == 1 {
            // The only possible mill is required, and so the kernels can skip the strips that lack it.
            guard.required = guard.required | std::mem::take(&mut guard.pairs[0]);
            guard.pair_count = 0;
            guard.mills = Mills::Any;
        }
        guard
    }
}
