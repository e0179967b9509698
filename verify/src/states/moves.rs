//! What a mover's stones can do, worked out once for all the places of the waiter's stones.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::sides::Class;
use crate::board::Symmetry;
use crate::game::Blocked;
use crate::position::{Side, SideMemory, Step};
use crate::set::Set;
use crate::state::Memories;
use crate::subject::Subject;
use crate::table::Table;

/// Stands for the point that a placement leaves, and for both points of a pass.
pub(super) const NOWHERE: u8 = 24;

/// The effect under marks with which a step takes another number of stones. No memory has this number.
pub(super) const ABSENT: u32 = u32::MAX;

/// The turns that lead to the same tables: those that place a stone or do not, and would take so many.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Kind {
    pub(super) places: bool,
    pub(super) takes: u8,
}

impl Kind {
    pub(super) const COUNT: usize = 6;

    pub(super) fn number(self) -> usize {
        2 * usize::from(self.takes) + usize::from(self.places)
    }
}

/// A step, under those marks with which it is of one kind.
pub(super) struct Move {
    pub(super) from: u8,
    pub(super) to: u8,
    pub(super) kind: Kind,
    /// Whether it is of that kind under all marks.
    pub(super) is_certain: bool,
    /// Whether it leads to a symmetric row. Then each frame may reach another copy, and has its own effects.
    has_copies: bool,
    first_effect: u32,
}

/// The moves of a row of the mover's stones.
pub(super) struct Moves {
    pub(super) class: Class,
    /// The stones that may be the resting one.
    pub(super) resting: Set,
    /// The count of the sets of marks.
    pub(super) marks: usize,
    /// A pass comes last, if the rules have one.
    pub(super) list: Vec<Move>,
    effects: Vec<u32>,
}

impl Moves {
    /// Those of each row of a table's mover, and the rows that each kind of turn leads to.
    pub(super) fn of_table(subject: Subject, table: Table) -> (Vec<Self>, BTreeMap<Kind, BTreeSet<usize>>) {
        let rows = subject.index.rows(table.mover.into()).par_iter();
        let (moves, reached): (_, Vec<_>) = rows.map(|&stones| Self::new(subject, table, stones)).unzip();
        let mut targets: BTreeMap<Kind, BTreeSet<usize>> = BTreeMap::new();
        for (kind, row) in reached.into_iter().flatten() {
            targets.entry(kind).or_default().insert(row);
        }
        (moves, targets)
    }

    fn new(Subject { game, index, .. }: Subject, table: Table, stones: Set) -> (Self, Vec<(Kind, usize)>) {
        let (board, before) = (&game.board, Memories::of(game, table, stones));
        let (mut list, mut effects, mut reached) = (Vec::new(), Vec::new(), Vec::new());
        let pass = (game.blocked == Blocked::Passes && table.mover_hand == 0).then_some(Step::Pass);
        for step in game.steps(table, stones, board.all() & !stones).chain(pass) {
            let mover = |marks| Side { stones, hand: table.mover_hand, memory: SideMemory { resting: 0, marks } };
            let outcomes = Vec::from_iter(before.marks.iter().map(|&marks| game.after_step(mover(marks), step)));
            let moved = stones & !step.origin() | step.target();
            let classes = index.classes(moved.count_ones() as usize);
            let (row, to_row) = classes.find(moved);
            let has_copies = index.keeping(moved).next().is_some();

            let counts_taken = BTreeSet::from_iter(outcomes.iter().map(|&(_, takes)| takes));
            for &takes in &counts_taken {
                let [from, to] = [step.origin(), step.target()].map(|point| NOWHERE.min(point.trailing_zeros() as u8));
                let kind = Kind { places: matches!(step, Step::Place { .. }), takes: takes as u8 };
                let (is_certain, first_effect) = (counts_taken.len() == 1, effects.len() as u32);
                list.push(Move { from, to, kind, is_certain, has_copies, first_effect });
                reached.push((kind, row));

                let after = Memories::of(game, step.leads_to(table, takes).mirror(), to_row.image(moved));
                for frame in &board.symmetries[..if has_copies { board.symmetries.len() } else { 1 }] {
                    let back = board.inverse(frame);
                    let to_copy = board.quotient(frame, classes.find(back.image(moved)).1);
                    effects.extend(outcomes.iter().map(|&(side, count)| {
                        if count == takes { after.number_of_image(side.memory, to_copy) } else { ABSENT }
                    }));
                }
            }
        }
        let (class, marks) = (Class::new(board, stones), before.marks.len());
        list.shrink_to_fit();
        effects.shrink_to_fit();
        (Self { class, resting: before.resting, marks, list, effects }, reached)
    }

    /// For each set of marks, the number of the mover's memory in the row that a move leads to. The mover's stones are
    /// those that `frame` takes to this row. A resting stone changes only which moves are legal.
    pub(super) fn effects(&self, step: &Move, frame: &Symmetry) -> &[u32] {
        let copy = if step.has_copies { frame.number } else { 0 };
        &self.effects[step.first_effect as usize + copy * self.marks..][..self.marks]
    }
}
