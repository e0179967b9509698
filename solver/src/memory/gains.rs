//! What it is worth to arrive at some stones with some memory.
//!
//! That is a *gain*. All positions of a row have the same waiter, so the gains that they need make a row themselves.

use super::matrix::Worths;
use super::row::WorthRow;
use super::scale::Scale;

/// A column whose gains have changed, and for which of the mover's memories.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Change(u32);

impl Change {
    /// The longest [period](super::steps::Steps::period). The other bits are enough for any column.
    const PERIOD: u32 = 13;

    #[inline(always)]
    pub(super) fn column(self) -> usize {
        (self.0 >> Self::PERIOD) as usize
    }

    /// A bit for each remainder that the numbers of those memories leave, when they are divided by the period.
    #[inline(always)]
    pub(super) fn remainders(self) -> u32 {
        self.0 % (1 << Self::PERIOD)
    }
}

/// The changes to a row's gains since its positions were last judged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Changes {
    Few(Vec<Change>),
    /// So many that all positions may as well be judged, and the list is not worth its memory.
    Many,
}

impl Default for Changes {
    fn default() -> Self {
        Self::Few(Vec::new())
    }
}

impl Changes {
    /// They are many once there is more than one for so many columns.
    const COLUMNS_TO_A_CHANGE: usize = 4;

    pub(super) fn is_empty(&self) -> bool {
        matches!(self, Self::Few(changes) if changes.is_empty())
    }

    /// Adds a `change` to a row of so many `columns`.
    #[inline(always)]
    fn add(&mut self, change: Change, columns: usize) {
        let Self::Few(changes) = self else { return };
        changes.push(change);
        if changes.len() * Self::COLUMNS_TO_A_CHANGE > columns {
            *self = Self::Many;
        }
    }
}

/// The size of a matrix of gains, and the period of the memories of its lists.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) lists: usize,
    pub(super) lanes: usize,
    pub(super) period: usize,
}

/// The gains of one kind of step in one row.
#[derive(Clone, Default)]
pub(super) struct GainRow {
    pub(super) worths: WorthRow,
    pub(super) changes: Changes,
}

impl GainRow {
    /// Gives a column these `gains`. Mixed ones must be followed by an [overrun](super::matrix::OVERRUN).
    #[inline(always)]
    pub(super) fn update<S: Scale>(&mut self, column: usize, gains: Worths<'_>, shape: Shape) {
        let mut remainders = u32::from(shape.period == 1);
        if shape.period > 1 {
            let old = self.worths.get::<S>(column);
            for (list, remainder) in (0..shape.lists).zip((0..shape.period).cycle()) {
                remainders |= u32::from(gains.differs_from::<S>(old, list, shape.lanes)) << remainder;
            }
        }
        let exact = match gains {
            Worths::Mixed(packed) => Worths::Mixed(&packed[..shape.bytes::<S>()]),
            plain => plain,
        };
        if self.worths.set::<S>(column, exact) {
            self.changes.add(Change((column as u32) << Change::PERIOD | remainders), self.worths.room());
        }
    }
}

impl Shape {
    /// The size of such a matrix when it is packed.
    #[inline(always)]
    pub(super) fn bytes<S: Scale>(self) -> usize {
        (self.lists * self.lanes * S::BITS).div_ceil(8)
    }
}

#[cfg(test)]
mod tests {
    use morris_sets::choose;

    use super::super::scale::{Results, WORST};
    use super::*;

    #[test]
    fn a_change_names_its_column_and_its_lists_by_their_remainders() {
        let (column, shape) = (choose(21, 10) - 1, Shape { lists: 6, lanes: 4, period: 3 });
        let mut row = GainRow { worths: WorthRow::plain(column + 1, WORST), changes: Changes::default() };
        for packed in [[0x10, 0, 0], [0x10, 0, 0], [0x10, 0x80, 0x20]] {
            row.update::<Results>(column, Worths::Mixed(&[&packed[..], &[0xff; 8]].concat()), shape);
        }
        let Changes::Few(changes) = &row.changes else { panic!("two changes are few") };
        let changes = changes.iter().map(|change| (change.column(), change.remainders()));
        assert_eq!(Vec::from_iter(changes), [(column, 0b010), (column, 0b101)]);

        (0..column / 3).for_each(|column| row.update::<Results>(column, Worths::Plain(1), shape));
        assert_eq!(row.changes, Changes::Many);
    }
}
