//! One table in the rounds, and its results after them.

use std::mem::replace;

use bytemuck::cast_slice_mut;
use morris_db::Error;
use morris_db::storage::Directory;
use morris_db::storage::states::{Standing, StateIndex, StateRow};
use morris_game::{Outcome, PointSet};
use morris_sets::Class;
use rayon::prelude::*;

use super::captures::send_captures;
use super::judge::Judge;
use super::layout::{Layout, last_moved, slot};
use super::row::{Change, News, StandingRow};
use super::sender::send;
use super::verdict::{MOST_MEMORIES, Results, Verdict};
use crate::kernel::buffer::Buffer;
use crate::kernel::points::Points;
use crate::memory::due::Due;
use crate::memory::gains::{Changes, GainRow};
use crate::memory::news::Outbox;
use crate::memory::rounds::{Member, Method};
use crate::simd::dispatch::with_bit_instructions;

/// The progress of a position that has nothing more to send.
const DONE: u8 = u8::MAX;

/// What a row has besides its gains.
pub(super) struct Row {
    waiter: PointSet,
    /// For each column, how much of what its position has to send was known when it was last judged.
    progress: Vec<u8>,
}

impl<'a> Member<&'a Layout<'a>> {
    /// A table with its captures, which are read from `directory`. The `buffer` has a byte for each of its places.
    pub(super) fn in_buffer(
        directory: &Directory,
        layout: &'a Layout<'a>,
        buffer: &'a mut Buffer,
    ) -> Result<Self, Error> {
        let (columns, slots) = (layout.columns.count(), layout.slots);
        let drawn = |places: &'a mut [Standing]| {
            places.fill(Standing::plain(Outcome::Draw));
            GainRow { gains: StandingRow { places, slots, wide: Vec::new() }, changes: Changes::Many }
        };
        let places = &mut cast_slice_mut(buffer)[..layout.places()];
        let mut quiet: Vec<_> = places.par_chunks_mut(columns * slots).map(drawn).collect();
        send_captures(directory, layout, &mut quiet)?;
        let rows = layout.index.rows().iter().map(|&waiter| Row { waiter, progress: vec![0; columns] }).collect();
        Ok(Self { method: layout, quiet, rows })
    }

    /// The results of all states, row by row.
    pub(super) fn into_standings(self) -> impl IndexedParallelIterator<Item = Vec<StateRow>> {
        let Self { method: layout, quiet, .. } = self;
        let memories = 1 + layout.index.table().waiter;
        layout.index.rows().par_iter().zip(quiet).map(move |(&waiter, row)| {
            let (size, columns) = (usize::from(memories), layout.columns.count());
            // Each column's standings are written in full, and the next column's overwrite those that it does not have.
            let mut standings = vec![Standing::from_bits(0); columns * size + MOST_MEMORIES];
            with_bit_instructions!(layout.geometry.isa, {
                let by_stone = Judge::new(layout, waiter, &row.gains).judge_all();
                for (column, verdict) in by_stone.chunks_exact(layout.slots).map(Verdict).enumerate() {
                    let own = verdict.standings(1..MOST_MEMORIES as u8);
                    standings[column * size..][..MOST_MEMORIES].copy_from_slice(&own);
                }
            });
            vec![StateRow::from_standings(&standings[..columns * size], memories)]
        })
    }
}

impl<'a> Method for &'a Layout<'a> {
    type Gains = StandingRow<'a>;
    type Row = Row;

    fn index(self) -> StateIndex {
        self.index
    }

    fn judge(
        self,
        row: &mut Row,
        quiet: &StandingRow<'a>,
        changes: Changes<Change>,
        mirror: Self,
        outbox: &mut Outbox<News>,
    ) {
        let (isa, judge) = (self.geometry.isa, Judge::new(self, row.waiter, quiet));
        let mut work = Work { layout: self, judge, row, judged: Vec::new(), by_stone: Vec::new() };
        match changes {
            Changes::Few(changes) => with_bit_instructions!(isa, work.judge_before(&changes)),
            Changes::Many => with_bit_instructions!(isa, work.judge_all()),
        }
        with_bit_instructions!(isa, work.keep_news());
        with_bit_instructions!(isa, work.send(mirror, outbox));
    }
}

