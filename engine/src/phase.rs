//! The three phases of a game.

use std::fmt;
use std::str::FromStr;

use morris_game::{Position, Rules, Table};

/// How the side to move plays. The two sides may be in different phases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// It has stones in hand.
    Placing,
    /// It slides its stones.
    Moving,
    /// It has three stones left, and moves them to any empty point.
    Flying,
}

/// Why a text names no [`Phase`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a phase: they are placing, moving and flying")]
pub struct PhaseError(String);

impl Phase {
    /// The phases, in the order of a game.
    pub const ALL: [Self; 3] = [Self::Placing, Self::Moving, Self::Flying];

    /// The phase of the side to move.
    pub fn of(position: &Position) -> Self {
        Self::of_table(position.rules(), position.table())
    }

    /// The phase of the side to move, in every position of a table.
    pub fn of_table(rules: Rules, table: Table) -> Self {
        if table.mover_hand > 0 {
            Self::Placing
        } else if rules.flies(table.mover, table.mover_hand) {
            Self::Flying
        } else {
            Self::Moving
        }
    }
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Placing => "placing",
            Self::Moving => "moving",
            Self::Flying => "flying",
        })
    }
}

impl FromStr for Phase {
    type Err = PhaseError;

    fn from_str(text: &str) -> Result<Self, PhaseError> {
        Self::ALL.into_iter().find(|phase| phase.to_string() == text).ok_or_else(|| PhaseError(text.into()))
    }
}
