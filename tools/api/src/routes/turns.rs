//! A game cut into turns, for a client that keeps its moves as text and knows no rules.

use morris_game::Position;
use morris_game::notation::Record;
use serde::Serialize;

use crate::Failure;
use crate::json::side_name;

#[derive(Serialize)]
pub(crate) struct Turns {
    rules: String,
    /// The position before the first turn, unless the game begins as any game does.
    position: Option<String>,
    /// Who makes the first turn.
    first: &'static str,
    /// The number that a record gives that turn.
    number: usize,
    /// The whole turns.
    moves: Vec<String>,
    /// A last turn that still lacks a capture.
    unfinished: Option<String>,
    /// Why the game stops before the last of the moves that were sent.
    refused: Option<String>,
}

impl Turns {
    pub(crate) fn new(record: &Record, refused: Option<Failure>) -> Self {
        let start = record.start();
        let number = record.number(0);
        let is_set_up = start != Position::start(start.rules()) || number > 1;
        let mut moves: Vec<String> = record.moves().iter().map(ToString::to_string).collect();
        let unfinished = moves.pop_if(|_| record.end().pending() > 0);
        Self {
            rules: start.rules().to_string(),
            position: is_set_up.then(|| start.to_string()),
            first: side_name(start.to_move()),
            number,
            moves,
            unfinished,
            refused: refused.map(|failure| failure.to_string()),
        }
    }
}
