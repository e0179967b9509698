//! A row of the waiter's stones, and what captures can leave of it.

use std::collections::BTreeSet;

use super::sides::{Images, images};
use crate::board::Symmetry;
use crate::position::Step;
use crate::set::Set;
use crate::state::Memories;
use crate::subject::Subject;
use crate::table::Table;

pub(super) struct Waiter<'a> {
    /// The number of the row.
    pub(super) row: usize,
    pub(super) stones: Set,
    pub(super) images: Images,
    /// The count of its memories.
    pub(super) memories: usize,
    /// By the number of stones that a turn would take, each way to take them.
    pub(super) remains: Vec<Vec<Remains<'a>>>,
}

/// The waiter after a turn.
pub(super) struct Remains<'a> {
    /// How many stones it has lost.
    pub(super) taken: usize,
    pub(super) stones: Set,
    /// The row of those stones, and the symmetry that takes them there.
    pub(super) row: usize,
    pub(super) to_row: &'a Symmetry,
    /// For each memory that it had, the number in that row of what is left.
    pub(super) numbers: Vec<u32>,
}

impl<'a> Waiter<'a> {
    pub(super) fn new(Subject { game, index, .. }: Subject<'a>, table: Table, row: usize) -> Self {
        let stones = index.rows(table.waiter.into())[row];
        let before = Memories::of(game, table.mirror(), stones);
        let without = |lost: Set| {
            let (taken, left) = (lost.count_ones() as usize, stones & !lost);
            let (row, to_row) = index.classes(left.count_ones() as usize).find(left);
            // A placement leaves the mover as many stones in all, and so the waiter the same memories.
            let after = Memories::of(game, Step::Pass.leads_to(table, taken), to_row.image(left));
            let numbers = before.all().map(|memory| after.number_of_image(memory.without(lost, &game.board), to_row));
            Remains { taken, stones: left, row, to_row, numbers: numbers.collect() }
        };
        let remains = |takes: usize| {
            let as_set = |order: Vec<usize>| order.into_iter().map(|point| 1 << point).sum();
            BTreeSet::from_iter(game.captures(stones, takes).into_iter().map(as_set)).into_iter().map(without).collect()
        };
        let remains = (0..=game.most_taken).map(remains).collect();
        Self { row, stones, images: images(&game.board, stones), memories: before.count(), remains }
    }
}

/// The numbers of stones that these waiters really lose to a turn that would take so many.
pub(super) fn losses(waiters: &[Waiter], takes: u8) -> BTreeSet<usize> {
    waiters.iter().flat_map(|waiter| &waiter.remains[usize::from(takes)]).map(|left| left.taken).collect()
}
