//! Judging the positions of a cycle again and again, until none changes.
//!
//! Every state begins undecided, and a position is judged again whenever one of its gains has changed. What has been
//! decided is never taken back. So the rounds come to an end, and the end does not depend on their order.

use std::convert::Infallible;
use std::iter::zip;
use std::mem::take;

use morris_db::storage::states::StateIndex;

use super::gains::{Changes, GainRow, Gains};
use super::news::{Outbox, Post};
use super::task::Task;
use crate::error::Error;
use crate::simd::isa::Isa;

/// A way to judge the positions of one table.
pub(super) trait Method: Copy + Sync {
    type Gains: Gains;
    /// What a row has besides the gains of its quiet moves.
    type Row: Send;

    /// The table.
    fn index(self) -> StateIndex;

    /// Judges the positions of a `row` that the `changes` of its `quiet` gains may affect, and the first time also those
    /// that its exits or the rules may decide. What is new is sent to the table of the `mirror`.
    fn judge(
        self,
        row: &mut Self::Row,
        quiet: &Self::Gains,
        changes: Changes<<Self::Gains as Gains>::Change>,
        mirror: Self,
        outbox: &mut Outbox<<Self::Gains as Gains>::News>,
    );
}

/// One table of a cycle.
pub(super) struct Member<M: Method> {
    pub(super) method: M,
    /// The gains of quiet moves in each row. They are apart from the rest, since the mirror table writes them.
    pub(super) quiet: Vec<GainRow<M::Gains>>,
    pub(super) rows: Vec<M::Row>,
}

/// Brings the quiet gains of the `members` to their final values. They are two mirrors, or one that is its own.
pub(super) fn settle<M: Method>(task: Task<'_>, isa: Isa, members: &mut [Member<M>]) -> Result<(), Error> {
    let mut first = true;
    while first || members.iter().flat_map(|member| &member.quiet).any(|row| !row.changes.is_empty()) {
        (0..members.len()).try_for_each(|own| round(task, isa, members, own, first))?;
        first = false;
    }
    Ok(())
}

/// Judges the rows of one member that have changes, or all of them in the `first` round.
fn round<M: Method>(task: Task<'_>, isa: Isa, members: &mut [Member<M>], own: usize, first: bool) -> Result<(), Error> {
    let other = members.len() - 1 - own;
    let (method, mirror) = (members[own].method, members[other].method);
    let mut post = Post::new(members[own].rows.len(), method.index().columns(), members[other].rows.len());
    let mut next = 0;
    loop {
        (task.go_on)()?;
        let Member { quiet, rows, .. } = &mut members[own];
        let remaining = (next..).zip(zip(&mut rows[next..], &mut quiet[next..]));
        let due = remaining.filter(|(_, (_, quiet))| first || !quiet.changes.is_empty());
        let mut batch = Vec::from_iter(due.take(post.capacity()));
        let Some(&(last, _)) = batch.last() else { return Ok(()) };
        next = last + 1;
        let Ok(()) = post.collect(&mut batch, |(_, (row, quiet)), outbox| {
            method.judge(row, &quiet.gains, take(&mut quiet.changes), mirror, outbox);
            Ok::<(), Infallible>(())
        });
        post.deliver(isa, &mut members[other].quiet);
    }
}
