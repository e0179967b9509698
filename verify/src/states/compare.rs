//! The comparison of all states of a position with the best of their moves.
//!
//! Most turns lead to stones whose states all have one value, and take nothing. Those are worth the same in every state,
//! and are weighed once. Only the others are weighed state by state.

use rayon::prelude::*;

use super::load::{Column, States, renumber, with_memories};
use super::moves::{Landing, Move};
use super::score::Score;
use crate::board::Symmetry;
use crate::game::Blocked;
use crate::position::{Position, Side, Step};
use crate::ranks::combinations;
use crate::set::{Set, Union, members, pack, unpack};
use crate::state::Memories;
use crate::subject::{Lengths, Subject};
use crate::sweep::Cube;
use crate::table::Table;

/// Why a table has not passed.
pub(super) enum Fault {
    /// This state's value is not the best of its moves' values.
    Mismatch(Position),
    /// The usual file has another value for this position than its state 0.
    UnequalFiles(Position),
}

/// The test of one table.
pub(super) struct Test<'a> {
    pub(super) subject: Subject<'a>,
    pub(super) table: Table,
    pub(super) stored: &'a States,
    /// The values of the usual file.
    pub(super) usual: &'a [Cube],
    /// Where placements land, by the number of stones that they take.
    pub(super) placed: &'a [Landing<'a>],
    /// The same for moves and passes.
    pub(super) moved: &'a [Landing<'a>],
}

impl Test<'_> {
    /// Goes through the mover's stones up to symmetry, and through every place for the waiter's.
    pub(super) fn first_fault(&self, progress: &(dyn Fn(Table, u64) + Sync)) -> Option<Fault> {
        let (Subject { game, index, .. }, table) = (self.subject, self.table);
        let movers = index.rows(table.mover.into());
        let numbers_before = |nth: usize| (index.size(table) * nth / movers.len()) as u64;
        movers.par_iter().enumerate().find_map_first(|(nth, &stones)| {
            let free = game.board.all() & !stones;
            let mover = Side::new(stones, table.mover_hand);
            let new_move = |step: Step| {
                let landings = if matches!(step, Step::Place { .. }) { self.placed } else { self.moved };
                Move::new(self.subject, mover, step, landings)
            };
            let moves: Vec<Move> = game.steps(table, stones, free).map(new_move).collect();
            let mut tester = Tester::new(self, mover, &moves, new_move(Step::Pass));

            let points = Union::new(|bit| unpack(1 << bit, free));
            let mut waiters = combinations(free.count_ones() as usize, table.waiter.into());
            let fault = waiters.find_map(|column| tester.test(Side::new(points.of(column), table.waiter_hand)));
            progress(table, numbers_before(nth + 1) - numbers_before(nth));
            fault
        })
    }
}

/// The least score that a turn leaves to the other side, and what is left of that if any one stone must rest.
#[derive(Clone, Copy)]
struct Least {
    score: Score,
    /// The point that the turn starts from, if any.
    origin: Set,
    /// The least of the turns with another origin.
    runner_up: Score,
}

impl Least {
    const OF_NONE: Self = Self { score: Score::NONE, origin: 0, runner_up: Score::NONE };

    fn add(&mut self, origin: Set, score: Score) {
        if origin != self.origin {
            self.runner_up = self.runner_up.min(self.score.max(score));
        }
        if score < self.score {
            (self.score, self.origin) = (score, origin);
        }
    }

    fn with_resting(self, resting: Set) -> Score {
        if self.origin & resting == 0 { self.score } else { self.runner_up }
    }
}

/// A turn whose worth depends on the state.
struct Varying<'a> {
    step: &'a Move<'a>,
    /// It is a turn of the states in which the step takes so many stones.
    takes: usize,
    next: Column<'a>,
    /// Where the new numbers of the waiter's memories start, if `next` is a list.
    renumbered: usize,
}

/// Tests the positions that share the mover's stones.
struct Tester<'a> {
    test: &'a Test<'a>,
    mover: Side,
    moves: &'a [Move<'a>],
    pass: Move<'a>,
    /// None, and then each stone that may be the resting one.
    resting: Vec<Set>,
    own_lengths: Lengths,
    /// The least of the turns that are worth the same in every state.
    constant: Least,
    varying: Vec<Varying<'a>>,
    /// The lists that [`renumber`] has made for the position in hand.
    numbers: Vec<usize>,
}

