//! What steps are worth, once the mover's stones have arrived.
//!
//! All positions of a row have the same waiter, so many of their steps arrive at the same stones. What those are worth
//! lies in other rows, turned by a symmetry and numbered from the other side. It is fetched once, and put in the
//! numbers of the row at work.

use std::cell::OnceCell;

use morris_db::storage::states::{Column, Memories, Score};
use morris_game::{PointSet, Rules, Symmetry};

use super::renumberings::{Renumberings, renumbering};
use super::values::{Scale, Values};

/// The scores that the processor compares at once. Lists over the waiter's memories are filled up to a multiple.
pub(super) const LANES: usize = 8;

/// A table that turns lead to.
#[derive(Clone, Copy)]
pub(super) enum Target<'a> {
    /// All its states have this score.
    Constant(Score),
    /// Its scores, and the renumberings of its waiter's stones.
    Table(&'a Values, &'a Renumberings),
}

/// One way to finish a turn: the stones that the waiter has left, and the table that follows.
pub(super) struct Finish<'a> {
    left: PointSet,
    target: Target<'a>,
    /// By the symmetry that leads to the target's row.
    renumberings: [OnceCell<Renumbering>; 16],
}

/// The numbers that the waiter's memories have in a target.
struct Renumbering {
    numbers: Box<[u32]>,
    /// How many memories it has there.
    memories: usize,
}

impl Renumbering {
    fn new(rules: Rules, waiter: Waiter, left: PointSet, turn: &Symmetry) -> Self {
        let numbers = renumbering(rules, waiter.stones, left, waiter.hand, turn);
        Self { numbers, memories: Memories::count(rules, left, waiter.hand) }
    }
}

impl<'a> Finish<'a> {
    pub(super) fn new(left: PointSet, target: Target<'a>) -> Self {
        Self { left, target, renumberings: Default::default() }
    }
}

/// The waiter of the row at work.
#[derive(Clone, Copy)]
pub(super) struct Waiter {
    pub(super) stones: PointSet,
    pub(super) hand: u8,
    pub(super) memories: usize,
}

impl Waiter {
    /// The length of a list over its memories.
    #[inline]
    pub(super) fn stride(self) -> usize {
        self.memories.next_multiple_of(LANES)
    }
}

/// What arriving at some stones is worth to the mover.
#[derive(Clone, Copy)]
pub(super) enum Gain<'a> {
    /// The same under all memories.
    Plain(Score),
    /// For each memory that the mover then has, a list over the waiter's memories before the turn.
    Mixed(&'a [Score]),
}

#[derive(Clone, Copy)]
enum Fetched {
    Plain(Score),
    /// Where its lists begin.
    Mixed(u32),
}

/// The gains of one kind of step, in one row.
pub(super) struct Gains<'a> {
    rules: Rules,
    scale: Scale,
    waiter: Waiter,
    finishes: Vec<Finish<'a>>,
    /// By the column of the mover's stones after the step.
    fetched: Vec<Option<Fetched>>,
    lists: Vec<Score>,
    unpacked: Vec<Score>,
}

impl<'a> Gains<'a> {
    /// The mover chooses the best of the `finishes`. Its stones can arrive in so many `columns`.
    pub(super) fn new(rules: Rules, scale: Scale, waiter: Waiter, finishes: Vec<Finish<'a>>, columns: usize) -> Self {
        Self { rules, scale, waiter, finishes, fetched: vec![None; columns], lists: Vec::new(), unpacked: Vec::new() }
    }

    /// What it is worth to arrive at `stones`, which have this `column`.
    #[inline]
    pub(super) fn of(&mut self, stones: PointSet, column: usize) -> Gain<'_> {
        let fetched = self.fetched[column].unwrap_or_else(|| self.fetch(stones));
        self.fetched[column] = Some(fetched);
        match fetched {
            Fetched::Plain(score) => Gain::Plain(score),
            Fetched::Mixed(start) => Gain::Mixed(&self.lists[start as usize..]),
        }
    }

    fn fetch(&mut self, stones: PointSet) -> Fetched {
        let Self { rules, scale, waiter, .. } = *self;
        let start = self.lists.len();
        let mut plain = Score::LOST;
        for finish in &self.finishes {
            let (values, class) = match finish.target {
                Target::Table(values, renumberings) => (values, renumberings.of(stones)),
                Target::Constant(score) => {
                    plain = plain.max(scale.before_move(score));
                    continue;
                }
            };
            // In the target the sides have changed roles: the row is the mover's, and the column the waiter's.
            let turn = &rules.board().symmetries()[class.symmetry()];
            let column = values.index.column(turn.apply(stones), turn.apply(finish.left));
            match values.rows[class.row].column(column) {
                Column::Plain(score) => plain = plain.max(scale.before_move(score)),
                Column::Mixed(packed) => {
                    let theirs = finish.renumberings[class.symmetry()]
                        .get_or_init(|| Renumbering::new(rules, waiter, finish.left, turn));
                    let ours = class.renumbering;
                    let scores = packed.unpack(theirs.memories * ours.len(), &mut self.unpacked);
                    // The lists hold what is worst for the waiter, until all finishes have been seen.
                    self.lists.resize(start + ours.len() * waiter.stride(), Score::WON);
                    for (list, &our) in self.lists[start..].chunks_exact_mut(waiter.stride()).zip(ours) {
                        for (worst, &their) in list.iter_mut().zip(&theirs.numbers) {
                            *worst = scores[their as usize * ours.len() + our as usize].min(*worst);
                        }
                    }
                }
            }
            if plain == scale.best_move() {
                self.lists.truncate(start);
                break;
            }
        }
        if self.lists.len() == start {
            return Fetched::Plain(plain);
        }
        self.lists[start..].iter_mut().for_each(|gain| *gain = plain.max(scale.before_move(*gain)));
        Fetched::Mixed(start as u32)
    }
}
