//! What a model sees of a position, and what it learns from.

use morris_game::{Outcome, PointSet, Position};

/// The stones on the board. A model serves one table, so the hands are the same in all its positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stones {
    /// Those of the side to move.
    pub mover: PointSet,
    /// Those of the other side. No point may be in both sets.
    pub waiter: PointSet,
}

impl Stones {
    /// Those of both sides.
    #[inline(always)]
    pub fn occupied(self) -> PointSet {
        self.mover | self.waiter
    }
}

impl From<&Position> for Stones {
    fn from(position: &Position) -> Self {
        let side = position.to_move();
        Self { mover: position.stones(side), waiter: position.stones(!side) }
    }
}

/// A position with its value, to learn from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    /// The position.
    pub stones: Stones,
    /// Its result for the side to move.
    pub outcome: Outcome,
    /// The number that a [`LengthModel`](crate::LengthModel) is to code for it, if it is won or lost.
    pub length: u16,
}
