//! How and why a game has ended.

use std::fmt;

use morris_game::{End, Outcome, Position, Side};

/// How a game has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// This side has won: the other has fewer than three stones, or no move.
    Won(Side),
    /// No point is empty, and the rules call that a draw.
    FullBoard,
    /// The position has occurred for the third time.
    Repetition,
    /// The [clock](crate::game::Game::clock) has reached its limit, and stands at this many plies.
    NoCapture(usize),
    /// This side has no move, and the rules call that a draw.
    Blocked(Side),
}

/// Why a game is over. It prints as the word that every binding uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// A side has fewer than three stones.
    Stones,
    /// The side to move cannot move.
    Blocked,
    /// No point is empty.
    FullBoard,
    /// The position has occurred for the third time.
    Repetition,
    /// The clock has reached the limit of the rules.
    NoCaptureLimit,
}

impl Ending {
    pub(crate) fn by_the_rules(position: &Position) -> Option<Self> {
        if position.ended()? != Outcome::Draw {
            return Some(Self::Won(!position.to_move()));
        }
        Some(match position.end()? {
            End::Blocked(side) => Self::Blocked(side),
            End::Limit(plies) => Self::NoCapture(plies.into()),
            _ => Self::FullBoard,
        })
    }

    /// The winner, or `None` for a draw.
    pub fn winner(self) -> Option<Side> {
        if let Self::Won(side) = self { Some(side) } else { None }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Won(side) => write!(f, "{side} wins"),
            Self::FullBoard => write!(f, "Draw: the board is full"),
            Self::Blocked(side) => write!(f, "Draw: {side} is blocked"),
            Self::Repetition => write!(f, "Draw by the third repetition"),
            Self::NoCapture(1) => write!(f, "Draw after 1 ply without a capture"),
            Self::NoCapture(plies) => write!(f, "Draw after {plies} plies without a capture"),
        }
    }
}

impl From<End> for Reason {
    fn from(end: End) -> Self {
        match end {
            End::TooFewStones(_) => Self::Stones,
            End::FullBoard => Self::FullBoard,
            End::Limit(_) => Self::NoCaptureLimit,
            _ => Self::Blocked,
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Stones => "stones",
            Self::Blocked => "blocked",
            Self::FullBoard => "full-board",
            Self::Repetition => "repetition",
            Self::NoCaptureLimit => "no-capture-limit",
        })
    }
}
