//! From rounds to exact distances.
//!
//! The search decides wins in odd rounds and losses in even ones. So a position's round is its distance, or one more.
//! It is one more for a loss in which the mover has no quiet move, and so must make an exit at once. From there the
//! saving spreads backwards. A win is a ply shorter if one of its quickest moves leads to a loss that is. A loss is a
//! ply shorter if all of its slowest moves lead to wins that are.
//!
//! That is the rule of the search itself, with "shorter" for "decided", and so the same tail carries it out.

use morris_game::PointSet;

use super::access::CellAccess;
use super::member::{Member, Positions, count, list_cells};
use super::tail::Tail;
use super::verdict::Verdict;
use crate::kernel::cell::{Cell, Row};
use crate::kernel::geometry::Geometry;
use crate::kernel::points::{Points, Stones};
use crate::kernel::values::RunResults;
use crate::layer::distances::Distances;
use crate::layer::key::Layer;
use crate::layer::wanted::Wanted;
use crate::simd::prefetch::prefetch;

/// Takes a ply off every position whose round is one more than its distance.
pub(super) fn shorten(geometry: &Geometry, members: &mut [Member<Distances>]) {
    let mut forced_out = Positions::default();
    for (cells, member) in forced_out.iter_mut().zip(&*members) {
        *cells = maybe_forced_out(geometry, member);
    }
    let mut recent = shorten_to(geometry, members, 1, &Positions::default(), &forced_out);
    for distance in 2..u16::MAX {
        if count(&recent) == 0 {
            break;
        }
        recent = shorten_to(geometry, members, distance, &recent, &Positions::default());
    }
}

/// Finds and mends the positions that are at `distance`, though they were decided a round later.
fn shorten_to(
    geometry: &Geometry,
    members: &mut [Member<Distances>],
    distance: u16,
    recent: &Positions,
    due: &Positions,
) -> Positions {
    let layers: Vec<Layer> = members.iter().map(|member| member.wanted.layer).collect();
    let accesses = members.iter().map(|member| Shortening { member, distance }).collect();
    let shorter = Tail::new(geometry, &layers, accesses, Verdict::of_round(distance + 1)).round(recent, due);
    for (member, cells) in members.iter_mut().zip(&shorter) {
        member.judge.shorten_to(distance, cells);
    }
    shorter
}

/// The losses of round 2 in which the mover may have no quiet move. The tail finds out which have none indeed.
fn maybe_forced_out(geometry: &Geometry, member: &Member<Distances>) -> Vec<Cell> {
    let access = &Shortening { member, distance: 1 };
    let positions = |row: Row, occupied: PointSet| {
        let cell = move |stones: &Stones| Cell { row, column: geometry.column(occupied, stones.waiter) };
        without_a_sure_slide(geometry, member.wanted, occupied).filter(move |stones| access.is_open(cell(stones)))
    };
    list_cells(geometry, member.state.sets(), positions)
}

/// The wanted positions of a row in which no stone of the mover's has a slide that is quiet in every column.
fn without_a_sure_slide(geometry: &Geometry, wanted: Wanted, occupied: PointSet) -> impl Iterator<Item = Stones> {
    let never_closes = |link: &PointSet| !geometry.lines.closes(*link - occupied, occupied - *link);
    let on_quiet_links: PointSet = geometry.links.slides(occupied, occupied).filter(never_closes).collect();
    let positions =
        (occupied - on_quiet_links).subsets().map(move |mover| Stones { occupied, waiter: occupied - mover });
    positions.filter(move |stones| wanted.has(stones.waiter.len()))
}

/// The cells as they are seen in finding the positions that are at `distance`, though they were decided a round later.
///
/// All shorter distances are exact by then, and no position of a later round has been touched.
#[derive(Clone, Copy)]
struct Shortening<'a> {
    member: &'a Member<Distances>,
    distance: u16,
}

impl Shortening<'_> {
    /// Whether the position was decided in this round, and has not been found to be shorter.
    #[inline(always)]
    fn is_of_round(&self, cell: Cell, round: u16) -> bool {
        let results = RunResults::of(self.member.state.row(cell.row).strips[cell.column.run()]);
        let has_verdict = Verdict::of_round(round).columns_in(results) & cell.column.bit_in_run() != 0;
        has_verdict && self.member.judge.is_at(cell, round)
    }
}

impl CellAccess for Shortening<'_> {
    #[inline(always)]
    fn prefetch(&self, cell: Cell) {
        prefetch(&self.member.state.row(cell.row).strips[cell.column.run()]);
    }

    #[inline(always)]
    fn is_open(&self, cell: Cell) -> bool {
        self.is_of_round(cell, self.distance + 1)
    }

    /// The moves of a loss that was decided in the round after `distance` lead to no later round than that.
    #[inline(always)]
    fn is_escape(&self, cell: Cell) -> bool {
        self.is_of_round(cell, self.distance)
    }

    #[inline(always)]
    fn prefetch_for_loss(&self, _: Cell) {}

    /// Nothing is written until the round is over.
    #[inline(always)]
    fn decide(&self, _: Cell, _: Verdict) -> bool {
        true
    }
}
