//! Tables: positions, sorted by their numbers of stones.

use std::fmt;

/// The positions with these numbers of stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Table {
    /// The stones on the board of the side to move.
    pub mover: u8,
    /// The stones on the board of the other side.
    pub waiter: u8,
    /// The stones in the hand of the side to move.
    pub mover_hand: u8,
    /// The stones in the hand of the other side.
    pub waiter_hand: u8,
}

impl Table {
    pub(crate) fn on_board(self) -> usize {
        usize::from(self.mover) + usize::from(self.waiter)
    }

    /// Whether the mover has too few stones to play on. Such tables are stored nowhere.
    pub(crate) fn is_lost(self) -> bool {
        self.mover + self.mover_hand < 3
    }

    /// The table after a slide, a flight or a pass, before any capture.
    pub(crate) fn mirror(self) -> Self {
        Self { mover: self.waiter, waiter: self.mover, mover_hand: self.waiter_hand, waiter_hand: self.mover_hand }
    }

    /// The table after a placement, before any capture.
    pub(crate) fn after_placement(self) -> Option<Self> {
        Some(Self { mover: self.mover + 1, mover_hand: self.mover_hand.checked_sub(1)?, ..self }.mirror())
    }

    /// The table after the side that has just moved takes a stone.
    pub(crate) fn after_capture(self) -> Option<Self> {
        Some(Self { mover: self.mover.checked_sub(1)?, ..self })
    }
}

impl fmt::Display for Table {
    /// `4-3`, or with hands `4-3+5-5`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.mover, self.waiter)?;
        match (self.mover_hand, self.waiter_hand) {
            (0, 0) => Ok(()),
            (mover, waiter) => write!(f, "+{mover}-{waiter}"),
        }
    }
}
