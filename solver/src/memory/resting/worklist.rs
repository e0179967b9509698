//! The work of a round on one row: judging positions, and sending those that have changed.

use std::mem::replace;

use morris_game::PointSet;
use morris_sets::Class;

use super::gains::Frontier;
use super::judge::Judge;
use super::layout::{Layout, last_moved, slot};
use super::updates::UpdateBuffer;
use super::verdict::{Results, Verdict};
use crate::kernel::cell::Column;
use crate::kernel::points::Points;
use crate::memory::steps::each_move;
use crate::simd::prefetch::prefetch;

/// The progress of a position that has nothing more to send.
const DONE: u8 = u8::MAX;

/// A position that has been judged.
#[derive(Clone, Copy)]
struct Judged {
    column: u32,
    /// Where its verdict begins in the worklist's `by_stone`.
    start: u32,
}

/// The lists that a task works through, which are kept from row to row for their memory.
#[derive(Default)]
pub(super) struct Worklist {
    judged: Vec<Judged>,
    by_stone: Vec<Results>,
    /// For each column, whether it is in the list already.
    is_judged: Vec<bool>,
    /// The mover's stones in each position, and their class.
    movers: Vec<(PointSet, Class)>,
}

impl Worklist {
    /// Judges every position that is not done.
    #[inline(always)]
    pub(super) fn judge_all(&mut self, judge: &Judge<'_>, progress: &[u8]) {
        judge.judge_all(&mut self.by_stone);
        let slots = judge.layout.slots as u32;
        self.judged.clear();
        self.judged.extend((0..progress.len() as u32).map(|column| Judged { column, start: column * slots }));
        keep(&mut self.judged, |position| progress[position.column as usize] != DONE);
    }

    /// Judges those of them that have a move to a place among the `changes`.
    #[inline(always)]
    pub(super) fn judge_predecessors(&mut self, judge: &Judge<'_>, changes: &[u32], progress: &[u8]) {
        let Judge { geometry, layout, waiter, free, .. } = *judge;
        self.judged.clear();
        for &change in changes {
            let (column, slots) = Frontier::read(change);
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
                    self.judged.push(Judged { column: column as u32, start: 0 });
                },
            );
        }
        self.is_judged.clear();
        self.is_judged.resize(progress.len(), false);
        keep(&mut self.judged, |position| {
            let is_first = !replace(&mut self.is_judged[position.column as usize], true);
            is_first & (progress[position.column as usize] != DONE)
        });

        judge.fetch_for(self.judged.len());
        self.by_stone.clear();
        self.by_stone.resize(self.judged.len() * layout.slots, Results::default());
        for (number, (position, by_stone)) in
            self.judged.iter_mut().zip(self.by_stone.chunks_exact_mut(layout.slots)).enumerate()
        {
            position.start = (number * layout.slots) as u32;
            judge.judge(judge.mover(position.column as usize), by_stone);
        }
    }

    /// Notes the progress of each position, and keeps those that have made any.
    #[inline(always)]
    pub(super) fn keep_changes(&mut self, judge: &Judge<'_>, progress: &mut [u8]) {
        let Judge { geometry, layout, waiter, .. } = *judge;
        let quiet = waiter - geometry.lines.in_mills(waiter);
        keep(
            &mut self.judged,
            #[inline(always)]
            |position| {
                // Only the memories that a quiet move leads to are read before the end.
                let read =
                    last_moved(geometry, layout.waiter_flies, quiet, judge.mover(position.column as usize) | waiter);
                let verdict = Verdict(&self.by_stone[position.start as usize..][..layout.slots]);
                let decided = verdict.decided((geometry.column(waiter, read).0 << 1) as u16);
                let now = if decided == 2 * read.len() { DONE } else { decided };
                replace(&mut progress[position.column as usize], now) != decided
            },
        );
    }

    /// Sends the verdict of each position to the table of its `readers`.
    #[inline(always)]
    pub(super) fn send(&mut self, judge: &Judge<'_>, readers: &Layout, buffer: &mut UpdateBuffer) {
        let Judge { geometry, layout, waiter, .. } = *judge;
        let quiet = waiter - geometry.lines.in_mills(waiter);
        self.movers.clear();
        for position in &self.judged {
            let mover = judge.mover(position.column as usize);
            self.movers.push((mover, geometry.class(mover)));
        }
        for (position, &(mover, class)) in self.judged.iter().zip(&self.movers) {
            let verdict = Verdict(&self.by_stone[position.start as usize..][..layout.slots]);
            buffer.send(
                geometry,
                readers,
                class,
                [mover, waiter],
                #[inline(always)]
                |writer| {
                    let standings = verdict.standings(mover.indices().map(|index| writer.memory(index)));
                    for stone in quiet.singles() {
                        writer.set(stone.first_index(), standings[1 + slot(stone, waiter)].turned());
                    }
                },
            );
        }
    }
}

/// As [`Vec::retain`], without a branch on what is kept.
#[inline(always)]
fn keep(judged: &mut Vec<Judged>, mut is_kept: impl FnMut(Judged) -> bool) {
    let all = judged.as_mut_slice();
    let mut count = 0;
    for number in 0..all.len() {
        let position = all[number];
        all[count] = position;
        count += usize::from(is_kept(position));
    }
    judged.truncate(count);
}
