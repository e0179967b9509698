//! The best turn in each column of a row, among those that begin with a placement or with a slide.

use morris_game::{FromMills, PointSet};

use super::wanted::Wanted;
use crate::kernel::encoding::Encoding;
use crate::kernel::geometry::Geometry;
use crate::kernel::grid::ReadableRows;
use crate::kernel::guard::Mills;
use crate::kernel::hop::Motion;
use crate::kernel::hop_list::HopList;
use crate::kernel::points::{Points, Stones};
use crate::kernel::values::{Mover, Values};

/// Where the turns that begin with one motion lead. Those that have no grid here are left out.
#[derive(Clone, Copy)]
pub(super) struct Turns<'a, E> {
    pub(super) motion: Motion,
    pub(super) wanted: Wanted,
    /// For the turns that take nothing.
    pub(super) quiet: Option<ReadableRows<'a, E>>,
    /// The best capture.
    pub(super) one_capture: Option<ReadableRows<'a, E>>,
    /// The best two, if a double mill takes two.
    pub(super) two_captures: Option<ReadableRows<'a, E>>,
}

impl<E: Encoding> Turns<'_, E> {
    /// Raises `best`, in the wanted columns at least, to the value of each of these turns.
    pub(super) fn offer(
        &self,
        geometry: &Geometry,
        hop_list: &mut HopList,
        occupied: PointSet,
        best: &mut Values<E, Mover>,
    ) {
        hop_list.list(geometry, occupied, self.motion);
        if let Some(one_capture) = self.one_capture {
            let mills = if self.two_captures.is_some() { Mills::One } else { Mills::Some };
            hop_list.offer(geometry, one_capture, mills, best);
        }
        if let Some(two_captures) = self.two_captures {
            hop_list.offer(geometry, two_captures, Mills::Several, best);
        }
        if let Some(quiet) = self.quiet {
            hop_list.offer(geometry, quiet, Mills::None, best);
            self.offer_idle_mills(geometry, hop_list, occupied, quiet, best);
        }
    }

    /// A mill that takes nothing, because the waiter's stones are immune, is a quiet turn too.
    fn offer_idle_mills(
        &self,
        geometry: &Geometry,
        hop_list: &HopList,
        occupied: PointSet,
        quiet: ReadableRows<'_, E>,
        best: &mut Values<E, Mover>,
    ) {
        let walls_are_immune = geometry.rules.from_mills() == FromMills::Never;
        if !walls_are_immune && !self.wanted.has(0) {
            return;
        }
        let most_immune = if walls_are_immune { self.wanted.most_waiting() } else { 0 };
        for waiter in geometry.lines.walls(occupied, most_immune) {
            if !self.wanted.has(waiter.len()) {
                continue;
            }
            let stones = Stones { occupied, waiter };
            let column = geometry.column(occupied, stones.mover());
            for hop in hop_list.hops.iter().filter(|hop| !hop.from.meets(waiter)) {
                if geometry.lines.closes(hop.to, stones.mover() - hop.from) {
                    best.raise(column, quiet.get(geometry.cell(stones.after(hop.changed()))));
                }
            }
        }
    }
}
