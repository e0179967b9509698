//! What it is worth to arrive at some stones with some memory.
//!
//! That is a *gain*. All positions of a row have the same waiter, so the gains that they need make a row themselves.

use super::matrix::Worths;
use super::row::WorthRow;
use super::scale::Scale;

/// The columns whose gains have changed since the positions of their row were last judged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Changes {
    Few(Vec<u32>),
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
        matches!(self, Self::Few(columns) if columns.is_empty())
    }
}

/// The gains of one kind of step in one row.
#[derive(Clone, Default)]
pub(super) struct GainRow {
    pub(super) worths: WorthRow,
    pub(super) changes: Changes,
}

impl GainRow {
    /// Gives a column these `gains`, and notes if they are new.
    #[inline(always)]
    pub(super) fn update<S: Scale>(&mut self, column: usize, gains: Worths<'_>) {
        if self.worths.set::<S>(column, gains)
            && let Changes::Few(columns) = &mut self.changes
        {
            columns.push(column as u32);
            if columns.len() * Changes::COLUMNS_TO_A_CHANGE > self.worths.room() {
                self.changes = Changes::Many;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::scale::{Results, WORST};
    use super::*;

    #[test]
    fn only_new_gains_are_changes_and_only_few_are_listed() {
        let mut row = GainRow { worths: WorthRow::plain(1000, WORST), changes: Changes::default() };
        for (column, gains) in
            [(3, Worths::Plain(WORST)), (7, Worths::Mixed(&[5])), (7, Worths::Mixed(&[5])), (2, Worths::Plain(1))]
        {
            row.update::<Results>(column, gains);
        }
        assert_eq!(row.changes, Changes::Few(vec![7, 2]));
        (0..500).for_each(|column| row.update::<Results>(column, Worths::Plain(1)));
        assert_eq!(row.changes, Changes::Many);
    }
}
