//! Results alone. Every exit counts at once, and nothing is noted of a decision.
//!
//! The notes are one bit a position, a lane for each run, which says that all its exits lose.

use bytemuck::{cast_slice, cast_slice_mut};
use rayon::prelude::*;

use super::judge::{CellJudge, Decisions, Judge, OpenRun, RowNotes};
use super::member::Member;
use super::rounds::{Ending, search};
use super::verdict::{Rounds, Verdict};
use crate::error::Error;
use crate::kernel::cell::Cell;
use crate::kernel::encoding::Encoding;
use crate::kernel::grid::Grid;
use crate::kernel::matrix::Matrix;
use crate::kernel::planes::Planes;
use crate::kernel::relabel::ahead::Span;
use crate::kernel::values::{RunResults, Values, Waiter};
use crate::layer::environment::{Environment, Phase};
use crate::layer::wanted::Wanted;
use crate::simd::ops::{Half, Lane};
use crate::simd::prefetch::prefetch;

/// Turns the grids of exits into the layers' results.
pub(in crate::layer) fn settle(
    env: &impl Environment<Planes>,
    layers: &[Wanted],
    exits: Vec<Grid<Planes>>,
) -> Result<Vec<Grid<Planes>>, Error> {
    let mut members = Vec::new();
    for (&wanted, mut state) in layers.iter().zip(exits) {
        let width = Planes::strips(wanted.layer.stones).div_ceil(2);
        let mut notes = Matrix::new(state.sets().len(), width, env.pool())?;
        let masks = wanted.masks();
        let rows = state.rows_mut().zip(notes.rows_mut());
        env.timed(Phase::Sweeps, || rows.for_each(|(row, notes)| open(row.values, &masks, cast_slice_mut(notes))));
        members.push(Member { wanted, state, judge: ByResult(notes) });
    }
    let ending = search(env, &mut members, u16::MAX)?;
    assert!(ending == Ending::Settled, "no game of morris lasts 65,000 plies");
    Ok(members.into_iter().map(|member| member.state).collect())
}

/// Turns a row of exits into the first state, in place, and writes the bits that say that all exits lose.
pub(super) fn open(exits: &mut Values<Planes, Waiter>, wanted: &[Lane], exits_lose: &mut [Lane]) {
    for ((strip, exits_lose), wanted) in exits.strips.iter_mut().zip(exits_lose).zip(wanted) {
        let exits = RunResults::of(*strip);
        *exits_lose = exits.mover_loses;
        *strip = RunResults { mover_loses: 0, mover_does_not_win: exits.mover_does_not_win & wanted }.strip();
    }
}

/// What these rounds decide of some `open` positions, if every exit counts at once.
#[inline(always)]
pub(super) fn decide(open: Lane, quiet: RunResults, exits_lose: Lane, rounds: Rounds) -> Decisions {
    let open_to = |verdict: Verdict| if rounds.of(verdict).is_some() { open } else { 0 };
    Decisions {
        won: open_to(Verdict::Won) & quiet.mover_wins(),
        lost: open_to(Verdict::Lost) & quiet.mover_loses & exits_lose,
    }
}

struct ByResult(Matrix);

impl ByResult {
    fn lane(&self, cell: Cell) -> &Lane {
        &cast_slice(self.0.row(cell.row))[cell.column.run()]
    }
}

impl CellJudge for ByResult {
    fn prefetch(&self, cell: Cell) {
        prefetch(self.lane(cell));
    }

    fn exits_lose(&self, cell: Cell, _: u16) -> bool {
        self.lane(cell) & cell.column.bit_in_run() != 0
    }
}

impl Judge for ByResult {
    fn rows_mut(&mut self) -> impl IndexedParallelIterator<Item = impl RowNotes> {
        self.0.rows_mut().map(|row| ExitsLose(cast_slice(row)))
    }

    fn record_list(&mut self, _: u16, _: &[Cell]) {}
}

struct ExitsLose<'a>(&'a [Lane]);

impl RowNotes for ExitsLose<'_> {
    fn add_spans(&self, _: Rounds, needed: &mut Vec<Span>) {
        needed.push(Span::all(self.0));
    }

    #[inline(always)]
    fn decide<H: Half>(&self, run: OpenRun, quiet: RunResults, rounds: Rounds) -> Decisions {
        decide(run.open, quiet, self.0[run.run], rounds)
    }

    fn record(&mut self, _: u16, _: &[Lane]) {}
}
