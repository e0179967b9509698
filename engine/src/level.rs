//! How strongly the opponent plays.

use std::fmt;
use std::str::FromStr;

use morris_game::{Position, Side};

use crate::sight::Sight;

/// A strength from 1, a beginner, to 10, which is perfect and the default.
///
/// No level errs on purpose. A lower one looks less far ahead, and so overlooks what lies deep.
///
/// ```
/// use morris_engine::level::Level;
///
/// assert_eq!("1".parse(), Ok(Level::BEGINNER));
/// assert_eq!(Level::default().number(), 10);
/// assert!(Level::new(11).is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

/// Why a number or a text is no [`Level`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a level: they go from 1, a beginner, to 10, which is perfect")]
pub struct LevelError(String);

impl Level {
    /// Level 1.
    pub const BEGINNER: Self = Self(1);
    /// Level 10.
    pub const PERFECT: Self = Self(10);

    /// The level with this number.
    ///
    /// # Errors
    ///
    /// If it is not from 1 to 10.
    pub fn new(number: u8) -> Result<Self, LevelError> {
        let is_level = (Self::BEGINNER.0..=Self::PERFECT.0).contains(&number);
        is_level.then_some(Self(number)).ok_or_else(|| LevelError(number.to_string()))
    }

    /// From 1 to 10.
    pub fn number(self) -> u8 {
        self.0
    }

    /// Whether it ever plays from the tables. Levels 1 to 5 do not.
    pub fn needs_tables(self) -> bool {
        self.0 > 5
    }

    /// How this level looks ahead where it does not know the tables.
    pub(crate) fn sight(self) -> Sight {
        let (plies, values_room) = match self.0 {
            1 => (1, false),
            2 => (2, false),
            3 => (2, true),
            4 => (3, true),
            _ => (4, true),
        };
        Sight { plies, values_room }
    }

    /// Whether this level plays `position` from the tables. Like people, the levels learn the game from its end.
    pub(crate) fn knows(self, position: &Position) -> bool {
        // The share of all the stones that may still be in hand, in ninths.
        let ninths: u16 = match self.0 {
            _ if !self.needs_tables() => return false,
            6 => 0,
            7 => 1,
            8 => 2,
            9 => 4,
            _ => return true,
        };
        let rules = position.rules();
        let at_start = rules.stones(Side::White) + rules.stones(Side::Black);
        let in_hand = position.hand(Side::White) + position.hand(Side::Black);
        9 * u16::from(in_hand) <= ninths * u16::from(at_start)
    }
}

impl Default for Level {
    fn default() -> Self {
        Self::PERFECT
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Level {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Self, LevelError> {
        text.parse().map_err(|_| LevelError(text.into())).and_then(Self::new)
    }
}
