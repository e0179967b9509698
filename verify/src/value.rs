//! Values, and how one follows from the next.

use std::cmp::Ordering;
use std::fmt;

/// What a position is worth to the side to move, with its length if that is known.
///
/// The length is the plies to the end of the game or, in a claim of [distances](crate::Measure::Distances), the distance.
/// A greater value is a better one: the winner hurries and the loser delays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// A loss. Its plies are even.
    Loss(Option<u32>),
    /// Neither side can force a win.
    Draw,
    /// A win. Its plies are odd.
    Win(Option<u32>),
}

impl Value {
    /// A game that is over and lost.
    pub(crate) const LOST: Self = Self::Loss(Some(0));

    /// The length, if this is no draw and it is known.
    pub fn plies(self) -> Option<u32> {
        match self {
            Self::Loss(plies) | Self::Win(plies) => plies,
            Self::Draw => None,
        }
    }

    /// The result alone.
    pub fn without_plies(self) -> Self {
        self.with_length(None)
    }

    /// The same result with another length.
    pub(crate) fn with_length(self, length: Option<u32>) -> Self {
        match self {
            Self::Loss(_) => Self::Loss(length),
            Self::Draw => Self::Draw,
            Self::Win(_) => Self::Win(length),
        }
    }

    /// What a move to a position of this value is worth to the side that makes it.
    pub(crate) fn before_move(self) -> Self {
        match self {
            Self::Loss(plies) => Self::Win(plies.map(|plies| plies + 1)),
            Self::Draw => Self::Draw,
            Self::Win(plies) => Self::Loss(plies.map(|plies| plies + 1)),
        }
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Loss(ours), Self::Loss(theirs)) => ours.cmp(theirs),
            (Self::Win(ours), Self::Win(theirs)) => theirs.cmp(ours),
            (Self::Draw, Self::Draw) => Ordering::Equal,
            (Self::Loss(_), _) | (_, Self::Win(_)) => Ordering::Less,
            (Self::Win(_), _) | (_, Self::Loss(_)) => Ordering::Greater,
        }
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Value {
    /// `draw`, `win` or `win in 25`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Loss(_) => "loss",
            Self::Draw => "draw",
            Self::Win(_) => "win",
        })?;
        self.plies().map_or(Ok(()), |plies| write!(f, " in {plies}"))
    }
}
