//! How a game stands, as C has it.

use std::ffi::c_char;

use morris_engine::game::{Game, Reason};
use morris_game::{Point, Side};

use crate::values::in_array;

/// The bytes that hold the points of any side's stones, with the final NUL.
pub const MORRIS_STONES_SIZE: usize = 40;
/// The bytes that hold the word for any reason, with its final NUL.
pub const MORRIS_REASON_SIZE: usize = 24;

/// A side. White and Black are also the places in the arrays of a `MorrisState`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub enum MorrisSide {
    /// Neither side.
    None = -1,
    /// The side that begins.
    White = 0,
    /// The other side.
    Black = 1,
}

/// Why a game is over.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub enum MorrisReason {
    /// It goes on.
    None = 0,
    /// A side has fewer than three stones.
    Stones = 1,
    /// The side to move cannot move.
    Blocked = 2,
    /// No point is empty.
    FullBoard = 3,
    /// The position has occurred for the third time.
    Repetition = 4,
    /// The clock has reached the limit of the rules.
    NoCaptureLimit = 5,
}

/// How a game stands.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MorrisState {
    /// The points of each side's stones in alphabetical order, as in `a1,d6`.
    pub stones: [[c_char; MORRIS_STONES_SIZE]; 2],
    /// The stones in each side's hand.
    pub hands: [i32; 2],
    /// The side to move.
    pub to_move: MorrisSide,
    /// The captures that it still has to make, for a mill that it has just closed.
    pub pending: i32,
    /// The plies since the last capture or placement.
    pub clock: i32,
    /// Why the game is over, if it is.
    pub reason: MorrisReason,
    /// The same as a word, such as `repetition`, or an empty text.
    pub reason_text: [c_char; MORRIS_REASON_SIZE],
    /// The side that has won, if one has.
    pub winner: MorrisSide,
}

impl From<&Game> for MorrisState {
    fn from(game: &Game) -> Self {
        let sides = [Side::White, Side::Black];
        let stones = |side: Side| Vec::from_iter(game.stones(side).iter().map(Point::to_string)).join(",");
        Self {
            stones: sides.map(|side| in_array(&stones(side))),
            hands: sides.map(|side| game.hand(side).into()),
            to_move: game.to_move().into(),
            pending: game.position().pending().into(),
            clock: game.clock().try_into().unwrap_or(i32::MAX),
            reason: game.reason().map_or(MorrisReason::None, MorrisReason::from),
            reason_text: in_array(&game.reason().map(|reason| reason.to_string()).unwrap_or_default()),
            winner: game.winner().map_or(MorrisSide::None, MorrisSide::from),
        }
    }
}

impl From<Side> for MorrisSide {
    fn from(side: Side) -> Self {
        if side == Side::White { Self::White } else { Self::Black }
    }
}

impl From<Reason> for MorrisReason {
    fn from(reason: Reason) -> Self {
        match reason {
            Reason::Stones => Self::Stones,
            Reason::Blocked => Self::Blocked,
            Reason::FullBoard => Self::FullBoard,
            Reason::Repetition => Self::Repetition,
            Reason::NoCaptureLimit => Self::NoCaptureLimit,
        }
    }
}
