//! How much work a move may take.

use morris_db::{Database, Error, Form};
use morris_game::Position;

use crate::deadline::Deadline;

/// The probes that the look-ahead for one move may make.
///
/// They are counts and not times, so that a seed repeats a game on any machine. They are fewer in the forms whose
/// probes cost more, so that a move takes about a second at most in each.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    /// To rate traps, in a draw.
    pub(crate) traps: usize,
    /// To find the way to the end, in a win that has no distance or plies.
    pub(crate) finishing: usize,
    /// Every search also stops here.
    pub(crate) deadline: Deadline,
}

impl Effort {
    pub(crate) fn at(db: &Database, position: &Position) -> Result<Self, Error> {
        let (traps, finishing) = match db.form(position)? {
            Form::Fast => (4000, 20_000),
            Form::Small => (1000, 8000),
            _ => (300, 8000),
        };
        // While stones are placed, probes cost the most, and every move brings the end nearer.
        let can_go_round = position.table().both_may_move(position.rules());
        Ok(Self { traps, finishing: if can_go_round { finishing } else { traps }, deadline: Deadline::default() })
    }

    pub(crate) fn at_most(self, probes: usize) -> Self {
        Self { traps: self.traps.min(probes), finishing: self.finishing.min(probes), ..self }
    }
}
