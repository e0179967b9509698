//! Settling a cycle: a table and its mirror, between which quiet moves lead back and forth.
//!
//! Every state begins as a draw, and is judged again whenever a successor has changed. A draw can become a win or a
//! loss, and a length can only get shorter. So the rounds come to an end, and the end does not depend on their order.

use std::ops::Range;

use fixedbitset::FixedBitSet;
use morris_db::storage::states::{Column, Score};
use morris_game::{Blocked, PointSet};
use morris_sets::Bmi;
use rayon::prelude::*;

use super::best::Verdict;
use super::columns::Columns;
use super::frontier::Frontier;
use super::gains::Target;
use super::judge::{Judge, Targets};
use super::renumberings::Renumberings;
use super::steps::Steps;
use super::values::{Scale, Values};
use crate::kernel::geometry::Geometry;

/// About how many positions each thread judges before the changes are written, which later rows then see.
pub(super) const POSITIONS_IN_A_BATCH: usize = 1 << 18;

/// One table of a cycle.
pub(super) struct Member {
    values: Values,
    exits: Values,
    steps: Steps,
    /// Of its mover's stones, which are the waiter's in the mirror table.
    renumberings: Renumberings,
    columns: Columns,
    frontier: Frontier,
}

impl Member {
    pub(super) fn new(geometry: &Geometry, exits: Values, steps: Steps, scale: Scale) -> Self {
        let (index, table) = (exits.index, exits.index.table());
        let renumberings = Renumberings::new(geometry, table.mover, table.mover_hand);
        let columns = Columns::new(index.rules().board().all().len() - table.waiter, table.mover, Bmi::detect());
        Self { values: Values::new(index, scale), exits, steps, renumberings, columns, frontier: Frontier::new(index) }
    }
}

/// The new scores of one position.
struct Change {
    column: usize,
    mover: PointSet,
    /// Where they are in the row's list: one for all states, or one for each.
    scores: Range<usize>,
}

/// The changes to one row.
#[derive(Default)]
struct Changes {
    positions: Vec<Change>,
    scores: Vec<Score>,
}

/// The final scores of the `members`: a table that is its own mirror, or two that are each other's.
pub(super) fn settle(mut members: Vec<Member>, scale: Scale) -> Vec<Values> {
    let mut first = true;
    while round(&mut members, scale, first) {
        first = false;
    }
    members.into_iter().map(|member| member.values).collect()
}

/// Judges every position next to the frontier, or all of them in the `first` round. Returns whether any has changed.
fn round(members: &mut [Member], scale: Scale, first: bool) -> bool {
    let mut changed = false;
    for own in 0..members.len() {
        let other = members.len() - 1 - own;
        let index = members[own].values.index;
        let batch = rayon::current_num_threads() * POSITIONS_IN_A_BATCH.div_ceil(index.columns());
        for start in (0..index.rows().len()).step_by(batch) {
            let rows = start..index.rows().len().min(start + batch);
            let pair = Pair { own: &members[own], other: &members[other], scale };
            let changes: Vec<Changes> = rows.clone().into_par_iter().map(|row| pair.judge_row(row, first)).collect();
            rows.clone().into_par_iter().zip(&changes).for_each(|(row, changes)| pair.announce(row, changes));
            write(&mut members[own].values, rows, &changes);
            changed |= changes.iter().any(|changes| !changes.positions.is_empty());
        }
    }
    changed
}

fn write(values: &mut Values, rows: Range<usize>, changes: &[Changes]) {
    values.rows[rows].par_iter_mut().zip(changes).for_each(|(scores, changes)| {
        for change in &changes.positions {
            scores.set(change.column, &changes.scores[change.scores.clone()]);
        }
        scores.tidy();
    });
}

/// The table at work, and its mirror.
#[derive(Clone, Copy)]
struct Pair<'a> {
    own: &'a Member,
    other: &'a Member,
    scale: Scale,
}

impl Pair<'_> {
    fn judge_row(self, row: usize, first: bool) -> Changes {
        let Self { own, other, scale } = self;
        let index = own.values.index;
        let frontier = own.frontier.take(row);
        let mut changes = Changes::default();
        if frontier.is_clear() && !first {
            return changes;
        }
        let free = index.rules().board().all() - index.rows()[row];
        let due = if first { (0..own.columns.count()).collect() } else { self.predecessors(row, &frontier) };

        let mut targets: Targets<'_> = Default::default();
        targets[0][0] = Some(Target::Table(&other.values, &own.renumberings));
        let mut judge = Judge::new(index, scale, &own.steps, &targets, row);
        let mut unpacked = Vec::new();
        for column in due {
            let mover = own.columns.stones(column, free);
            let (old, exits) = (own.values.rows[row].column(column), own.exits.rows[row].column(column));
            let verdict = match (old, exits) {
                (Column::Plain(score), _) if scale.is_final(score) => continue,
                (_, Column::Plain(score)) if score == scale.best_move() => Verdict::Plain(score),
                _ if first => judge.verdict(mover, exits),
                _ => judge.revised_verdict(mover, exits, old, &frontier),
            };
            if !verdict.is(old, &mut unpacked) {
                let start = changes.scores.len();
                changes.scores.extend_from_slice(verdict.scores());
                changes.positions.push(Change { column, mover, scores: start..changes.scores.len() });
            }
        }
        changes
    }

    /// The columns of a row from which a quiet move leads to one of the `frontier`, in order.
    fn predecessors(self, row: usize, frontier: &FixedBitSet) -> Vec<usize> {
        let Member { values, steps, columns, .. } = self.own;
        let (rules, waiter) = (values.index.rules(), values.index.rows()[row]);
        let free = rules.board().all() - waiter;
        let mut due = FixedBitSet::with_capacity(columns.count());
        for column in frontier.ones() {
            // Slides and flights can be made backwards, and a pass leaves the stones where they are.
            for (before, _) in steps.of(columns.stones(column, free), waiter).filter(|(_, effect)| !effect.kind.places)
            {
                due.insert(columns.of(before, free));
            }
            if rules.blocked() == Blocked::Pass {
                due.insert(column);
            }
        }
        due.ones().collect()
    }

    /// Tells the mirror table of the changes to a row: in each copy, if the row that reads them is symmetric.
    fn announce(self, row: usize, changes: &Changes) {
        let readers = self.other.values.index;
        let waiter = self.own.values.index.rows()[row];
        let symmetries = readers.rules().board().symmetries();
        for change in &changes.positions {
            let class = self.own.renumberings.of(change.mover);
            for symmetry in class.all_symmetries() {
                let arrived = symmetries[symmetry].apply(waiter);
                self.other.frontier.insert(class.row, readers.column(readers.rows()[class.row], arrived));
            }
        }
    }
}
