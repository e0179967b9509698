//! The comparison of all states of a row with the best of their moves.
//!
//! Most turns lead to stones whose states all have one score. Those are worth the same under all marks, and are weighed
//! once. The others are weighed memory by memory, and only if they can do better somewhere.

use std::iter;

use super::landing::{Arrival, Landing, Part};
use super::moves::{ABSENT, Kind, Move, Moves, NOWHERE};
use super::sides::Movers;
use super::waiter::Waiter;
use super::word::Word;
use crate::board::Symmetry;
use crate::game::Blocked;
use crate::position::Position;
use crate::ranks::Ranks;
use crate::row::{Column, Row};
use crate::score::Score;
use crate::set::{Set, members, pack};
use crate::state::Memories;
use crate::subject::Subject;
use crate::table::Table;

/// The case that no stone rests, in a set of cases whose other members are the stones that may.
const NONE_RESTS: Set = 1 << 31;

/// What the tests of a table's rows share.
pub(super) struct Test<'a> {
    pub(super) subject: Subject<'a>,
    pub(super) table: Table,
    pub(super) movers: &'a Movers,
    /// For each row of the mover's stones.
    pub(super) moves: &'a [Moves],
    pub(super) landings: &'a [Landing<'a>],
    pub(super) ranks: Ranks,
}

impl Test<'_> {
    /// A state of a waiter's row whose score is not the best of its moves' scores. There are `parts` for each landing.
    pub(super) fn first_mismatch<W: Word>(
        &self,
        waiter: &Waiter,
        row: &Row,
        parts: &[Vec<Part<W>>],
    ) -> Option<Position> {
        let (game, board) = (self.subject.game, &*self.subject.game.board);
        let (mut lists, mut arrivals) = (Vec::new(), [(); Kind::COUNT].map(|()| (&self.ranks, Vec::new())));
        for (landing, parts) in iter::zip(self.landings, parts) {
            arrivals[landing.kind.number()] = (&landing.ranks, landing.arrivals(waiter, parts, &mut lists));
        }
        let bits_in = |frame: &Symmetry| {
            let bit = |point: usize| pack(1 << frame.origins[point], board.all() & !waiter.stones);
            std::array::from_fn(|point| if point < board.names.len() { bit(point) } else { 0 })
        };
        let bits = board.symmetries.iter().map(bits_in).collect();
        let (varying, least, stored) = (Vec::new(), Vec::new(), Vec::new());
        let mut tester = Tester { test: self, waiter, row, arrivals, lists, bits, varying, least, stored };

        for (class, moves) in self.moves.iter().enumerate().filter(|(_, moves)| moves.marks > 0) {
            for frame in moves.class.frames(board, &waiter.images) {
                let Some([mover_memory, waiter_memory]) = tester.test(class, frame) else { continue };
                let stones = board.inverse(frame).image(moves.class.stones);
                let mut wrong = Position::new(self.table, stones, waiter.stones);
                let [movers, waiters] = Memories::of_both(game, wrong);
                wrong.mover.memory = movers.get(self.movers.numbers(class, frame)[mover_memory] as usize);
                wrong.waiter.memory = waiters.get(waiter_memory);
                return Some(wrong);
            }
        }
        None
    }
}

/// The least score that a turn leaves to the other side, and what is left of that if any one stone must rest.
#[derive(Clone, Copy)]
struct Least {
    score: Score,
    /// The stone whose rest forbids that turn, if any.
    stone: Set,
    /// The least of the turns of other stones.
    runner_up: Score,
}

impl Least {
    const OF_NONE: Self = Self { score: Score::NONE, stone: 0, runner_up: Score::NONE };

    fn add(&mut self, stone: Set, score: Score) {
        let displaced = if stone == self.stone { Score::NONE } else { self.score.max(score) };
        self.runner_up = self.runner_up.min(displaced);
        self.stone = if score < self.score { stone } else { self.stone };
        self.score = self.score.min(score);
    }

    fn in_case(self, case: Set) -> Score {
        if self.stone & case == 0 { self.score } else { self.runner_up }
    }

    /// The greatest score of any case.
    fn at_most(self) -> Score {
        self.in_case(self.stone)
    }
}

/// A turn whose worth depends on the state.
struct Varying<'a> {
    step: &'a Move,
    /// The cases of a resting stone in which it is legal.
    cases: Set,
    arrival: Arrival,
}

