//! The decisions of a round that is swept, as far as they are listed.

use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

use super::member::Positions;
use crate::kernel::cell::{Cell, Column, Row};
use crate::simd::ops::Lane;

pub(super) struct DecisionList {
    pub(super) round: u16,
    /// So many decisions cost as much to follow up as a round of sweeps.
    few: usize,
    /// The listing ends when there are more decisions than this.
    most: usize,
    count: AtomicUsize,
    /// For each thread, what it has listed.
    lists: Vec<Mutex<Positions>>,
}

impl DecisionList {
    /// It lists the decisions of `round` up to twice `few`, or all of them if they `must_be_listed`.
    pub(super) fn new(round: u16, few: usize, must_be_listed: bool) -> Self {
        let most = if must_be_listed { usize::MAX } else { 2 * few };
        let lists = (0..rayon::current_num_threads()).map(|_| Mutex::default()).collect();
        Self { round, few, most, count: AtomicUsize::new(0), lists }
    }

    /// Whether the decisions will probably be few, given that half of the positions have been swept.
    pub(super) fn promises_few(&self) -> bool {
        2 * self.count.load(Relaxed) <= self.few
    }

    /// Whether the tail should follow them up. It takes more than were promised, because to go on sweeping would now
    /// cost half a sweep more.
    pub(super) fn is_few(&self) -> bool {
        self.count.load(Relaxed) <= 2 * self.few
    }

    fn is_complete(&self) -> bool {
        self.count.load(Relaxed) <= self.most
    }

    /// Lists what this round has decided in one row of a member.
    #[inline(always)]
    pub(super) fn add_row(&self, member: usize, row: Row, decided: &[Lane]) {
        if !self.is_complete() {
            return;
        }
        let thread = rayon::current_thread_index().unwrap_or(0);
        let list = &mut self.lists[thread].lock().expect("no thread fails while it lists")[member];
        let before = list.len();
        for (run, &columns) in decided.iter().enumerate() {
            Column::each_in_run(run, columns, |column| list.push(Cell { row, column }));
        }
        if list.len() > before {
            self.count.fetch_add(list.len() - before, Relaxed);
        }
    }

    /// All the decisions in order, unless they were too many.
    pub(super) fn into_positions(self) -> Option<Positions> {
        if !self.is_complete() {
            return None;
        }
        let mut positions = Positions::default();
        for lists in self.lists {
            let lists = lists.into_inner().expect("no thread fails while it lists");
            positions.iter_mut().zip(lists).for_each(|(all, list)| all.extend(list));
        }
        // The lists consist of long runs that are in order already, which this kind of sort merely merges.
        positions.iter_mut().for_each(|cells| cells.par_sort());
        Some(positions)
    }
}
