//! How hard each drawing move is to hold for the other side.

use morris_db::{Database, Form};
use morris_engine::traps::Horizon;
use morris_game::Position;
use serde::Serialize;

use crate::Failure;

/// The drawing moves of a position with their traps, the greatest first.
#[derive(Clone, Debug, Serialize)]
pub struct Traps {
    rules: String,
    position: String,
    horizon: u8,
    moves: Vec<Trap>,
}

#[derive(Clone, Debug, Serialize)]
struct Trap {
    r#move: String,
    trap: f64,
}

impl Traps {
    /// `horizon` counts the other side's moves. By default it is 2, and 1 in a compact form.
    ///
    /// # Errors
    ///
    /// If it is neither, or a table is missing or cannot be read.
    pub fn new(database: &Database, position: &Position, horizon: Option<u8>) -> Result<Self, Failure> {
        let horizon = match horizon {
            Some(moves) => moves,
            None if database.form(position)? == Form::Fast => 2,
            // The second move takes hundreds of times the probes, and each probe of a compact form is a search.
            None => 1,
        };
        let reach = match horizon {
            1 => Horizon::OneMove,
            2 => Horizon::TwoMoves,
            _ => return Err(Failure::input(format!("the horizon is 1 or 2 moves, and not {horizon}"))),
        };
        let traps = morris_engine::traps::Traps::new(database, reach).of_moves(position)?;
        let moves = traps.into_iter().map(|(mv, trap)| Trap { r#move: mv.to_string(), trap }).collect();
        Ok(Self { rules: position.rules().to_string(), position: position.to_string(), horizon, moves })
    }
}
