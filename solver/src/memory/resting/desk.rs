//! The work of a round on one row: judging positions, and telling of those that have changed.

use std::mem::replace;

use morris_game::PointSet;

use super::gains::News;
use super::judge::Judge;
use super::layout::{Layout, each_move, last_moved, slot};
use super::post::Outbox;
use super::verdict::{Results, Verdict};
use crate::kernel::cell::Column;
use crate::kernel::classes::Class;
use crate::kernel::points::Points;
use crate::simd::prefetch::prefetch;

/// The progress of a position that has nothing more to tell.
const DONE: u8 = u8::MAX;

/// A position that has been judged.
#[derive(Clone, Copy)]
struct Case {
    column: u32,
    /// Where its verdict begins in the desk's list.
    start: u32,
}

/// The lists that a task works through, which are kept from row to row for their memory.
#[derive(Default)]
pub(super) struct Desk {
    cases: Vec<Case>,
    by_stone: Vec<Results>,
    /// For each column, whether it has a case already.
    has_case: Vec<bool>,
    /// The mover's stones in each case, and their class.
    movers: Vec<(PointSet, Class)>,
}

impl Desk {
    /// Judges every position that is not done.
    #[inline(always)]
    pub(super) fn judge_all(&mut self, judge: &Judge<'_>, progress: &[u8]) {
        judge.judge_all(&mut self.by_stone);
        let slots = judge.layout.slots as u32;
        self.cases.clear();
        self.cases.extend((0..progress.len() as u32).map(|column| Case { column, start: column * slots }));
        keep(&mut self.cases, |case| progress[case.column as usize] != DONE);
    }

    /// Judges those of them that have a move to a place among the `changes`.
    #[inline(always)]
    pub(super) fn judge_predecessors(&mut self, judge: &Judge<'_>, changes: &[u32], progress: &[u8]) {
        let Judge { geometry, layout, waiter, free, .. } = *judge;
        self.cases.clear();
        for &change in changes {
            let (column, slots) = News::read(change);
            let after = judge.mover(column);
            // A move can be made backwards.
            each_move(
                geometry,
                layout.mover_flies,
                geometry.points(after, Column(slots)),
                after | waiter,
                #[inline(always)]
                |changed| {
                    let column = layout.columns.of(after.toggled(changed), free);
                    prefetch(progress.as_ptr().wrapping_add(column));
                    self.cases.push(Case { column: column as u32, start: 0 });
                },
            );
        }
        self.has_case.clear();
        self.has_case.resize(progress.len(), false);
        keep(&mut self.cases, |case| {
            let is_first = !replace(&mut self.has_case[case.column as usize], true);
            is_first & (progress[case.column as usize] != DONE)
        });

        judge.fetch_for(self.cases.len());
        self.by_stone.clear();
        self.by_stone.resize(self.cases.len() * layout.slots, Results::default());
        for (number, (case, by_stone)) in
            self.cases.iter_mut().zip(self.by_stone.chunks_exact_mut(layout.slots)).enumerate()
        {
            case.start = (number * layout.slots) as u32;
            judge.judge(judge.mover(case.column as usize), by_stone);
        }
    }

    /// Notes the progress of each case, and keeps those that have made any.
    #[inline(always)]
    pub(super) fn keep_changes(&mut self, judge: &Judge<'_>, progress: &mut [u8]) {
        let Judge { geometry, layout, waiter, .. } = *judge;
        let quiet = waiter - geometry.lines.in_mills(waiter);
        keep(
            &mut self.cases,
            #[inline(always)]
            |case| {
                // Only the memories that a quiet move leads to are read before the end.
                let read = last_moved(geometry, layout.waiter_flies, quiet, judge.mover(case.column as usize) | waiter);
                let verdict = Verdict(&self.by_stone[case.start as usize..][..layout.slots]);
                let decided = verdict.decided((geometry.column(waiter, read).0 << 1) as u16);
                let now = if decided == 2 * read.len() { DONE } else { decided };
                replace(&mut progress[case.column as usize], now) != decided
            },
        );
    }

    /// Sends the verdict of each case to the table of its `readers`.
    #[inline(always)]
    pub(super) fn tell(&mut self, judge: &Judge<'_>, readers: &Layout, outbox: &mut Outbox) {
        let Judge { geometry, layout, waiter, .. } = *judge;
        let quiet = waiter - geometry.lines.in_mills(waiter);
        self.movers.clear();
        for case in &self.cases {
            let mover = judge.mover(case.column as usize);
            self.movers.push((mover, geometry.class(mover)));
        }
        for (case, &(mover, class)) in self.cases.iter().zip(&self.movers) {
            let verdict = Verdict(&self.by_stone[case.start as usize..][..layout.slots]);
            outbox.send(
                geometry,
                readers,
                class,
                [mover, waiter],
                #[inline(always)]
                |draft| {
                    let standings = verdict.standings(mover.indices().map(|index| draft.memory(index)));
                    for stone in quiet.singles() {
                        draft.set(stone.first_index(), standings[1 + slot(stone, waiter)].turned());
                    }
                },
            );
        }
    }
}

/// As [`Vec::retain`], without a branch on what is kept.
#[inline(always)]
fn keep(cases: &mut Vec<Case>, mut is_kept: impl FnMut(Case) -> bool) {
    let all = cases.as_mut_slice();
    let mut count = 0;
    for number in 0..all.len() {
        let case = all[number];
        all[count] = case;
        count += usize::from(is_kept(case));
    }
    cases.truncate(count);
}
