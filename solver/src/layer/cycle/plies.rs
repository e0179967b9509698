//! Plies: the rounds go in order, so that a position's plies are the round that decides it.
//!
//! The notes begin as the grid of exits. Each exit comes into play in the round of its own plies. A position that is
//! decided has its score written over that of its exits, and so the notes end as the answer.

use bytemuck::{cast, cast_slice, cast_slice_mut};
use rayon::prelude::*;

use super::judge::{CellJudge, Decisions, Judge, OpenRun, RowNotes};
use super::member::Member;
use super::rounds::{Ending, search};
use super::verdict::{Rounds, Verdict};
use crate::error::Error;
use crate::kernel::cell::{Cell, Column, Row};
use crate::kernel::encoding::Encoding;
use crate::kernel::grid::Grid;
use crate::kernel::planes::Planes;
use crate::kernel::ply_codes::{PlyCode, gain, plies};
use crate::kernel::relabel::ahead::Span;
use crate::kernel::values::{RunResults, Values, Waiter};
use crate::layer::environment::{Environment, Phase};
use crate::layer::wanted::Wanted;
use crate::simd::dispatch::vectorize;
use crate::simd::ops::{Half, Lane, Strip, Vector};
use crate::simd::prefetch::prefetch;

/// How far ahead in a list of cells their scores are asked for.
const CELLS_AHEAD: usize = 16;

/// Turns the grids of exits into the layers' values. `None` if a game is too long for these scores.
pub(in crate::layer) fn settle<S: PlyCode>(
    env: &impl Environment<S>,
    layers: &[Wanted],
    exits: Vec<Grid<S>>,
) -> Result<Option<Vec<Grid<S>>>, Error> {
    let mut members = Vec::new();
    for (&wanted, exits) in layers.iter().zip(exits) {
        members.push(env.timed(Phase::Sweeps, || open(env, wanted, exits))?);
    }
    if search(env, &mut members, env.longest())? == Ending::Cut {
        return Ok(None);
    }
    let conclude = |member| env.timed(Phase::Sweeps, || conclude(member));
    Ok(Some(members.into_iter().map(conclude).collect()))
}

fn open<S: PlyCode>(env: &impl Environment<S>, wanted: Wanted, exits: Grid<S>) -> Result<Member<ByPly<S>>, Error> {
    let geometry = env.geometry();
    let masks = wanted.masks();
    let win_at_once = S::cut(gain::<S>(1));
    let mut state = Grid::<Planes>::new(geometry.rules, wanted.layer.stones, env.pool())?;
    state.rows_mut().for_each(|row| {
        let exits = &exits.row(row.row).strips;
        vectorize!(geometry.isa, V => {
            for (run, (strip, wanted)) in row.values.strips.iter_mut().zip(&masks).enumerate() {
                let won = select::<<V as Vector>::Half, S>(exits, run, |exit| exit == win_at_once);
                *strip = RunResults { mover_loses: 0, mover_does_not_win: wanted & !won }.strip();
            }
        });
    });
    Ok(Member { wanted, state, judge: ByPly(exits) })
}

/// Makes the notes the answer: what is still open is a draw, whatever its exits are worth.
fn conclude<S: PlyCode>(member: Member<ByPly<S>>) -> Grid<S> {
    let ByPly(mut grid) = member.judge;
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
fn select<H: Half, S: PlyCode>(row: &[Strip], run: usize, test: impl Fn(S) -> bool) -> Lane {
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
struct ByPly<S>(Grid<S>);

impl<S: PlyCode> ByPly<S> {
    fn score(&self, cell: Cell) -> &S {
        &cast_slice(&self.0.row(cell.row).strips)[cell.column.index()]
    }
}

impl<S: PlyCode> CellJudge for ByPly<S> {
    fn prefetch(&self, cell: Cell) {
        prefetch(self.score(cell));
    }

    fn exits_lose(&self, cell: Cell, round: u16) -> bool {
        *self.score(cell) >= S::cut(gain::<S>(round))
    }
}

impl<S: PlyCode> Judge for ByPly<S> {
    const HAS_LATE_EXITS: bool = true;

    fn rows_mut(&mut self) -> impl IndexedParallelIterator<Item = impl RowNotes> {
        self.0.rows_mut().map(|row| row.values)
    }

    fn record_list(&mut self, round: u16, cells: &[Cell]) {
        let now = S::cut(gain::<S>(round));
        for (number, cell) in cells.iter().enumerate() {
            if let Some(&later) = cells.get(number + CELLS_AHEAD) {
                self.prefetch(later);
            }
            cast_slice_mut(&mut self.0.row_mut(cell.row).strips)[cell.column.index()] = now;
        }
    }

    #[inline(always)]
    fn late_exits<H: Half>(&self, row: Row, run: OpenRun, round: u16, mut visit: impl FnMut(Column, u16)) {
        let notes = self.0.row(row);
        // An exit that wins by now has decided its position. So only the losses need a bound.
        let last_loss = S::cut(gain::<S>(round - round % 2));
        let late = select::<H, S>(&notes.strips, run.run, |exit| exit != S::cut(S::DRAW) && exit < last_loss);
        Column::each_in_run(run.run, run.open & late, |column| visit(column, plies::<S>(notes.get(column))));
    }
}

impl<S: PlyCode> RowNotes for &mut Values<S, Waiter> {
    fn add_spans(&self, _: Rounds, needed: &mut Vec<Span>) {
        needed.push(Span::all(&self.strips));
    }

    #[inline(always)]
    fn decide<H: Half>(&self, run: OpenRun, quiet: RunResults, rounds: Rounds) -> Decisions {
        let mut decisions = Decisions::default();
        if let Some(round) = rounds.of(Verdict::Won) {
            let now = S::cut(gain::<S>(round));
            let by_exit = select::<H, S>(&self.strips, run.run, |exit| exit == now);
            decisions.won = run.open & (quiet.mover_wins() | by_exit);
        }
        if let Some(round) = rounds.of(Verdict::Lost) {
            let now = S::cut(gain::<S>(round));
            let exits_lose = select::<H, S>(&self.strips, run.run, |exit| exit >= now);
            decisions.lost = run.open & quiet.mover_loses & exits_lose;
        }
        decisions
    }

    #[inline(always)]
    fn record(&mut self, round: u16, decided: &[Lane]) {
        let now = S::cut(gain::<S>(round));
        let scores: &mut [S] = cast_slice_mut(&mut self.strips);
        for (run, &columns) in decided.iter().enumerate() {
            Column::each_in_run(run, columns, |column| scores[column.index()] = now);
        }
    }
}
