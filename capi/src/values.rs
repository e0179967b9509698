//! Values and moves as C has them.

use std::ffi::c_char;

use morris_db::Answer;
use morris_game::{Move, Outcome};

/// The bytes that hold the text of any move, with its final NUL.
pub const MORRIS_MOVE_SIZE: usize = 16;

/// What a position is worth to the side to move, or a move to the side that makes it.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MorrisValue {
    /// 1 for a win, 0 for a draw and -1 for a loss.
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
    pub(crate) fn new(mv: Move, answer: Answer) -> Self {
        let mut text = [0; MORRIS_MOVE_SIZE];
        for (place, byte) in mv.to_string().bytes().enumerate() {
            text[place] = byte as c_char;
        }
        Self { text, value: answer.into() }
    }
}
