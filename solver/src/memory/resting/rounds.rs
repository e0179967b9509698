//! Judging again the positions whose moves have changed, until none does.

use std::mem::replace;

use rayon::prelude::*;

use super::gains::{Frontier, Gains, RowState};
use super::judge::Judge;
use super::updates::UpdateBuffers;
use super::worklist::Worklist;
use crate::kernel::geometry::Geometry;
use crate::simd::dispatch::with_bit_instructions;

/// Brings the quiet gains of the `members` to their final values. They are one table, or two mirrors.
pub(super) fn settle(geometry: &Geometry, buffers: &mut UpdateBuffers, members: &mut [Gains<'_>]) {
    let mut worklists: Vec<Worklist> = buffers.of_tasks.iter().map(|_| Worklist::default()).collect();
    let mut changed = true;
    while changed {
        changed = false;
        for own in 0..members.len() {
            changed |= round(geometry, buffers, &mut worklists, members, own);
        }
    }
}

/// Judges the positions next to the frontier in one member, and returns whether any had something to send.
fn round(
    geometry: &Geometry,
    buffers: &mut UpdateBuffers,
    worklists: &mut [Worklist],
    members: &mut [Gains<'_>],
    own: usize,
) -> bool {
    let other = members.len() - 1 - own;
    let (layout, readers) = (members[own].layout, members[other].layout);
    let index = layout.index;
    let mut changed = false;
    let (rows_in_a_task, batches) = buffers.batches(index.rows().len(), index.columns());
    for batch in batches {
        let (bytes, row_states) = members[own].parts_mut();
        let tasks = row_states[batch.clone()].par_chunks_mut(rows_in_a_task).zip(&mut buffers.of_tasks);
        tasks.zip(&mut *worklists).enumerate().for_each(|(task, ((row_states, buffer), worklist))| {
            for (row, RowState { wide, frontier, progress }) in (batch.start + task * rows_in_a_task..).zip(row_states)
            {
                let gains = &bytes[row * layout.row_bytes()..][..layout.row_bytes()];
                let judge = Judge::new(geometry, layout, row, (gains, wide));
                match replace(frontier, Frontier::Few(Vec::new())) {
                    Frontier::Few(changes) if changes.is_empty() => continue,
                    Frontier::Few(changes) => {
                        with_bit_instructions!(geometry.isa, worklist.judge_predecessors(&judge, &changes, progress))
                    }
                    Frontier::Many => with_bit_instructions!(geometry.isa, worklist.judge_all(&judge, progress)),
                }
                with_bit_instructions!(geometry.isa, worklist.keep_changes(&judge, progress));
                with_bit_instructions!(geometry.isa, worklist.send(&judge, readers, buffer));
            }
        });
        changed |= buffers.apply(&mut members[other]);
    }
    changed
}
