//! Judging again the positions whose moves have changed, until none does.

use std::mem::replace;

use rayon::prelude::*;

use super::desk::Desk;
use super::gains::{Gains, News, Notes};
use super::judge::Judge;
use super::post::Post;
use crate::kernel::geometry::Geometry;
use crate::simd::dispatch::with_bit_instructions;

/// Brings the quiet gains of the `members` to their final values. They are one table, or two mirrors.
pub(super) fn settle(geometry: &Geometry, post: &mut Post, members: &mut [Gains<'_>]) {
    let mut desks: Vec<Desk> = post.outboxes.iter().map(|_| Desk::default()).collect();
    let mut changed = true;
    while changed {
        changed = false;
        for own in 0..members.len() {
            changed |= round(geometry, post, &mut desks, members, own);
        }
    }
}

/// Judges the positions with news in one member, and returns whether any had something to tell.
fn round(geometry: &Geometry, post: &mut Post, desks: &mut [Desk], members: &mut [Gains<'_>], own: usize) -> bool {
    let other = members.len() - 1 - own;
    let (layout, readers) = (members[own].layout, members[other].layout);
    let index = layout.index;
    let mut changed = false;
    let (rows_in_a_task, batches) = post.batches(index.rows().len(), index.columns());
    for batch in batches {
        let (bytes, notes) = members[own].parts_mut();
        let tasks = notes[batch.clone()].par_chunks_mut(rows_in_a_task).zip(&mut post.outboxes);
        tasks.zip(&mut *desks).enumerate().for_each(|(task, ((notes, outbox), desk))| {
            for (row, Notes { wide, news, progress }) in (batch.start + task * rows_in_a_task..).zip(notes) {
                let gains = &bytes[row * layout.row_bytes()..][..layout.row_bytes()];
                let judge = Judge::new(geometry, layout, row, (gains, wide));
                match replace(news, News::Few(Vec::new())) {
                    News::Few(changes) if changes.is_empty() => continue,
                    News::Few(changes) => {
                        with_bit_instructions!(geometry.isa, desk.judge_predecessors(&judge, &changes, progress))
                    }
                    News::Many => with_bit_instructions!(geometry.isa, desk.judge_all(&judge, progress)),
                }
                with_bit_instructions!(geometry.isa, desk.keep_changes(&judge, progress));
                with_bit_instructions!(geometry.isa, desk.tell(&judge, readers, outbox));
            }
        });
        changed |= post.deliver(&mut members[other]);
    }
    changed
}
