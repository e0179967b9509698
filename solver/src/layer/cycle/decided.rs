//! One position of a cycle and its result, in one word.

use crate::kernel::cell::{Cell, Column, Row};

/// A result for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Won,
    Lost,
}

impl Verdict {
    /// Where rounds go in order, the odd ones decide wins and the even ones losses.
    #[inline(always)]
    pub(super) fn of_round(round: u16) -> Self {
        if round.is_multiple_of(2) { Self::Lost } else { Self::Won }
    }

    #[inline(always)]
    pub(super) fn opposite(self) -> Self {
        if self == Self::Won { Self::Lost } else { Self::Won }
    }
}

/// Sorting these brings together those of one member and verdict, in the order of their rows, so that the looks that
/// follow them up share pages and cache lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Decided(u64);

impl Decided {
    const COLUMN_BITS: u32 = 24;
    const LOST_BIT: u32 = Self::COLUMN_BITS + u32::BITS;
    const MEMBER_BIT: u32 = Self::LOST_BIT + 1;

    #[inline(always)]
    pub(super) fn new(member: usize, verdict: Verdict, cell: Cell) -> Self {
        let member = (member as u64) << Self::MEMBER_BIT;
        let lost = u64::from(verdict == Verdict::Lost) << Self::LOST_BIT;
        let row = u64::from(cell.row.0) << Self::COLUMN_BITS;
        Self(member | lost | row | u64::from(cell.column.0))
    }

    /// Which layer of the cycle it is in.
    #[inline(always)]
    pub(super) fn member(self) -> usize {
        (self.0 >> Self::MEMBER_BIT) as usize
    }

    #[inline(always)]
    pub(super) fn verdict(self) -> Verdict {
        if self.0 >> Self::LOST_BIT & 1 == 1 { Verdict::Lost } else { Verdict::Won }
    }

    #[inline(always)]
    pub(super) fn cell(self) -> Cell {
        let column = self.0 % (1 << Self::COLUMN_BITS);
        Cell { row: Row((self.0 >> Self::COLUMN_BITS) as u32), column: Column(column as u32) }
    }

    /// Whether the two have the same member and the same verdict.
    #[inline(always)]
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.0 >> Self::LOST_BIT == other.0 >> Self::LOST_BIT
    }
}
