//! Stones on a board before anyone has checked them.

use crate::{PointSet, Side};

/// An unchecked position. [`Position::new`](crate::Position::new) checks it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Setup {
    /// White's stones on the board, then Black's.
    pub stones: [PointSet; 2],
    /// White's stones in hand, then Black's.
    pub hands: [u8; 2],
    /// The side to move.
    pub to_move: Side,
    /// The captures that the side to move still has to make, for a mill that it has just closed.
    pub pending: u8,
}
