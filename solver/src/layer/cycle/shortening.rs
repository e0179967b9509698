//! From stamps to exact distances.
//!
//! The search stamps wins with odd rounds and losses with even ones. So a stamp is the distance, or one more. It is
//! one more for a loss in which the mover has no quiet move, and so must make an exit at once. From there the saving
//! spreads backwards. A win is a ply shorter if one of its quickest moves leads to a loss that is. A loss is a ply
//! shorter if all of its slowest moves lead to wins that are.
//!
//! That is the rule of the search itself, with "shorter" for "decided", and so the same tail carries it out.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use morris_game::PointSet;

use super::decided::{Decided, Verdict};
use super::ledger::Ledger;
use super::member::{Member, list_as_lost};
use super::tail::Tail;
use crate::kernel::cell::{Cell, Row};
use crate::kernel::geometry::Geometry;
use crate::kernel::points::{Points, Stones};
use crate::kernel::sheet::SharedSheet;
use crate::layer::distances::Stamps;
use crate::layer::key::Layer;
use crate::layer::wanted::Wanted;
use crate::simd::prefetch::prefetch;

/// Takes a ply off every stamp that is one more than its position's distance.
pub(super) fn shorten(geometry: &Geometry, members: &mut [Member<Stamps>]) {
    let layers: Vec<Layer> = members.iter().map(|member| member.wanted.layer).collect();
    let mut forced_out = Vec::new();
    for (number, member) in members.iter_mut().enumerate() {
        forced_out.extend(maybe_forced_out(geometry, number, member));
    }
    let mut recent = Tail::new(geometry, &layers, ledgers(members, 1)).round(Vec::new(), &forced_out);
    for distance in 2..u16::MAX {
        if recent.is_empty() {
            break;
        }
        recent = Tail::new(geometry, &layers, ledgers(members, distance)).round(recent, &[]);
    }
}

fn ledgers(members: &mut [Member<Stamps>], distance: u16) -> Vec<Shortening<'_>> {
    members.iter_mut().map(|member| Shortening::new(member, distance)).collect()
}

/// The losses stamped 2 in which the mover may have no quiet move. The tail finds out which have none indeed.
fn maybe_forced_out(geometry: &Geometry, number: usize, member: &mut Member<Stamps>) -> Vec<Decided> {
    let (wanted, rows) = (member.wanted, member.state.sets());
    let ledger = &Shortening::new(member, 1);
    let positions = |row: Row, occupied: PointSet| {
        let cell = move |stones: &Stones| Cell { row, column: geometry.column(occupied, stones.waiter) };
        without_a_sure_slide(geometry, wanted, occupied).filter(move |stones| ledger.is_open(cell(stones)))
    };
    list_as_lost(geometry, number, rows, positions)
}

/// The wanted positions of a row in which no stone of the mover's has a slide that is quiet in every column.
fn without_a_sure_slide(geometry: &Geometry, wanted: Wanted, occupied: PointSet) -> impl Iterator<Item = Stones> {
    let never_closes = |link: &PointSet| !geometry.lines.closes(*link - occupied, occupied - *link);
    let on_quiet_links: PointSet = geometry.links.slides(occupied, occupied).filter(never_closes).collect();
    let positions =
        (occupied - on_quiet_links).subsets().map(move |mover| Stones { occupied, waiter: occupied - mover });
    positions.filter(move |stones| wanted.has(stones.waiter.len()))
}

/// A position's stamp, in notes that threads share.
pub(super) struct SharedStamp<'a> {
    pub(super) word: &'a AtomicU64,
    /// The bits below the stamp in its word.
    pub(super) shift: usize,
}

#[inline(always)]
pub(super) fn shared_stamp<'a>(stamps: &Stamps, notes: SharedSheet<'a>, cell: Cell) -> SharedStamp<'a> {
    let place = stamps.place(cell.column);
    SharedStamp { word: notes.word(cell.row, place / 8), shift: 8 * (place % 8) }
}

/// The ledger for finding the positions that are at `distance`, though their stamp is one more.
///
/// All shorter distances are exact by then, and no longer stamp has been touched. So the stamp `distance + 1` still
/// tells a position's result by its parity.
struct Shortening<'a> {
    stamps: &'a Stamps,
    notes: SharedSheet<'a>,
    distance: u16,
}

impl<'a> Shortening<'a> {
    fn new(member: &'a mut Member<Stamps>, distance: u16) -> Self {
        Self { stamps: &member.judge, notes: member.notes.share(), distance }
    }

    #[inline(always)]
    fn stamped(&self, cell: Cell) -> u16 {
        let SharedStamp { word, shift } = shared_stamp(self.stamps, self.notes, cell);
        let stamp = (word.load(Relaxed) >> shift) as u8;
        self.stamps.distance(cell.row, self.stamps.place(cell.column), stamp)
    }
}

impl Ledger for Shortening<'_> {
    #[inline(always)]
    fn prefetch(&self, cell: Cell) {
        prefetch(shared_stamp(self.stamps, self.notes, cell).word);
    }

    #[inline(always)]
    fn is_open(&self, cell: Cell) -> bool {
        self.stamped(cell) == self.distance + 1
    }

    #[inline(always)]
    fn is_escape(&self, cell: Cell) -> bool {
        self.stamped(cell) >= self.distance
    }

    #[inline(always)]
    fn prefetch_for_decision(&self, _: Cell) {}

    /// Two threads may both find the position open. They then write the same, and it is followed up twice.
    #[inline(always)]
    fn decide(&self, cell: Cell, _: Verdict) -> bool {
        if !self.is_open(cell) {
            return false;
        }
        let SharedStamp { word, shift } = shared_stamp(self.stamps, self.notes, cell);
        let stamp = u64::from(self.stamps.stamp(cell, self.distance));
        word.update(Relaxed, Relaxed, |stamps| stamps & !(0xff << shift) | stamp << shift);
        true
    }
}
