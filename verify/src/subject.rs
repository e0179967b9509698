//! What a test is about: a game, the numbers of its positions, and how much of each value counts.

use crate::game::Game;
use crate::index::Index;
use crate::measure::Measure;
use crate::table::Table;

#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub(crate) game: &'a Game,
    pub(crate) index: &'a Index,
    pub(crate) measure: Measure,
}

/// Which lengths go with a table's results, when a test reads them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Lengths {
    /// Those that are claimed.
    Stored,
    /// Zero: either lengths do not count, or the turn that has led here ends a distance.
    Zero,
    /// One: no distance is stored, but the mover has to place a stone.
    One,
}

impl Subject<'_> {
    /// What is claimed of this table's values.
    pub(crate) fn stored(self, table: Table) -> Measure {
        match self.measure {
            Measure::Distances if !self.game.can_cycle(table) => Measure::Results,
            measure => measure,
        }
    }

    /// The lengths to test in a table.
    pub(crate) fn own_lengths(self, table: Table) -> Lengths {
        if self.stored(table) == Measure::Results { Lengths::Zero } else { Lengths::Stored }
    }

    /// The lengths that a turn into `next` adds its one ply to.
    pub(crate) fn lengths_after(self, next: Table, resets_clock: bool) -> Lengths {
        if resets_clock || self.measure != Measure::Distances {
            self.lengths_after_reset()
        } else if self.game.can_cycle(next) {
            Lengths::Stored
        } else {
            // One side has just moved, so it is the other that may not.
            Lengths::One
        }
    }

    /// The lengths that a capture or a placement adds its one ply to.
    pub(crate) fn lengths_after_reset(self) -> Lengths {
        if self.measure == Measure::Plies { Lengths::Stored } else { Lengths::Zero }
    }

    /// What to read of a table in order to have these lengths.
    pub(crate) fn reading(self, lengths: Lengths) -> Measure {
        if lengths == Lengths::Stored { self.measure } else { Measure::Results }
    }
}
