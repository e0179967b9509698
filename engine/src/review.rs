//! Where a game went wrong: the value of each move, beside that of the position it was made in.
//!
//! ```no_run
//! use morris_db::Database;
//! use morris_engine::review::Review;
//! use morris_game::{Rules, notation};
//!
//! let db = Database::open("tables")?;
//! let (record, _notes) = notation::read_record(Rules::default(), "1. d6 f4 2. a1 b4")?;
//! for turn in Review::new(&db, &record)?.turns.iter().filter(|turn| turn.is_mistake()) {
//!     println!("{} was a mistake; better: {:?}", turn.mv, turn.keeping_moves(&db)?);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::collections::HashMap;
use std::fmt;

use morris_db::{Database, Error};
use morris_game::notation::Record;
use morris_game::{Move, Outcome, Position, Value};

use crate::game::{CUSTOMARY_LIMIT, quiet_runs};
use crate::together::try_all;

/// The values along a game. It takes one probe a move; the moves that were not played are asked for [turn](Turn) by
/// turn, as they cost many times that.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// The moves, in order.
    pub turns: Vec<Turn>,
    /// The value of the last position, for the side to move there.
    pub end: Value,
    /// Where players' own rules would have ended the game, in order.
    pub draws: Vec<CustomaryDraw>,
}

/// One move of a [`Review`]. Both values are for the side that makes it, and count their plies from before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// The position that the move is made in.
    pub position: Position,
    /// The move.
    pub mv: Move,
    /// The value of the position, which is that of its best move.
    pub before: Value,
    /// The value of the move. If captures are still to come, they are taken to be the best.
    pub after: Value,
}

/// What was wrong with a move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// It threw away a win or a draw.
    Mistake {
        /// The result that was there to be had.
        thrown: Outcome,
        /// The moves that keep it.
        keeping: Vec<Move>,
    },
    /// It made a win slower or a loss faster.
    Waste {
        /// The result, which the move keeps.
        outcome: Outcome,
        /// By how many plies.
        plies: u16,
        /// A move that wastes none.
        perfect: Option<Move>,
    },
}

/// A draw by the rules of many players, which the tables ignore. Plies count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CustomaryDraw {
    /// A position stands for the third time: the first to do so since the last capture.
    Repetition {
        /// The ply that brings it about.
        ply: usize,
    },
    /// More than 100 plies in a row neither take nor place a stone, under rules without a limit.
    LongRun {
        /// The first of them.
        first: usize,
        /// The last.
        last: usize,
    },
}

impl Review {
    /// Looks up every position of `record`, with plies where they are stored.
    ///
    /// # Errors
    ///
    /// If a table is missing or cannot be read.
    pub fn new(db: &Database, record: &Record) -> Result<Self, Error> {
        let positions = record.positions();
        let values = try_all(positions, |position| db.value(position))?;
        let mut before = values[0];
        let mut turns = Vec::with_capacity(record.moves().len());
        for (ply, &mv) in record.moves().iter().enumerate() {
            let (position, next, value) = (positions[ply], positions[ply + 1], values[ply + 1]);
            // In the middle of a turn the same side is still to move, and the plies still include this one.
            let mut after = if next.pending() > 0 { value } else { value.before_move() };
            // The end of a game needs no table, but it should not be the one move with plies where none are stored.
            if before == Outcome::Win.into() && value.plies() == Some(0) {
                after = before;
            }
            turns.push(Turn { position, mv, before, after });
            before = value;
        }
        Ok(Self { turns, end: before, draws: customary_draws(record) })
    }

    /// What `ask` gives for each turn. Tables that are read over a network fetch the bytes for all of them together.
    ///
    /// # Errors
    ///
    /// The first error of `ask`.
    pub fn ask_each_turn<T>(&self, ask: impl FnMut(&Turn) -> Result<T, Error>) -> Result<Vec<T>, Error> {
        try_all(&self.turns, ask)
    }
}

impl Turn {
    /// Whether the move threw away a win or a draw.
    pub fn is_mistake(&self) -> bool {
        self.after.outcome() < self.before.outcome()
    }

    /// Whether the move turned a win into a loss.
    pub fn is_blunder(&self) -> bool {
        (self.before.outcome(), self.after.outcome()) == (Outcome::Win, Outcome::Loss)
    }

