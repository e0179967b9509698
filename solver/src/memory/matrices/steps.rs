//! The steps of a table, and what each does to a side's memories.
//!
//! A turn is made of two steps: the mover places or moves a stone, and then the waiter loses the stones that it earns.

use morris_db::storage::states::{Memories, Party, StateIndex};
use morris_game::{Blocked, Move, MoveMemory, PointSet, Rules, Table};

use super::matrix::FORBIDDEN;
use super::sides::{Draft, Sides};
use crate::kernel::geometry::Geometry;
use crate::kernel::points::Points;
use crate::memory::columns::Columns;

/// The number of the kind of a pass. Only a side that is blocked makes that step.
pub(super) const PASS: usize = 6;

/// The kind of a mover's step, which decides the tables that it leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Kind {
    pub(super) places: bool,
    /// The captures that it earns.
    pub(super) earned: u8,
}

impl Kind {
    /// A slide or a flight that closes no mill.
    pub(super) const QUIET: Self = Self { places: false, earned: 0 };

    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..=2).flat_map(|earned| [false, true].map(|places| Self { places, earned }))
    }

    #[inline(always)]
    pub(super) fn number(self) -> usize {
        2 * usize::from(self.earned) + usize::from(self.places)
    }

    /// The same step, where there is nothing to take.
    pub(super) fn without_captures(self) -> Self {
        Self { earned: 0, ..self }
    }

    /// The table that follows, once so many stones are `taken`, or all that there are.
    pub(super) fn leads_to(self, table: Table, taken: u8) -> Table {
        let placed = u8::from(self.places);
        Table {
            mover: table.waiter.saturating_sub(taken),
            waiter: table.mover + placed,
            mover_hand: table.waiter_hand,
            waiter_hand: table.mover_hand - placed,
        }
    }

    /// The side that has made such a step in a table, and has taken all that it has earned.
    pub(super) fn arrival(self, index: StateIndex) -> Party {
        Party::waiter(index.rules(), self.leads_to(index.table(), self.earned))
    }
}

/// All steps of one table.
pub(super) struct Steps {
    pub(super) index: StateIndex,
    /// The mover's sets of stones, with steps of the numbers of their [`Kind`]s.
    pub(super) movers: Sides,
    /// By the captures that are earned, the waiter's sets. The kind of a step is the number of stones that it takes.
    waiters: [Option<Sides>; 3],
    /// The columns of the mover's stones, and of those after a placement.
    columns: [Columns; 2],
}

impl Steps {
    pub(super) fn new(geometry: &Geometry, index: StateIndex) -> Self {
        let (table, free) = (index.table(), geometry.all.len() - index.table().waiter);
        let add_turns = |stones, memories: &Memories, draft: &mut Draft| add_turns(index, stones, memories, draft);
        let mut steps = Self {
            index,
            movers: Sides::new(geometry, index.mover(), add_turns),
            waiters: Default::default(),
            columns: [0, 1].map(|placed| Columns::new(free, table.mover + placed, geometry.isa.bmi)),
        };
        for Kind { earned, .. } in steps.exits() {
            let add =
                |stones, memories: &Memories, draft: &mut Draft| add_captures(index, earned, stones, memories, draft);
            steps.waiters[usize::from(earned)].get_or_insert_with(|| Sides::new(geometry, index.waiter(), add));
        }
        steps
    }

    /// Whether quiet moves lead to the mirror table and back.
    pub(super) fn is_cycle(&self) -> bool {
        self.index.table().both_may_move(self.index.rules())
    }

    /// The kinds of step that lead to tables that are solved already.
    pub(super) fn exits(&self) -> Vec<Kind> {
        let (rules, table) = (self.index.rules(), self.index.table());
        let is_exit = |kind: &Kind| match (kind.earned, kind.places) {
            (0, false) => rules.may_move(table.mover_hand) && !self.is_cycle(),
            (0, true) => table.mover_hand > 0,
            _ => table.waiter > 0 && self.movers.has(kind.number()),
        };
        Kind::all().filter(is_exit).collect()
    }

    /// The waiter's sets, with the captures that can follow one of the [exits](Self::exits).
    pub(super) fn waiters(&self, exit: Kind) -> &Sides {
        self.waiters[usize::from(exit.earned)].as_ref().expect("every exit has its captures")
    }

    /// The columns at which steps of this kind arrive.
    #[inline(always)]
    pub(super) fn columns(&self, kind: Kind) -> &Columns {
        &self.columns[usize::from(kind.places)]
    }
}

/// A transition that is being filled in.
struct Renumbering {
    afterwards: Memories,
    transition: Vec<u32>,
    /// Neighbours often stay neighbours.
    likely: usize,
}

impl Renumbering {
    fn new(before: &Memories, afterwards: Memories) -> Self {
        Self { afterwards, transition: vec![FORBIDDEN; before.list().len()], likely: 0 }
    }

