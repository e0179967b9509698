//! Values and moves as C has them.

use std::ffi::c_char;

use morris_db::Answer;
use morris_game::{Move, Outcome};

/// The bytes that hold the text of any move, with its final NUL.
pub const MORRIS_MOVE_SIZE: usize = 16;

/// The result of a move that no table was asked about.
pub const MORRIS_UNKNOWN: i32 = -2;

/// What a position is worth to the side to move, or a move to the side that makes it.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MorrisValue {
    /// 1 for a win, 0 for a draw and -1 for a loss, or else `MORRIS_UNKNOWN`.
    pub result: i32,
    /// The plies to the end. It is -1 in a draw, and where plies are not stored.
    pub plies: i32,
    /// The plies to the next capture, placement or end. It is -1 in a draw, and where distances are not stored.
    pub distance: i32,
}

/// A legal move with its value.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MorrisMove {
    /// The move with its captures, such as `d6`, `d6-d5xa1` or `pass`.
    pub text: [c_char; MORRIS_MOVE_SIZE],
    /// Its value, whose plies and distance count the move itself.
    pub value: MorrisValue,
}

impl From<Answer> for MorrisValue {
    fn from(answer: Answer) -> Self {
        let result = match answer.value.outcome() {
            Outcome::Win => 1,
            Outcome::Draw => 0,
            Outcome::Loss => -1,
        };
        let [plies, distance] = [answer.value.plies(), answer.distance].map(|length| length.map_or(-1, i32::from));
        Self { result, plies, distance }
    }
}

impl MorrisMove {
    pub(crate) fn new(mv: Move, answer: Option<Answer>) -> Self {
        let unknown = MorrisValue { result: MORRIS_UNKNOWN, plies: -1, distance: -1 };
        Self { text: in_array(&mv.to_string()), value: answer.map_or(unknown, MorrisValue::from) }
    }
}

/// A text that is known to be shorter than its array, and NULs after it.
pub(crate) fn in_array<const SIZE: usize>(text: &str) -> [c_char; SIZE] {
    let mut array = [0; SIZE];
    for (place, byte) in text.bytes().enumerate() {
        array[..SIZE - 1][place] = byte as c_char;
    }
    array
}