    /// `??` for a [blunder](Self::is_blunder), `?` for another [mistake](Self::is_mistake), and else nothing.
    pub fn mark(&self) -> &'static str {
        match (self.is_blunder(), self.is_mistake()) {
            (true, _) => "??",
            (false, true) => "?",
            (false, false) => "",
        }
    }

    /// What was wrong with the move, if anything, and what would have been better.
    ///
    /// # Errors
    ///
    /// If a table is missing or cannot be read.
    pub fn fault(&self, db: &Database) -> Result<Option<Fault>, Error> {
        let outcome = self.before.outcome();
        Ok(if self.is_mistake() {
            Some(Fault::Mistake { thrown: outcome, keeping: self.keeping_moves(db)? })
        } else if self.plies_wasted() > 0 {
            Some(Fault::Waste { outcome, plies: self.plies_wasted(), perfect: self.perfect_move(db)? })
        } else {
            None
        })
    }

    /// The plies by which the move made a win slower or a loss faster. It is 0 where plies are not stored.
    pub fn plies_wasted(&self) -> u16 {
        let plies = self.before.plies().zip(self.after.plies()).filter(|_| !self.is_mistake());
        plies.map_or(0, |(before, after)| before.abs_diff(after))
    }

    /// The moves that keep the result, in alphabetical order. In a lost position that is all of them.
    ///
    /// # Errors
    ///
    /// If a table is missing or cannot be read.
    pub fn keeping_moves(&self, db: &Database) -> Result<Vec<Move>, Error> {
        if self.before.outcome() == Outcome::Loss {
            return Ok(self.position.moves());
        }
        let moves = db.move_outcomes(&self.position)?.into_iter();
        Ok(moves.filter(|&(_, outcome)| outcome == self.before.outcome()).map(|(mv, _)| mv).collect())
    }

    /// The alphabetically first move that keeps the result and its plies too, if the plies are stored.
    ///
    /// # Errors
    ///
    /// If a table is missing or cannot be read.
    pub fn perfect_move(&self, db: &Database) -> Result<Option<Move>, Error> {
        let mut successors = self.position.successors();
        successors.sort_unstable_by_key(|&(mv, _)| mv);
        for (mv, next) in successors {
            // A result is much cheaper than plies, and in a won position it rules out most moves.
            let possible = self.before.outcome() == Outcome::Loss || db.outcome(&next)? == -self.before.outcome();
            if possible && db.value(&next)?.before_move() == self.before {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }
}

impl Fault {
    /// The moves that would have been better.
    pub fn better_moves(&self) -> &[Move] {
        match self {
            Self::Mistake { keeping, .. } => keeping,
            Self::Waste { perfect, .. } => perfect.as_slice(),
        }
    }
}

impl fmt::Display for Fault {
    /// Words such as `slower win: 4 plies more than d6`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let better: Vec<String> = self.better_moves().iter().map(Move::to_string).collect();
        let better = if better.is_empty() { "the best move".into() } else { better.join(", ") };
        match self {
            Self::Mistake { thrown, .. } => write!(f, "throws away the {thrown}; kept by {better}"),
            Self::Waste { outcome: Outcome::Win, plies, .. } => {
                write!(f, "slower win: {plies} plies more than {better}")
            }
            Self::Waste { plies, .. } => write!(f, "hastens the loss: {plies} plies fewer than {better}"),
        }
    }
}

fn customary_draws(record: &Record) -> Vec<CustomaryDraw> {
    let has_limit = record.start().rules().no_capture_limit().is_some();
    let mut draws = Vec::new();
    // No position comes back once a stone has been taken or placed, so each run stands alone.
    for run in quiet_runs(record.moves()) {
        let mut seen: HashMap<Position, usize> = HashMap::new();
        let third = (run.start..=run.end).find(|&ply| {
            let times = seen.entry(record.positions()[ply].without_clock()).or_default();
            *times += 1;
            *times == 3
        });
        draws.extend(third.map(|ply| CustomaryDraw::Repetition { ply }));
        if !has_limit && run.len() > CUSTOMARY_LIMIT {
            draws.push(CustomaryDraw::LongRun { first: run.start + 1, last: run.end });
        }
    }
    draws
}

impl fmt::Display for CustomaryDraw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Repetition { ply } => {
                write!(
                    f,
                    "the position after ply {ply} stands for the third time: a draw by repetition for many players"
                )?;
            }
            Self::LongRun { first, last } => {
                let plies = last.saturating_sub(first).saturating_add(1);
                write!(f, "plies {first} to {last} are {plies} plies without a capture: a draw for many players")?;
            }
        }
        f.write_str(", but not for the tables")
    }
}

#[cfg(test)]
mod tests {
    use morris_game::notation::read_record;

    use super::*;

    fn draws(moves: &str) -> Vec<CustomaryDraw> {
        let text = format!("a7,d7,g4,b2 a1,d1,e3,f6 w {moves}");
        customary_draws(&read_record(Default::default(), &text).unwrap().0)
    }

    #[test]
    fn repetitions_and_long_runs_are_found_from_their_first_ply_on() {
        let round = "b2-b4 e3-e4 b4-b2 e4-e3 ";
        assert_eq!(draws(&format!("{round} b2-b4 e3-e4 b4-b2")), []);
        let third = CustomaryDraw::Repetition { ply: 8 };
        assert_eq!(draws(&round.repeat(2)), [third]);
        assert_eq!(draws(&format!("{} g4-g7xf6", round.repeat(25))), [third]);
        assert_eq!(
            draws(&format!("g4-g7xf6 a1-a4 {}", round.repeat(25))),
            [CustomaryDraw::Repetition { ply: 10 }, CustomaryDraw::LongRun { first: 2, last: 102 }]
        );
    }
}
