//! What a mover's stones can do, worked out once for all the places of the waiter's stones.

use super::load::{Column, States};
use super::score::Score;
use crate::board::Symmetry;
use crate::position::{Side, Step};
use crate::set::{Set, Union, pack};
use crate::state::Memories;
use crate::subject::Subject;

/// A table that turns lead to.
#[derive(Clone, Copy)]
pub(super) enum Landing<'a> {
    /// The game is over there, with this score.
    Over(Score),
    States(&'a States),
}

/// What a step does under one set of the mover's marks.
#[derive(Clone, Copy)]
pub(super) struct Effect {
    /// How many stones it takes, if so many may be taken.
    pub(super) takes: usize,
    /// The number of the mover's new memory, in the row that the step leads to.
    pub(super) memory: usize,
}

/// A step of the mover. Its stones then become the waiter's, so it leads to one row wherever the other side stands.
pub(super) struct Move<'a> {
    pub(super) step: Step,
    /// For each set of the mover's marks, in the order of their numbers. A resting stone changes only what is legal.
    pub(super) effects: Vec<Effect>,
    /// Bit `n` is set if some effect takes `n` stones.
    pub(super) may_take: u8,
    /// The count of the mover's memories after the step.
    pub(super) memories: usize,
    /// Takes the mover's new stones to their row.
    pub(super) symmetry: &'a Symmetry,
    row: usize,
    /// The column in that row of a set of the other side's stones.
    columns: Union<u32>,
    /// By the number of stones taken.
    landings: &'a [Landing<'a>],
}

impl<'a> Move<'a> {
    pub(super) fn new(subject: Subject<'a>, mover: Side, step: Step, landings: &'a [Landing<'a>]) -> Self {
        let game = subject.game;
        let (moved, _) = game.after_step(mover, step);
        let (row, symmetry) = subject.index.find(moved.stones);
        let (before, after) = (Memories::of(mover, game), Memories::of(moved.image(symmetry), game));

        let effect = |number: usize| {
            let (moved, takes) = game.after_step(Side { memory: before.get(number), ..mover }, step);
            Effect { takes, memory: after.number(moved.memory.image(symmetry)) }
        };
        let rests = before.resting().count_ones() as usize + 1;
        let effects: Vec<Effect> = (0..before.count()).step_by(rests).map(effect).collect();
        let may_take = effects.iter().fold(0, |counts, effect| counts | 1 << effect.takes);

        let free = game.board.all() & !symmetry.image(moved.stones);
        let columns = Union::new(|point| pack(symmetry.image(1 << point), free));
        Self { step, effects, may_take, memories: after.count(), symmetry, row, columns, landings }
    }

    /// The states that the step leads to, if the other side has lost so many stones and has these left.
    pub(super) fn lands(&self, taken: usize, left: Set) -> Column<'a> {
        match self.landings[taken] {
            Landing::Over(score) => Column::Same(score),
            Landing::States(states) => states.column(self.row, self.columns.of(left)),
        }
    }
}