impl<'a> Tester<'a> {
    fn new(test: &'a Test<'a>, mover: Side, moves: &'a [Move<'a>], pass: Move<'a>) -> Self {
        let candidates = members(Memories::of(mover, test.subject.game).resting());
        Self {
            test,
            mover,
            moves,
            pass,
            resting: [0].into_iter().chain(candidates.map(|point| 1 << point)).collect(),
            own_lengths: test.subject.own_lengths(test.table),
            constant: Least::OF_NONE,
            varying: Vec::new(),
            numbers: Vec::new(),
        }
    }

    fn test(&mut self, waiter: Side) -> Option<Fault> {
        let Subject { game, index, .. } = self.test.subject;
        let position = Position { mover: self.mover, waiter };
        let (row, symmetry) = index.classes(self.test.table.waiter.into()).find(waiter.stones);
        let free = game.board.all() & !symmetry.image(waiter.stones);
        let stored = self.test.stored.column(row, pack(symmetry.image(self.mover.stones), free));
        if stored.get(0) != self.usual(position) {
            return Some(Fault::UnequalFiles(position));
        }
        self.collect_turns(waiter);

        // Where neither the stored scores nor any turn depends on a part of the memory, one case stands for all.
        let is_listed = |column: Column| matches!(column, Column::Listed(..));
        let may_pass = game.blocked == Blocked::Passes && self.constant.runner_up == Score::NONE;
        let waiter_matters = is_listed(stored) || may_pass || self.varying.iter().any(|turn| is_listed(turn.next));
        let waiter_cases = if waiter_matters { Memories::of(waiter, game).count() } else { 1 };
        let mark_cases = if waiter_matters || !self.varying.is_empty() { self.pass.effects.len() } else { 1 };

        let stored_movers = self.renumber(self.mover, 0, symmetry, stored);
        let stored_waiters = self.renumber(waiter, 0, symmetry, stored);
        for marks in 0..mark_cases {
            for waiter_memory in 0..waiter_cases {
                let mut least = self.constant;
                for turn in self.varying.iter().filter(|turn| turn.step.effects[marks].takes == turn.takes) {
                    least.add(turn.step.step.origin(), self.score_after(turn, marks, waiter_memory));
                }
                for (rest, &resting) in self.resting.iter().enumerate() {
                    let mover_memory = marks * self.resting.len() + rest;
                    let stored = match stored {
                        Column::Same(score) => score,
                        Column::Listed(..) => {
                            let mover = self.numbers[stored_movers + mover_memory];
                            stored.get(mover * waiter_cases + self.numbers[stored_waiters + waiter_memory])
                        }
                    };
                    let expected = match least.with_resting(resting) {
                        Score::NONE => self.when_blocked(waiter, marks, waiter_memory),
                        least => least.before_move(game.limit, self.own_lengths),
                    };
                    if stored != expected {
                        return Some(Fault::Mismatch(with_memories(game, position, mover_memory, waiter_memory)));
                    }
                }
            }
        }
        None
    }

    /// The score of a position with an empty memory in the usual file.
    fn usual(&self, position: Position) -> Score {
        let Test { subject, table, usual, .. } = *self.test;
        let occupied = position.mover.stones | position.waiter.stones;
        let (row, symmetry) = subject.index.classes(table.on_board()).find(occupied);
        let cell = pack(symmetry.image(position.waiter.stones), symmetry.image(occupied));
        Score::new(usual[row].value(cell, subject.reading(self.own_lengths)), self.own_lengths)
    }

    /// Sorts the turns into the constant and the varying.
    fn collect_turns(&mut self, waiter: Side) {
        self.constant = Least::OF_NONE;
        self.varying.clear();
        self.numbers.clear();
        for step in self.moves.iter().filter(|step| step.step.target() & waiter.stones == 0) {
            for takes in members(step.may_take) {
                self.collect_captures(step, takes, waiter, 0, 0);
            }
        }
    }

    /// Adds the turns in which `step` takes up to `takes` stones, of which the `count` stones `taken` are gone already.
    fn collect_captures(&mut self, step: &'a Move<'a>, takes: usize, waiter: Side, taken: Set, count: usize) {
        let left = waiter.stones & !taken;
        let takeable = if count < takes { self.test.subject.game.takeable(left) } else { 0 };
        for point in members(takeable) {
            self.collect_captures(step, takes, waiter, taken | 1 << point, count + 1);
        }
        if takeable != 0 {
            return;
        }
        match step.lands(count, left) {
            Column::Same(score) if step.may_take == 1 << takes => self.constant.add(step.step.origin(), score),
            next => {
                let renumbered = self.renumber(waiter, taken, step.symmetry, next);
                self.varying.push(Varying { step, takes, next, renumbered });
            }
        }
    }

    /// Lists the numbers that a side's memories have in `column`, if that needs them, and says where they start.
    fn renumber(&mut self, side: Side, taken: Set, symmetry: &Symmetry, column: Column) -> usize {
        let start = self.numbers.len();
        if matches!(column, Column::Listed(..)) {
            renumber(self.test.subject.game, side, taken, symmetry, &mut self.numbers);
        }
        start
    }

    fn score_after(&self, turn: &Varying, marks: usize, waiter_memory: usize) -> Score {
        match turn.next {
            Column::Same(score) => score,
            Column::Listed(..) => {
                let next_mover = self.numbers[turn.renumbered + waiter_memory];
                turn.next.get(next_mover * turn.step.memories + turn.step.effects[marks].memory)
            }
        }
    }

    /// The score of a state that has no placement or move.
    fn when_blocked(&self, waiter: Side, marks: usize, waiter_memory: usize) -> Score {
        let (game, pass) = (self.test.subject.game, &self.pass);
        if let Blocked::Ends(value) = game.blocked {
            return Score::new(value, self.own_lengths);
        }
        let waiter = Side { memory: Memories::of(waiter, game).get(waiter_memory), ..waiter };
        let image = waiter.image(pass.symmetry);
        let next_mover = Memories::of(image, game).number(image.memory);
        let next = pass.lands(0, waiter.stones).get(next_mover * pass.memories + pass.effects[marks].memory);
        next.before_move(game.limit, self.own_lengths)
    }
}
