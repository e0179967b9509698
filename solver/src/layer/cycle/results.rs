//! Results alone: a position is decided as soon as its moves show its result.
//!
//! The notes are one bit a position, a lane for each run, which says that all its exits lose.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::{cast_slice, cast_slice_mut};
use rayon::prelude::*;

use super::judge::{CellJudge, Decisions, Judge, OpenRun};
use super::member::Member;
use super::rounds::{Ending, search};
use crate::error::Error;
use crate::kernel::cell::Cell;
use crate::kernel::encoding::Encoding;
use crate::kernel::grid::Grid;
use crate::kernel::planes::Planes;
use crate::kernel::sheet::{SharedSheet, Sheet};
use crate::kernel::values::RunResults;
use crate::layer::site::{Phase, Site};
use crate::layer::wanted::Wanted;
use crate::simd::ops::{Half, Lane, Strip};
use crate::simd::prefetch::prefetch;

/// Turns the grids of exits into the layers' results.
pub(in crate::layer) fn settle(
    site: &impl Site<Planes>,
    layers: &[Wanted],
    exits: Vec<Grid<Planes>>,
) -> Result<Vec<Grid<Planes>>, Error> {
    let mut members = Vec::new();
    for (&wanted, mut state) in layers.iter().zip(exits) {
        let width = Planes::strips(wanted.layer.stones).div_ceil(2);
        let mut notes = Sheet::new(state.sets().len(), width, site.pool())?;
        site.timed(Phase::Sweeps, || open(wanted, &mut state, &mut notes, 0));
        members.push(Member { wanted, state, judge: ByResult, notes });
    }
    let ending = search(site, &mut members, u16::MAX)?;
    assert!(ending == Ending::Settled, "no game of morris lasts 65,000 plies");
    Ok(members.into_iter().map(|member| member.state).collect())
}

/// Turns a grid of exits into the first state, in place.
///
/// Each row of `notes` gets the bits that say that all exits lose, and after those it is filled with `padding`.
pub(super) fn open(wanted: Wanted, exits: &mut Grid<Planes>, notes: &mut Sheet, padding: Lane) {
    let masks = wanted.masks();
    exits.rows_mut().zip(notes.rows_mut()).for_each(|(row, notes)| {
        let (exits_lose, rest) = cast_slice_mut::<Strip, Lane>(notes).split_at_mut(masks.len());
        for ((strip, exits_lose), wanted) in row.values.strips.iter_mut().zip(exits_lose).zip(&masks) {
            let exits = RunResults::of(*strip);
            *exits_lose = exits.mover_loses;
            *strip = RunResults { mover_loses: 0, mover_does_not_win: exits.mover_does_not_win & wanted }.strip();
        }
        rest.fill(padding);
    });
}

pub(super) struct ByResult;

impl ByResult {
    #[inline(always)]
    fn word(notes: SharedSheet<'_>, cell: Cell) -> &AtomicU64 {
        notes.word(cell.row, cell.column.index() / 64)
    }
}

impl CellJudge for ByResult {
    fn prefetch(&self, notes: SharedSheet<'_>, cell: Cell) {
        prefetch(Self::word(notes, cell));
    }

    fn exits_lose(&self, notes: SharedSheet<'_>, cell: Cell, _: u16) -> bool {
        Self::word(notes, cell).load(Relaxed) & Planes::bit(cell.column) != 0
    }

    fn record(&self, _: SharedSheet<'_>, _: Cell, _: u16) {}
}

impl Judge for ByResult {
    const IN_ORDER: bool = false;

    #[inline(always)]
    fn decide<H: Half>(&self, notes: &mut [Strip], run: OpenRun, quiet: RunResults, _: u16) -> Decisions {
        let exits_lose = cast_slice::<Strip, Lane>(notes)[run.run];
        Decisions { won: run.open & quiet.mover_wins(), lost: run.open & quiet.mover_loses & exits_lose }
    }
}
