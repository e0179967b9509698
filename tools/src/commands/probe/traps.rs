//! `morris probe --traps`: how hard each drawing move is to answer.

use std::{fmt, io};

use morris_api::Failure;
use morris_db::Database;
use morris_engine::traps::Traps;
use morris_game::{Move, Position, Side};
use serde::Serialize;
use serde_json::Value;

use crate::opponent::HorizonArg;
use crate::{columns, units};

/// The drawing moves of a position with their traps, the greatest first. It prints as a paragraph after a probe.
pub(super) struct Rated {
    moves: Vec<(Move, f64)>,
    replier: Side,
    horizon: &'static str,
}

impl Rated {
    pub(super) fn new(database: &Database, position: &Position, horizon: &HorizonArg) -> Result<Self, Failure> {
        let moves = Traps::new(database, horizon.chosen()).of_moves(position)?;
        Ok(Self { moves, replier: !position.to_move(), horizon: horizon.words() })
    }

    /// The JSON of `probe`, in which each move has gained `trap`.
    pub(super) fn added_to(&self, probe: &impl Serialize) -> Result<Value, Failure> {
        let mut json = serde_json::to_value(probe).map_err(io::Error::from)?;
        for reply in json["moves"].as_array_mut().into_iter().flatten() {
            let rated = self.moves.iter().find(|(mv, _)| reply["move"] == mv.to_string());
            reply["trap"] = rated.map(|&(_, trap)| trap).into();
        }
        Ok(json)
    }
}

impl fmt::Display for Rated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.moves.is_empty() {
            return f.write_str("\n\nNo move draws, so there are no traps to rate.");
        }
        let row = |&(mv, trap): &(Move, f64)| vec![String::new(), units::percent(trap), mv.to_string()];
        let rows: Vec<Vec<String>> = self.moves.iter().map(row).collect();
        let (side, horizon) = (self.replier, self.horizon);
        write!(f, "\n\nAfter each drawing move, the chance that a casual {side} goes wrong {horizon}:\n")?;
        f.write_str(&columns::aligned("lrl", &rows))
    }
}