/// A position that has been judged.
#[derive(Clone, Copy)]
struct Judged {
    column: u32,
    /// Where its verdict begins among all of them.
    start: u32,
}

/// The work of a round on one row.
struct Work<'a> {
    layout: &'a Layout<'a>,
    judge: Judge<'a>,
    row: &'a mut Row,
    judged: Vec<Judged>,
    /// The verdicts.
    by_stone: Vec<Results>,
}

impl Work<'_> {
    /// Judges every position that is not done.
    #[inline(always)]
    fn judge_all(&mut self) {
        let (progress, slots) = (&self.row.progress, self.layout.slots as u32);
        self.by_stone = self.judge.judge_all();
        self.judged = (0..progress.len() as u32).map(|column| Judged { column, start: column * slots }).collect();
        keep(&mut self.judged, |position| progress[position.column as usize] != DONE);
    }

    /// Judges those of them that have a move to a place among the `changes`.
    #[inline(always)]
    fn judge_before(&mut self, changes: &[Change]) {
        let (Layout { geometry, index, columns, slots, .. }, judge) = (self.layout, self.judge);
        let mut due = Due::new(geometry, *index, columns, self.row.waiter);
        for change in changes {
            let after = judge.mover(change.column());
            due.add_before_moves(after, geometry.points(after, change.slots()));
        }
        self.judged = due.columns().map(|column| Judged { column: column as u32, start: 0 }).collect();
        keep(&mut self.judged, |position| self.row.progress[position.column as usize] != DONE);

        judge.fetch_for(self.judged.len());
        self.by_stone = vec![Results::default(); self.judged.len() * slots];
        for (number, position) in self.judged.iter_mut().enumerate() {
            position.start = (number * slots) as u32;
            judge.judge(judge.mover(position.column as usize), &mut self.by_stone[number * slots..][..*slots]);
        }
    }

    /// Notes the progress of each position, and keeps those that have made any.
    #[inline(always)]
    fn keep_news(&mut self) {
        let (&Layout { geometry, slots, waiter_flies, .. }, waiter) = (self.layout, self.row.waiter);
        let quiet = waiter - geometry.lines.in_mills(waiter);
        keep(
            &mut self.judged,
            #[inline(always)]
            |Judged { column, start }| {
                // Only the memories that a quiet move leads to are read before the end.
                let read = last_moved(geometry, waiter_flies, quiet, self.judge.mover(column as usize) | waiter);
                let verdict = Verdict(&self.by_stone[start as usize..][..slots]);
                let decided = verdict.decided((geometry.column(waiter, read).0 << 1) as u16);
                let now = if decided == 2 * read.len() { DONE } else { decided };
                replace(&mut self.row.progress[column as usize], now) != decided
            },
        );
    }

    /// Sends the verdict of each position to the table of its `readers`.
    #[inline(always)]
    fn send(&self, readers: &Layout<'_>, outbox: &mut Outbox<News>) {
        let (&Layout { geometry, slots, .. }, waiter) = (self.layout, self.row.waiter);
        let quiet = waiter - geometry.lines.in_mills(waiter);
        // Each class is far from the last. In a loop of their own, many are on their way at once.
        let mut movers: Vec<(PointSet, Class)> = Vec::with_capacity(self.judged.len());
        for position in &self.judged {
            let mover = self.judge.mover(position.column as usize);
            movers.push((mover, geometry.class(mover)));
        }
        for (position, (mover, class)) in self.judged.iter().zip(movers) {
            let verdict = Verdict(&self.by_stone[position.start as usize..][..slots]);
            send(
                outbox,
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
