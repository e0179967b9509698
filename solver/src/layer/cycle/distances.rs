//! Distances: the plies to the next capture, placement or end, when the winner hurries and the loser delays.
//!
//! Every exit counts as one ply, with the result of where it leads. The rounds go in order, as for plies, and each
//! position is stamped with the round that decides it. That gives wins odd stamps and losses even ones, and a sweep
//! can then do two rounds at once.
//!
//! But a loser that has nothing except exits is lost in one ply, not two, and so are those whose best play leads there
//! a ply nearer than their stamps say. They are few, and are [put right](super::shortening) afterwards.

use std::sync::atomic::Ordering::Relaxed;

use bytemuck::{cast_slice, cast_slice_mut};
use rayon::prelude::*;

use super::decided::Verdict;
use super::judge::{CellJudge, Decisions, Judge, OpenRun};
use super::member::Member;
use super::results::{ByResult, open};
use super::rounds::{Ending, search};
use super::shortening::{shared_stamp, shorten};
use crate::error::Error;
use crate::kernel::cell::{Cell, Column};
use crate::kernel::grid::Grid;
use crate::kernel::planes::Planes;
use crate::kernel::sheet::{SharedSheet, Sheet};
use crate::kernel::values::RunResults;
use crate::layer::distances::{Distances, LONG, Stamps};
use crate::layer::site::{Phase, Site};
use crate::layer::wanted::Wanted;
use crate::simd::ops::{Half, Lane, ONE_IN_EACH_BYTE, Strip};
use crate::simd::prefetch::prefetch;

/// The stamp that every position begins with. It is right for the wins by an exit, which are most wins.
const FIRST_STAMP: u8 = 1;

/// Turns the grids of exits into the layers' results and distances.
pub(in crate::layer) fn settle(
    site: &impl Site<Planes>,
    layers: &[Wanted],
    exits: Vec<Grid<Planes>>,
) -> Result<Vec<(Grid<Planes>, Distances)>, Error> {
    let rules = site.geometry().rules;
    let mut members = Vec::new();
    for (&wanted, mut state) in layers.iter().zip(exits) {
        let mut notes = Sheet::new(state.sets().len(), Stamps::width(rules, wanted), site.pool())?;
        let first_stamps = Lane::from(FIRST_STAMP) * ONE_IN_EACH_BYTE;
        site.timed(Phase::Sweeps, || open(wanted, &mut state, &mut notes, first_stamps));
        members.push(Member { wanted, state, judge: Stamps::new(wanted), notes });
    }

    // The round after the limit is needed too, since some of what it decides turns out a ply shorter.
    let too_far = rules.no_capture_limit().map_or(u16::MAX, |limit| limit.saturating_add(1));
    let ending = search(site, &mut members, too_far)?;
    site.timed(Phase::Tail, || shorten(site.geometry(), &mut members));
    if ending == Ending::Cut {
        site.timed(Phase::Sweeps, || members.iter_mut().for_each(|member| draw_at(member, too_far)));
    }
    let finish = |member: Member<Stamps>| (member.state, Distances { stamps: member.judge, sheet: member.notes });
    Ok(members.into_iter().map(finish).collect())
}

/// Makes draws of the positions that are at this distance.
fn draw_at(member: &mut Member<Stamps>, distance: u16) {
    let Member { wanted, state, judge: stamps, notes } = member;
    let columns = wanted.columns();
    let stamp = distance.min(LONG.into()) as u8;
    state.rows_mut().for_each(|row| {
        let notes: &[u8] = cast_slice(notes.row(row.row));
        if !notes[stamps.first_place()..].contains(&stamp) {
            return;
        }
        for &column in &columns {
            let place = stamps.place(column);
            if notes[place] == stamp && stamps.distance(row.row, place, stamp) == distance {
                Planes::make_draw(&mut row.values.strips, column);
            }
        }
    });
}

/// The notes begin as they do for results, and the stamps follow in the same row.
impl CellJudge for Stamps {
    fn prefetch(&self, notes: SharedSheet<'_>, cell: Cell) {
        ByResult.prefetch(notes, cell);
        prefetch(shared_stamp(self, notes, cell).word);
    }

    fn exits_lose(&self, notes: SharedSheet<'_>, cell: Cell, round: u16) -> bool {
        ByResult.exits_lose(notes, cell, round)
    }

    fn record(&self, notes: SharedSheet<'_>, cell: Cell, round: u16) {
        let shared = shared_stamp(self, notes, cell);
        let change = u64::from(FIRST_STAMP ^ self.stamp(cell, round));
        shared.word.fetch_xor(change << shared.shift, Relaxed);
    }
}

impl Judge for Stamps {
    const IN_ORDER: bool = true;

    #[inline(always)]
    fn decide<H: Half>(&self, notes: &mut [Strip], run: OpenRun, quiet: RunResults, round: u16) -> Decisions {
        let possible = ByResult.decide::<H>(notes, run, quiet, round);
        let decisions = match Verdict::of_round(round) {
            Verdict::Won => Decisions { lost: 0, ..possible },
            Verdict::Lost => Decisions { won: 0, ..possible },
        };
        let bytes: &mut [u8] = cast_slice_mut(notes);
        Column::each_in_run(
            run.run,
            decisions.won | decisions.lost,
            #[inline(always)]
            |column| bytes[self.place(column)] = self.stamp(Cell { row: run.row, column }, round),
        );
        decisions
    }
}
