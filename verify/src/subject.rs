//! What a test is about: a game, the numbers of its positions, and how much of each value counts.

use std::collections::BTreeSet;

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

    /// The same test of the results alone.
    pub(crate) fn of_results(self) -> Self {
        Self { measure: Measure::Results, ..self }
    }

    /// Whether the results follow from each other alone, and the distances from them and those of the losses.
    pub(crate) fn has_free_distances(self) -> bool {
        self.measure == Measure::Distances && self.game.limit.is_none()
    }

    /// Whether a claim may leave out the distances of this table's wins.
    pub(crate) fn may_omit_wins(self, table: Table) -> bool {
        self.has_free_distances() && self.game.can_cycle(table) && !self.game.has_states(table)
    }

    /// The tables that a test of `tables` reads: themselves, those that a turn leads to and, where the distance of a win
    /// there may have to be worked out, those that its turns lead to.
    pub(crate) fn reads(self, tables: impl IntoIterator<Item = Table>) -> BTreeSet<Table> {
        let mut read = BTreeSet::new();
        for table in tables {
            read.insert(table);
            read.extend(self.game.successors(table));
            if self.may_omit_wins(table) {
                read.extend(self.game.successors(table.mirror()));
            }
        }
        read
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