    /// Notes that the memory with the number `before` becomes this one.
    fn note(&mut self, before: usize, after: MoveMemory) {
        let likely = (self.afterwards.list().get(self.likely) == Some(&after)).then_some(self.likely);
        let number = likely.or_else(|| self.afterwards.number(after)).expect("no step leads beyond the bound");
        self.transition[before] = number as u32;
        self.likely = number + 1;
    }
}

/// Adds the steps of a mover with these `stones`, on an otherwise empty board.
fn add_turns(index: StateIndex, stones: PointSet, memories: &Memories, draft: &mut Draft) {
    let rules = index.rules();
    let pass = (rules.blocked() == Blocked::Pass).then(Move::pass);
    for step in rules.steps(stones, index.table().mover_hand, rules.board().all() - stones).chain(pass) {
        let changed: PointSet = step.from().into_iter().chain(step.to()).collect();
        let (after, places) = (stones.toggled(changed), changed.len() == 1);
        let mut by_captures: [Option<Renumbering>; 3] = Default::default();
        for (before, memory) in memories.list().iter().enumerate().filter(|(_, memory)| memory.allows(step)) {
            let earned = step.to().map_or(0, |to| memory.captures_earned(rules, after, to));
            let begin = || Renumbering::new(memories, Kind { places, earned }.arrival(index).memories(after));
            by_captures[usize::from(earned)]
                .get_or_insert_with(begin)
                .note(before, memory.after_step(rules, stones, step));
        }
        for (earned, renumbering) in (0..).zip(by_captures) {
            let kind = if changed.is_empty() { PASS } else { Kind { places, earned }.number() };
            renumbering.inspect(|renumbering| draft.add_step(changed, kind, &renumbering.transition));
        }
    }
}

/// Adds the ways in which a waiter with these `stones` can lose those that are `earned`.
fn add_captures(index: StateIndex, earned: u8, stones: PointSet, memories: &Memories, draft: &mut Draft) {
    let rules = index.rules();
    // A mill that finds nothing to take counts as a step that has earned nothing.
    for taken in captures(rules, stones, earned).into_iter().filter(|taken| taken.is_empty() == (earned == 0)) {
        let victim = Party::mover(rules, Kind::QUIET.leads_to(index.table(), taken.len()));
        let mut renumbering = Renumbering::new(memories, victim.memories(stones - taken));
        for (before, &memory) in memories.list().iter().enumerate() {
            let lose = |memory: MoveMemory, point| memory.after_capture(rules, point);
            renumbering.note(before, rules.board().points_in(taken).fold(memory, lose));
        }
        draft.add_step(taken, taken.len().into(), &renumbering.transition);
    }
}

/// Each set of the waiter's `stones` that a turn with so many captures `earned` may take. It may be the empty set.
fn captures(rules: Rules, stones: PointSet, earned: u8) -> Vec<PointSet> {
    let takeable = if earned == 0 { PointSet::EMPTY } else { rules.takeable(stones) };
    if takeable.is_empty() {
        return vec![PointSet::EMPTY];
    }
    let beginning_with = |first| captures(rules, stones - first, earned - 1).into_iter().map(move |rest| rest | first);
    let mut sets: Vec<PointSet> = rules.board().points_in(takeable).flat_map(beginning_with).collect();
    sets.sort_unstable();
    sets.dedup();
    sets
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use morris_game::{Position, Setup, Side};

    use super::*;
    use crate::simd::isa::Isa;

    #[test]
    fn the_steps_of_a_state_are_those_of_its_legal_moves() {
        let rules: Rules = "five,stones=5,same-stone=no,reclosing=two-moved".parse().unwrap();
        let index = StateIndex::new(rules, "4-4".parse().unwrap()).unwrap();
        let steps = Steps::new(&Geometry::new(rules, Isa::all().next().unwrap(), 5).unwrap(), index);
        let waiter = index.rows()[40];
        let columns = steps.columns(Kind::QUIET);
        let mut kinds = BTreeSet::new();
        for side in steps.movers.in_columns(columns, rules.board().all() - waiter, (0..columns.count()).collect()) {
            let setup = Setup { stones: [side.stones, waiter], hands: [0; 2], to_move: Side::White, pending: 0 };
            for (number, &memory) in index.mover().memories(side.stones).list().iter().enumerate() {
                let position = Position::new(rules, setup).unwrap().with_memory(memory).unwrap();
                let as_step = |(mv, next): (Move, Position)| {
                    let (kind, after) =
                        (Kind { places: false, earned: mv.is_capture().into() }, next.stones(Side::White));
                    (after, kind.number(), kind.arrival(index).memories(after).number(next.memory()).unwrap() as u32)
                };
                let free = side.steps().iter().filter(|step| !step.changed().meets(waiter));
                let found =
                    free.map(|&step| (side.stones.toggled(step.changed()), step.kind(), side.transition(step)[number]));
                let found: BTreeSet<_> = found.filter(|step| step.2 != FORBIDDEN).collect();
                assert_eq!(found, position.successors().into_iter().map(as_step).collect(), "{position}");
                kinds.extend(found.iter().map(|step| step.1));
            }
        }
        assert_eq!(kinds.len(), 2);
    }
}
