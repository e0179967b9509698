//! Checking move numbers. One that is out of step is the only sign that a move of the opening has been left out.

use crate::Side;
use crate::notation::record::Record;

/// The move numbers of a game so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Numbering {
    #[default]
    Unnumbered,
    /// All have fitted, and this was the last.
    InStep(u16),
    /// One has not fitted, so the rest tell nothing more.
    OutOfStep,
}

impl Numbering {
    /// Whether the next move of `record` can have this number, by any way of counting.
    pub(super) fn fits(self, record: &Record, number: u16, is_blacks: bool) -> bool {
        let is_repeated = self == Self::InStep(number);
        let is_next = number.checked_sub(1).is_some_and(|last| self == Self::InStep(last));
        let (plies, first, number) = (record.moves().len(), usize::from(record.first_number), usize::from(number));

        let side_fits = is_blacks || is_repeated || record.end().to_move() == Side::White;
        let counts_whites_moves = side_fits && number == record.number(plies);
        let counts_pairs = 2 * number == 2 * first + plies;
        let counts_plies = is_next && number == first + plies;
        counts_whites_moves || counts_pairs || counts_plies
    }

    /// Takes the number of the next move of `record`. Returns a note if it is the first that does not fit.
    pub(super) fn take(&mut self, record: &Record, line: usize, number: u16, is_blacks: bool) -> Option<String> {
        if *self == Self::OutOfStep {
            return None;
        }
        if self.fits(record, number, is_blacks) {
            *self = Self::InStep(number);
            return None;
        }
        *self = Self::OutOfStep;
        let due = record.label(record.moves().len());
        Some(format!("line {line} has move number {number} where {due} is due: is a move missing?"))
    }
}
