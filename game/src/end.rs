//! When a game is over, and why.

use std::fmt;

use crate::{Blocked, Outcome, Position, Side};

/// Why a game is over. The variants are in the order in which the rules test them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum End {
    /// This side, which is to move, has fewer than three stones.
    TooFewStones(Side),
    /// No point is empty.
    FullBoard,
    /// This side, which is to move, has no legal move.
    Blocked(Side),
    /// The clock has reached the limit, which is so many plies.
    Limit(u16),
}

impl Position {
    /// Why the game is over, if it is.
    pub fn end(&self) -> Option<End> {
        if self.pending() > 0 {
            None
        } else if self.table().is_lost() {
            Some(End::TooFewStones(self.to_move()))
        } else if self.empty_points().is_empty() {
            Some(End::FullBoard)
        } else if self.rules().blocked() != Blocked::Pass && self.is_blocked() {
            Some(End::Blocked(self.to_move()))
        } else if self.is_out_of_time() {
            Some(End::Limit(self.clock()))
        } else {
            None
        }
    }

    /// The result for the side to move if the game is over.
    pub fn ended(&self) -> Option<Outcome> {
        self.end().map(|end| match end {
            End::TooFewStones(_) => Outcome::Loss,
            End::FullBoard => self.rules().full_board(),
            End::Blocked(_) if self.rules().blocked() == Blocked::Draw => Outcome::Draw,
            End::Blocked(_) => Outcome::Loss,
            End::Limit(_) => Outcome::Draw,
        })
    }
}

impl fmt::Display for End {
    /// A clause such as `Black is blocked`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooFewStones(side) => write!(f, "{side} has fewer than three stones"),
            Self::FullBoard => f.write_str("the board is full"),
            Self::Blocked(side) => write!(f, "{side} is blocked"),
            Self::Limit(plies) => write!(f, "the clock has reached no-capture-limit={plies}"),
        }
    }
}