/// Tests the positions that share the waiter's stones.
struct Tester<'a, W> {
    test: &'a Test<'a>,
    waiter: &'a Waiter<'a>,
    row: &'a Row,
    /// By the kind of turn, and then by the rank of the mover's new stones.
    arrivals: [(&'a Ranks, Vec<Arrival>); Kind::COUNT],
    lists: Vec<W>,
    /// For each frame, the bit that each point has in a column. The waiter's points have none, nor has [`NOWHERE`].
    bits: Vec<[u32; 32]>,
    varying: Vec<Varying<'a>>,
    /// The least scores after a turn, for each set of marks.
    least: Vec<W>,
    /// The stored scores, for each memory of the mover.
    stored: Vec<W>,
}

impl<W: Word> Tester<'_, W> {
    /// Tests the stones that `frame` takes to a row of the mover's. Of a wrong state it gives the number of the mover's
    /// memory in that row, and that of the waiter's.
    fn test(&mut self, class: usize, frame: &Symmetry) -> Option<[usize; 2]> {
        let Test { subject, table, .. } = *self.test;
        let (game, moves, lengths) = (subject.game, &self.test.moves[class], subject.own_lengths(table));
        let column = pack(game.board.inverse(frame).image(moves.class.stones), game.board.all() & !self.waiter.stones);
        let stored = self.row.column(self.test.ranks.of(column));
        let (constant, blocked) = self.sort_turns(class, frame, column);

        if let (Column::Plain(stored), true, 0) = (stored, self.varying.is_empty(), blocked) {
            let fits = |least| W::all(least).before_move(game.limit, lengths).first_difference(W::all(stored)) > 0;
            if fits(constant.score) && fits(constant.at_most()) {
                return None;
            }
        }

        let numbers = self.test.movers.numbers(class, frame);
        let rests = moves.resting.count_ones() as usize + 1;
        self.stored.resize(numbers.len(), W::all(Score::NONE));
        self.least.resize(moves.marks, W::all(Score::NONE));
        for word in 0..self.waiter.memories.div_ceil(W::LANES) {
            let first = word * W::LANES;
            let lanes = W::LANES.min(self.waiter.memories - first);
            match stored {
                Column::Plain(score) => self.stored.fill(W::all(score)),
                Column::Mixed(list) => W::read(self.row, list, first, &mut self.stored),
            }
            let cases = iter::once(NONE_RESTS).chain(members(moves.resting).map(|point| 1 << point));
            for (rest, case) in cases.enumerate() {
                self.least.fill(W::all(constant.in_case(case)));
                for turn in self.varying.iter().filter(|turn| turn.cases & case != 0) {
                    lower(&mut self.least, moves.effects(turn.step, frame), turn.arrival, word, &self.lists);
                }
                let verdict = match game.blocked {
                    Blocked::Ends(value) if blocked & case != 0 => Some(W::all(Score::new(value, lengths))),
                    _ => None,
                };
                for (marks, least) in self.least.iter().enumerate() {
                    let expected = verdict.unwrap_or_else(|| least.before_move(game.limit, lengths));
                    let memory = marks * rests + rest;
                    let lane = expected.first_difference(self.stored[numbers[memory] as usize]);
                    if lane < lanes {
                        return Some([memory, first + lane]);
                    }
                }
            }
        }
        None
    }

    /// Lists the varying turns that can matter. Gives the least of the others, and the cases in which the mover has no
    /// placement or move.
    fn sort_turns(&mut self, class: usize, frame: &Symmetry, column: u32) -> (Least, Set) {
        let (moves, bits) = (&self.test.moves[class], &self.bits[frame.number]);
        let every_case = moves.resting | NONE_RESTS;
        let (mut constant, mut blocked) = (Least::OF_NONE, every_case);
        self.varying.clear();
        for step in &moves.list {
            let is_pass = step.to == NOWHERE;
            let [from, to] = [step.from, step.to].map(|point| bits[usize::from(point % 32)]);
            if to == 0 && !(is_pass && blocked != 0) {
                continue;
            }
            let (ranks, arrivals) = &self.arrivals[step.kind.number()];
            let arrival = arrivals[ranks.of(column ^ from ^ to)];
            assert!(arrival.least != Score::NONE, "every row that a move leads to has been read");
            if is_pass {
                self.varying.push(Varying { step, cases: blocked, arrival });
                continue;
            }
            let stone = 1 << step.from & moves.resting;
            blocked &= stone;
            if step.is_certain && arrival.memories == 0 {
                constant.add(stone, arrival.least);
                if constant.at_most() == Score::LOST {
                    break;
                }
            } else {
                self.varying.push(Varying { step, cases: every_case & !stone, arrival });
            }
        }
        self.varying.retain(|turn| turn.arrival.least < constant.at_most());
        (constant, blocked)
    }
}

/// Lowers the score of each set of marks to the one that a turn with these effects leads to, in one word of lanes.
fn lower<W: Word>(least: &mut [W], effects: &[u32], arrival: Arrival, word: usize, lists: &[W]) {
    let memories = arrival.memories as usize;
    let list = &lists[arrival.start as usize + word * memories..][..memories];
    for (least, &effect) in iter::zip(least, effects).filter(|&(_, &effect)| effect != ABSENT) {
        *least = least.lesser(if memories == 0 { W::all(arrival.least) } else { list[effect as usize] });
    }
}
