//! Distances: the plies to the next capture, placement or end, when the winner hurries and the loser delays.
//!
//! Every exit counts as one ply, with the result of where it leads. A position's distance is then the round that
//! decides it, which is odd for a win and even for a loss.
//!
//! But a loser that has nothing except exits is lost in one ply, not two, and so are those whose best play leads there
//! a ply nearer than their rounds say. They are few, and are [put right](super::shortening) afterwards.

use bytemuck::{cast_slice, cast_slice_mut};
use rayon::prelude::*;

use super::judge::{CellJudge, Decisions, Judge, OpenRun, RowNotes};
use super::member::Member;
use super::results::{decide, open};
use super::rounds::{Ending, search};
use super::shortening::shorten;
use super::verdict::{Rounds, Verdict};
use crate::error::Error;
use crate::kernel::cell::{Cell, Column};
use crate::kernel::grid::Grid;
use crate::kernel::planes::Planes;
use crate::kernel::relabel::ahead::Span;
use crate::kernel::values::RunResults;
use crate::layer::distances::{Distances, Stamp, StampedRow};
use crate::layer::environment::{Environment, Phase};
use crate::layer::wanted::Wanted;
use crate::simd::ops::{Half, Lane};
use crate::simd::prefetch::prefetch;

/// Turns the grids of exits into the layers' results and distances.
pub(in crate::layer) fn settle(
    env: &impl Environment<Planes>,
    layers: &[Wanted],
    exits: Vec<Grid<Planes>>,
) -> Result<Vec<(Grid<Planes>, Distances)>, Error> {
    let rules = env.geometry().rules;
    let mut members = Vec::new();
    for (&wanted, mut state) in layers.iter().zip(exits) {
        let mut distances = Distances::new(rules, wanted.layer, env.pool())?;
        env.timed(Phase::Sweeps, || stamp_the_exits(wanted, &mut state, &mut distances));
        members.push(Member { wanted, state, judge: distances });
    }

    // The round after the limit is needed too, since some of what it decides turns out a ply shorter.
    let too_far = rules.no_capture_limit().map_or(u16::MAX, |limit| limit.saturating_add(1));
    let ending = search(env, &mut members, too_far)?;
    env.timed(Phase::Tail, || shorten(env.geometry(), &mut members));
    if ending == Ending::Cut {
        env.timed(Phase::Sweeps, || members.iter_mut().for_each(|member| draw_at(member, too_far)));
    }
    Ok(members.into_iter().map(|member| (member.state, member.judge)).collect())
}

/// Turns a grid of exits into the first state. The wins by an exit are at distance 1, and all else counts as listed
/// until a sweep stamps it.
fn stamp_the_exits(wanted: Wanted, state: &mut Grid<Planes>, distances: &mut Distances) {
    let masks = wanted.masks();
    state.rows_mut().zip(distances.stamped_rows()).for_each(|(row, notes)| {
        open(row.values, &masks, notes.exits_lose);
        for plane in notes.stamps {
            plane.iter_mut().zip(row.values.runs()).for_each(|(lane, state)| *lane = state.mover_does_not_win);
        }
    });
}

/// Makes draws of the positions that are at this distance.
fn draw_at(member: &mut Member<Distances>, distance: u16) {
    let Member { wanted, state, judge: distances } = member;
    for cell in distances.take_list(distance) {
        Planes::make_draw(&mut state.row_mut(cell.row).strips, cell.column);
    }
    let Some(stamp) = Stamp::of(distance) else { return };
    let masks = wanted.masks();
    state.rows_mut().for_each(|row| {
        for (run, wanted) in masks.iter().enumerate() {
            let with_verdict = Verdict::of_round(distance).columns_in(RunResults::of(row.values.strips[run]));
            let too_far = wanted & with_verdict & distances.stamped(row.row, run, stamp);
            Column::each_in_run(run, too_far, |column| Planes::make_draw(&mut row.values.strips, column));
        }
    });
}

impl CellJudge for Distances {
    fn prefetch(&self, cell: Cell) {
        prefetch(&self.exits_lose_in(cell.row)[cell.column.run()]);
    }

    fn exits_lose(&self, cell: Cell, _: u16) -> bool {
        self.exits_lose_in(cell.row)[cell.column.run()] & cell.column.bit_in_run() != 0
    }
}

impl Judge for Distances {
    fn rows_mut(&mut self) -> impl IndexedParallelIterator<Item = impl RowNotes> {
        self.stamped_rows()
    }

    fn needs_list(round: u16) -> bool {
        Stamp::of(round).is_none()
    }

    fn record_list(&mut self, round: u16, cells: &[Cell]) {
        self.add_to_list(round, cells);
    }
}

impl RowNotes for StampedRow<'_> {
    fn add_spans(&self, rounds: Rounds, needed: &mut Vec<Span>) {
        needed.push(Span::all(self.exits_lose));
        for (number, plane) in self.stamps.iter().enumerate() {
            if rounds.each().filter_map(Stamp::of).any(|stamp| !stamp.bits()[number]) {
                needed.push(Span::all(plane));
            }
        }
    }

    #[inline(always)]
    fn decide<H: Half>(&self, run: OpenRun, quiet: RunResults, rounds: Rounds) -> Decisions {
        decide(run.open, quiet, self.exits_lose[run.run], rounds)
    }

    /// An open position has every bit of its stamp set, so only the planes of the clear bits are touched.
    #[inline(always)]
    fn record(&mut self, round: u16, decided: &[Lane]) {
        let Some(stamp) = Stamp::of(round) else { return };
        for (plane, is_set) in self.stamps.iter_mut().zip(stamp.bits()) {
            if !is_set {
                // In words, since the compiler makes no vectors of whole lanes.
                let words = cast_slice_mut::<Lane, u64>(plane).iter_mut().zip(cast_slice::<Lane, u64>(decided));
                words.for_each(|(word, decided)| *word &= !decided);
            }
        }
    }
}
