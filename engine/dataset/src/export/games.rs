//! Seeded games between two players who err now and then.

use fastrand::Rng;
use morris_db::{Database, Error};
use morris_game::{Outcome, Position, Rules, Table};

/// A game is given up after this many plies without a capture or a placement, or a draw would never end.
const LONGEST_LULL: usize = 40;

/// The players of all the games of one sample.
pub(super) struct Players<'a> {
    pub(super) db: &'a Database,
    pub(super) rules: Rules,
    /// The chance that a move is chosen among all the legal ones, and not among those that keep the result.
    pub(super) noise: f64,
    /// The tables whose positions are wanted, sorted.
    pub(super) tables: &'a [Table],
}

impl Players<'_> {
    /// The positions of one game that are in the wanted tables.
    pub(super) fn game(&self, seed: u64) -> Result<Vec<Position>, Error> {
        let mut rng = Rng::with_seed(seed);
        let fewest_in_hand = self.tables.iter().copied().map(in_hands).min().unwrap_or(0);
        let mut wanted = Vec::new();
        let mut position = Position::start(self.rules);
        let mut outcome = self.db.outcome(&position)?;
        let mut lull = 0;
        // Hands never grow, so the rest of a game that has passed the wanted tables is of no use.
        while lull < LONGEST_LULL && in_hands(position.table()) >= fewest_in_hand {
            if self.tables.binary_search(&position.table()).is_ok() {
                wanted.push(position);
            }
            let Some(turn) = self.turn(&position, outcome, &mut rng)? else { break };
            lull = if turn.resets_clock { 0 } else { lull + 1 };
            (position, outcome) = (turn.next, turn.outcome);
        }
        Ok(wanted)
    }

    /// A move in a position whose result is `outcome`, or `None` if the game is over.
    fn turn(&self, position: &Position, outcome: Outcome, rng: &mut Rng) -> Result<Option<Turn>, Error> {
        let is_careless = rng.f64() < self.noise;
        let mut untried = position.successors();
        // A seed must give the same game whatever order the moves are generated in.
        untried.sort_unstable_by_key(|&(mv, _)| mv);
        while !untried.is_empty() {
            let (mv, next) = untried.swap_remove(rng.u32(..untried.len() as u32) as usize);
            let reply = self.db.outcome(&next)?;
            if is_careless || -reply == outcome {
                return Ok(Some(Turn { resets_clock: mv.resets_clock(), next, outcome: reply }));
            }
        }
        Ok(None)
    }
}

/// A move that has been chosen.
struct Turn {
    resets_clock: bool,
    next: Position,
    /// The result of `next`, for the side to move there.
    outcome: Outcome,
}

fn in_hands(table: Table) -> u8 {
    table.mover_hand + table.waiter_hand
}
