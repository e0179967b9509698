//! The fields that tell of a position and its value.

use morris_db::Answer;
use morris_game::{Outcome, Position, Side};
use serde::Serialize;

/// A position with its value: the first fields of a probe and of a line.
#[derive(Clone, Debug, Serialize)]
pub struct Standing {
    rules: String,
    position: String,
    to_move: &'static str,
    result: String,
    winner: Option<&'static str>,
    plies: Option<u16>,
    distance: Option<u16>,
}

impl Standing {
    /// `answer` is for the side to move in `position`.
    pub fn new(position: &Position, answer: Answer) -> Self {
        let outcome = answer.value.outcome();
        Self {
            rules: position.rules().to_string(),
            position: position.to_string(),
            to_move: side_name(position.to_move()),
            result: outcome.to_string(),
            winner: winner(position, outcome).map(side_name),
            plies: answer.value.plies(),
            distance: answer.distance,
        }
    }
}

/// A side as JSON spells it.
pub fn side_name(side: Side) -> &'static str {
    if side == Side::White { "white" } else { "black" }
}

/// Who wins, if `outcome` is that of the side to move in `position`.
pub fn winner(position: &Position, outcome: Outcome) -> Option<Side> {
    match outcome {
        Outcome::Win => Some(position.to_move()),
        Outcome::Draw => None,
        Outcome::Loss => Some(!position.to_move()),
    }
}
