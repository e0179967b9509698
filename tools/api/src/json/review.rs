//! The JSON of `review`.

use morris_db::Database;
use morris_engine::review::{self, Turn};
use morris_game::notation::Record;
use morris_game::{Move, Position};
use serde_json::{Map, Value};

use super::standing::{side_name, winner};
use crate::failure::Failure;

/// A game, with the value before and after each move.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Review {
    rules: String,
    tags: Map<String, Value>,
    /// The position before the first move.
    position: String,
    moves: Vec<Judgement>,
    /// The position after the last move, and its value for the side to move there.
    end: String,
    end_result: String,
    end_winner: Option<&'static str>,
    end_plies: Option<u16>,
    notes: Vec<String>,
}

#[derive(Clone, Debug, serde::Serialize)]
struct Judgement {
    ply: usize,
    side: &'static str,
    #[serde(rename = "move")]
    mv: String,
    before: String,
    after: String,
    plies: Option<u16>,
    best: Vec<String>,
    /// The plies of the best move.
    best_plies: Option<u16>,
    /// The position after the move.
    position: String,
}

impl Review {
    /// Reviews a game. `notes` are those that came with reading it.
    ///
    /// # Errors
    ///
    /// If a table is missing or cannot be read.
    pub fn new(database: &Database, record: &Record, mut notes: Vec<String>) -> Result<Self, Failure> {
        let review = review::Review::new(database, record)?;
        notes.extend(review.draws.iter().map(ToString::to_string));
        let keeping = review.ask_each_turn(|turn| turn.keeping_moves(database))?;
        let turns = (1..).zip(review.turns.iter().zip(keeping));
        let moves = turns.map(|(ply, (turn, keeping))| Judgement::new(ply, turn, &keeping, &record.positions()[ply]));
        Ok(Self {
            rules: record.start().rules().to_string(),
            tags: record.tags().map(|(name, value)| (name.into(), value.into())).collect(),
            position: record.start().to_string(),
            moves: moves.collect(),
            end: record.end().to_string(),
            end_result: review.end.outcome().to_string(),
            end_winner: winner(&record.end(), review.end.outcome()).map(side_name),
            end_plies: review.end.plies(),
            notes,
        })
    }
}

impl Judgement {
    fn new(ply: usize, turn: &Turn, keeping: &[Move], next: &Position) -> Self {
        Self {
            ply,
            side: side_name(turn.position.to_move()),
            mv: turn.mv.to_string(),
            before: turn.before.outcome().to_string(),
            after: turn.after.outcome().to_string(),
            plies: turn.after.plies(),
            best: keeping.iter().map(Move::to_string).collect(),
            best_plies: turn.before.plies(),
            position: next.to_string(),
        }
    }
}
