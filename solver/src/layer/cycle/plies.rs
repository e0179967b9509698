//! Plies: the rounds go in order, so that a position's plies are the round that decides it.
//!
//! The notes begin as the grid of exits. Each exit comes into play in the round of its own plies. A position that is
//! decided has its score written over that of its exits, and so the notes end as the answer.

use std::marker::PhantomData;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::{cast, cast_slice, cast_slice_mut};
use rayon::prelude::*;

use super::decided::Verdict;
use super::judge::{CellJudge, Decisions, Judge, OpenRun};
use super::member::Member;
use super::rounds::{Ending, search};
use crate::error::Error;
use crate::kernel::cell::{Cell, Column};
use crate::kernel::encoding::{Code, Encoding};
use crate::kernel::grid::Grid;
use crate::kernel::planes::Planes;
use crate::kernel::scores::{Score, gain, plies};
use crate::kernel::sheet::SharedSheet;
use crate::kernel::values::RunResults;
use crate::layer::site::{Phase, Site};
use crate::layer::wanted::Wanted;
use crate::simd::dispatch::vectorize;
use crate::simd::ops::{Half, Lane, Strip, Vector};
use crate::simd::prefetch::prefetch;

/// Turns the grids of exits into the layers' values. `None` if a game is too long for these scores.
pub(in crate::layer) fn settle<S: Score>(
    site: &impl Site<S>,
    layers: &[Wanted],
    exits: Vec<Grid<S>>,
) -> Result<Option<Vec<Grid<S>>>, Error> {
    let mut members = Vec::new();
    for (&wanted, exits) in layers.iter().zip(exits) {
        members.push(site.timed(Phase::Sweeps, || open(site, wanted, exits))?);
    }
    if search(site, &mut members, site.longest())? == Ending::Cut {
        return Ok(None);
    }
    let conclude = |member| site.timed(Phase::Sweeps, || conclude(site, member));
    Ok(Some(members.into_iter().map(conclude).collect()))
}

fn open<S: Score>(site: &impl Site<S>, wanted: Wanted, exits: Grid<S>) -> Result<Member<ByPly<S>>, Error> {
    let geometry = site.geometry();
    let masks = wanted.masks();
    let win_at_once = S::cut(gain::<S>(1));
    let mut state = Grid::<Planes>::new(geometry.rules, wanted.layer.stones, site.pool())?;
    state.rows_mut().for_each(|row| {
        let exits = &exits.row(row.row).strips;
        vectorize!(geometry.isa, V => {
            for (run, (strip, wanted)) in row.values.strips.iter_mut().zip(&masks).enumerate() {
                let won = select::<<V as Vector>::Half, S>(exits, run, |exit| exit == win_at_once);
                *strip = RunResults { mover_loses: 0, mover_does_not_win: wanted & !won }.strip();
            }
        });
    });
    Ok(Member { wanted, state, judge: ByPly(PhantomData), notes: exits.into_sheet() })
}

/// Makes the notes the answer: what is still open is a draw, whatever its exits are worth.
fn conclude<S: Score>(site: &impl Site<S>, member: Member<ByPly<S>>) -> Grid<S> {
    let mut grid = Grid::<S>::from_sheet(site.geometry().rules, member.wanted.layer.stones, member.notes);
    grid.rows_mut().for_each(|row| {
        let scores: &mut [S] = cast_slice_mut(&mut row.values.strips);
        for (run, state) in member.state.row(row.row).runs().enumerate() {
            Column::each_in_run(run, state.draws(), |column| scores[column.index()] = S::cut(S::DRAW));
        }
    });
    grid
}

/// The columns of one run whose scores pass a test. A short row has fewer columns than a run.
#[inline(always)]
fn select<H: Half, S: Score>(row: &[Strip], run: usize, test: impl Fn(S) -> bool) -> Lane {
    const BYTES_IN_STRIP: usize = size_of::<Strip>();
    let scores: &[S] = &cast_slice(row)[Column::in_run(run, 0).index()..];
    let Some(scores) = scores.first_chunk::<{ Column::RUN }>() else {
        return scores.iter().enumerate().map(|(place, &score)| Lane::from(test(score)) << place).sum();
    };
    let mut passed = [0_u32; Column::RUN / BYTES_IN_STRIP];
    for (passed, scores) in passed.iter_mut().zip(scores.as_chunks::<BYTES_IN_STRIP>().0) {
        let mut flags = [0_u8; BYTES_IN_STRIP];
        for (flag, &score) in flags.iter_mut().zip(scores) {
            *flag = if test(score) { u8::MAX } else { 0 };
        }
        *passed = H::load(&cast(flags)).signs();
    }
    cast(passed)
}

/// The notes are as the waiter sees them. So the mover's quickest win is the least score, and its quickest loss the
/// greatest.
struct ByPly<S>(PhantomData<S>);

impl<S: Score> ByPly<S> {
    #[inline(always)]
    fn word(notes: SharedSheet<'_>, cell: Cell) -> &AtomicU64 {
        notes.word(cell.row, S::address(cell.column).word())
    }

    #[inline(always)]
    fn score(notes: SharedSheet<'_>, cell: Cell) -> Code {
        let from_score_on = Self::word(notes, cell).load(Relaxed) >> S::address(cell.column).place_in_word();
        S::cut(from_score_on as Code).into()
    }
}

impl<S: Score> CellJudge for ByPly<S> {
    fn prefetch(&self, notes: SharedSheet<'_>, cell: Cell) {
        prefetch(Self::word(notes, cell));
    }

    fn exits_lose(&self, notes: SharedSheet<'_>, cell: Cell, round: u16) -> bool {
        Self::score(notes, cell) >= gain::<S>(round)
    }

    fn record(&self, notes: SharedSheet<'_>, cell: Cell, round: u16) {
        let change = u64::from(Self::score(notes, cell) ^ gain::<S>(round));
        Self::word(notes, cell).fetch_xor(change << S::address(cell.column).place_in_word(), Relaxed);
    }
}

impl<S: Score> Judge for ByPly<S> {
    const IN_ORDER: bool = true;
    const HAS_LATE_EXITS: bool = true;

    #[inline(always)]
    fn decide<H: Half>(&self, notes: &mut [Strip], run: OpenRun, quiet: RunResults, round: u16) -> Decisions {
        let now = S::cut(gain::<S>(round));
        let mut decisions = Decisions::default();
        match Verdict::of_round(round) {
            Verdict::Won if run.open != 0 => {
                let by_exit = select::<H, S>(notes, run.run, |exit| exit == now);
                decisions.won = run.open & (quiet.mover_wins() | by_exit);
            }
            Verdict::Lost if run.open & quiet.mover_loses != 0 => {
                let exits_lose = select::<H, S>(notes, run.run, |exit| exit >= now);
                decisions.lost = run.open & quiet.mover_loses & exits_lose;
            }
            Verdict::Won | Verdict::Lost => return decisions,
        }
        let scores: &mut [S] = cast_slice_mut(notes);
        Column::each_in_run(run.run, decisions.won | decisions.lost, |column| scores[column.index()] = now);
        decisions
    }

    #[inline(always)]
    fn late_exits<H: Half>(&self, notes: &[Strip], run: OpenRun, round: u16, mut visit: impl FnMut(Column, u16)) {
        // An exit that wins by now has decided its position. So only the losses need a bound.
        let last_loss = S::cut(gain::<S>(round - round % 2));
        let late = select::<H, S>(notes, run.run, |exit| exit != S::cut(S::DRAW) && exit < last_loss);
        Column::each_in_run(run.run, run.open & late, |column| visit(column, plies::<S>(S::get(notes, column))));
    }
}
