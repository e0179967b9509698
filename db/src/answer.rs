//! All that the tables know of a position or a move.

use morris_game::Value;

/// The value of a position or a move, with its distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Answer {
    /// The result, with the plies to the end if they are stored.
    pub value: Value,
    /// The plies to the next capture, placement or end, when the winner hurries and the loser delays. That of a move
    /// includes the move. It is `None` in a draw, and where distances are not stored.
    pub distance: Option<u16>,
}

impl Answer {
    /// A value with a distance.
    pub fn new(value: Value, distance: Option<u16>) -> Self {
        Self { value, distance }
    }
}

impl From<Value> for Answer {
    fn from(value: Value) -> Self {
        Self::new(value, None)
    }
}
