//! Judging positions by the gains of their moves.

use morris_db::storage::states::Standing;
use morris_game::PointSet;

use super::layout::{Layout, slot};
use super::row::{StandingRow, WIDE, WideGain};
use super::verdict::Results;
use crate::kernel::cell::Column;
use crate::kernel::points::Points;
use crate::simd::prefetch::{CACHE_LINE, prefetch_start};

/// Judges the positions of one row.
#[derive(Clone, Copy)]
pub(super) struct Judge<'a> {
    layout: &'a Layout<'a>,
    /// The points on which the mover's stones can stand.
    free: PointSet,
    gains: &'a [Standing],
    wide: &'a [WideGain],
}

impl<'a> Judge<'a> {
    pub(super) fn new(layout: &'a Layout<'a>, waiter: PointSet, row: &'a StandingRow<'_>) -> Self {
        Self { layout, free: layout.geometry.all - waiter, gains: row.places, wide: &row.wide }
    }

    /// The mover's stones in a column.
    #[inline(always)]
    pub(super) fn mover(&self, column: usize) -> PointSet {
        self.layout.columns.stones(column, self.free)
    }

    /// Asks for the whole row to be brought near, if that pays for so many `positions`.
    #[inline(always)]
    pub(super) fn fetch_for(&self, positions: usize) {
        const LINES_TO_A_POSITION: usize = 10;
        if positions * LINES_TO_A_POSITION * CACHE_LINE > self.gains.len() {
            prefetch_start(self.gains, usize::MAX);
        }
    }

    /// Gives each of the mover's `stones` the best of its moves, in a list that begins with losses.
    #[inline(always)]
    pub(super) fn judge(&self, stones: PointSet, by_stone: &mut [Results]) {
        let Self { layout, free, gains, wide } = *self;
        let geometry = layout.geometry;
        geometry.each_move(
            layout.mover_flies,
            stones,
            free - stones,
            #[inline(always)]
            |changed| {
                let after = stones.toggled(changed);
                let place = layout.place(changed & after, after, free);
                by_stone[slot(changed & stones, stones)] |= match gains[place] {
                    WIDE => wide[wide.partition_point(|gain| gain.place < place as u32)].results,
                    gain => Results::of(gain),
                };
            },
        );
    }

    /// The same for all columns, one after the other. It takes a third of the time for each.
    #[inline(always)]
    pub(super) fn judge_all(&self) -> Vec<Results> {
        let Self { layout, free, gains, wide } = *self;
        let geometry = layout.geometry;
        prefetch_start(gains, usize::MAX);
        let mut by_stone = vec![Results::default(); gains.len()];
        for from in free.singles() {
            let later = free - PointSet::from_bits(2 * from.bits() - 1);
            let reach = if layout.mover_flies { later } else { later & geometry.links.beside(from) };
            for to in reach.singles() {
                for (one, other) in layout.routes.between([from, to], free) {
                    let (at_one, at_other) = (gains[one], gains[other]);
                    by_stone[one] |= Results::of(at_other);
                    by_stone[other] |= Results::of(at_one);
                }
            }
        }
        for gain in wide {
            let after = self.mover(gain.place as usize / layout.slots);
            let arrived = geometry.points(after, Column(1 << (gain.place as usize % layout.slots)));
            geometry.each_move(
                layout.mover_flies,
                arrived,
                free - after,
                #[inline(always)]
                |changed| by_stone[layout.place(changed - after, after.toggled(changed), free)] |= gain.results,
            );
        }
        by_stone
    }
}
