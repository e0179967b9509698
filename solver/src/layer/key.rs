//! What names a layer, and which layers its turns lead to.

use std::fmt;

use morris_game::{Rules, Table};
use morris_sets::Rows;

use crate::kernel::hop::Motion;

/// The stones that a mill needs.
const MILL: u8 = 3;
/// To set up a row's relabellings costs as much as to work through this many cells.
const CELLS_PER_ROW_SET_UP: u64 = 6000;

/// The positions with these hands and so many stones on the board, however those are shared between the sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Layer {
    pub(crate) mover_hand: u8,
    pub(crate) waiter_hand: u8,
    pub(crate) stones: u8,
}

impl Layer {
    pub(crate) fn of(table: Table) -> Self {
        Self { mover_hand: table.mover_hand, waiter_hand: table.waiter_hand, stones: table.on_board() }
    }

    /// The table in which the waiter has this many of the stones.
    pub(crate) fn table(self, waiter: u8) -> Table {
        Table { mover: self.stones - waiter, waiter, mover_hand: self.mover_hand, waiter_hand: self.waiter_hand }
    }

    pub(crate) fn is_full(self, rules: Rules) -> bool {
        usize::from(self.stones) == rules.board().points().len()
    }

    /// Whether the mover can begin a turn with this motion. A flight counts as a slide.
    pub(crate) fn allows(self, rules: Rules, motion: Motion) -> bool {
        let has_a_stone_for_it = match motion {
            Motion::Place => self.mover_hand > 0,
            Motion::Slide => rules.may_move(self.mover_hand) && self.stones > 0,
            Motion::Take => false,
        };
        has_a_stone_for_it && !self.is_full(rules)
    }

    /// How the mover can begin a turn.
    pub(crate) fn motions(self, rules: Rules) -> impl Iterator<Item = Motion> {
        [Motion::Place, Motion::Slide].into_iter().filter(move |&motion| self.allows(rules, motion))
    }

    /// Where a motion leads. A capture is the end of the turn that led here, and takes one of the mover's stones.
    pub(crate) fn after(self, motion: Motion) -> Self {
        let Self { mover_hand, waiter_hand, stones } = self;
        match motion {
            Motion::Place => Self { mover_hand: waiter_hand, waiter_hand: mover_hand - 1, stones: stones + 1 },
            Motion::Slide => Self { mover_hand: waiter_hand, waiter_hand: mover_hand, stones },
            Motion::Take => Self { stones: stones - 1, ..self },
        }
    }

    /// Whether both sides may slide, so that play can go round and round.
    pub(crate) fn cycles(self, rules: Rules) -> bool {
        self.allows(rules, Motion::Slide) && rules.may_move(self.waiter_hand)
    }

    /// Whether this motion is an exit even when it takes nothing.
    pub(crate) fn is_left_by(self, rules: Rules, motion: Motion) -> bool {
        motion == Motion::Place || !self.cycles(rules)
    }

    /// The most stones that a turn takes if it begins with this motion.
    pub(crate) fn most_taken(self, rules: Rules, motion: Motion) -> u8 {
        // A sliding stone leaves one of its lines, and without diagonals only one other remains.
        let may_close_two = motion == Motion::Place || rules.diagonals();
        let earned = if may_close_two { rules.double_mill() } else { 1 };
        let besides_the_mill = self.after(motion).stones.saturating_sub(MILL);
        earned.min(besides_the_mill)
    }

    /// The layers that this one's exits lead to.
    pub(crate) fn exits(self, rules: Rules) -> impl Iterator<Item = Self> {
        self.motions(rules).flat_map(move |motion| {
            let next = self.after(motion);
            let fewest_taken = if self.is_left_by(rules, motion) { 0 } else { 1 };
            (fewest_taken..=self.most_taken(rules, motion))
                .map(move |taken| Self { stones: next.stones - taken, ..next })
        })
    }

    pub(crate) fn rows(self, rules: Rules) -> usize {
        Rows::of(rules, self.stones).sets().len()
    }

    /// The number of columns in all rows.
    pub(crate) fn cells(self, rules: Rules) -> u64 {
        (self.rows(rules) as u64) << self.stones
    }

    /// What a pass over the layer costs, in cells.
    pub(crate) fn effort(self, rules: Rules) -> u64 {
        self.cells(rules) + CELLS_PER_ROW_SET_UP * self.rows(rules) as u64
    }
}

impl fmt::Display for Layer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} stones, hands {}-{}", self.stones, self.mover_hand, self.waiter_hand)
    }
}
