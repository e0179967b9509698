//! What the commands that play games and rate draws have in common.

use morris_engine::traps::Horizon;
use morris_game::{Move, Side};

/// The result of a finished game as records spell it.
pub(crate) fn score(winner: Option<Side>) -> &'static str {
    match winner {
        Some(Side::White) => "1-0",
        Some(Side::Black) => "0-1",
        None => "1/2-1/2",
    }
}

/// Each move as text.
pub(crate) fn names(moves: &[Move]) -> Vec<String> {
    moves.iter().map(Move::to_string).collect()
}

#[derive(Debug, clap::Args)]
pub(crate) struct HorizonArg {
    /// The moves of the other side that a trap takes in; 1 is hundreds of times quicker [default: 2]
    #[arg(long, value_name = "MOVES", value_parser = clap::value_parser!(u8).range(1..=2))]
    horizon: Option<u8>,
}

impl HorizonArg {
    pub(crate) fn is_given(&self) -> bool {
        self.horizon.is_some()
    }

    pub(crate) fn chosen(&self) -> Horizon {
        if self.horizon == Some(1) { Horizon::OneMove } else { Horizon::TwoMoves }
    }

    /// The horizon in words, to follow "goes wrong".
    pub(crate) fn words(&self) -> &'static str {
        if self.horizon == Some(1) { "with the next move" } else { "within two moves" }
    }
}
