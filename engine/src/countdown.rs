//! What moves are worth under a limit on the clock that the tables do not know.
//!
//! A win is lost to such a limit if the winner cannot force a capture, a placement or the end in the plies that are
//! left. Stored distances tell that exactly. Without them, a short game is in time if its plies say so, and close to the
//! limit a search settles it.

use std::cmp::Reverse;
use std::collections::HashMap;

use morris_db::{Answer, Database, Error};
use morris_game::{Move, Outcome, Position, Value};

/// The most plies that are searched.
const HORIZON: usize = 8;
/// The most positions that the searches of one countdown look up.
const MOST_PROBES: usize = 20_000;

/// Whether a win makes its next progress before the limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Timing {
    TooLate,
    Unknown,
    InTime,
}

/// The value of a move, once the limit is allowed for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Prospect {
    /// It is a draw if the limit comes first. It has plies only if the whole game ends before the limit could come.
    pub value: Value,
    /// The plies to the next capture, placement or end, the move included, if they are stored and it is no draw.
    pub distance: Option<u16>,
    /// Whether the limit may yet take this win away before the next capture. With stored distances it never is.
    pub is_in_doubt: bool,
}

/// The plies until a limit draws a game, and what has been found out about them.
#[derive(Debug)]
pub struct Countdown<'a> {
    db: &'a Database,
    plies_left: Option<usize>,
    probes_left: usize,
    searched: HashMap<(Position, usize), Timing>,
}

impl<'a> Countdown<'a> {
    /// `plies_left` is `None` where there is no limit, or the tables allow for it already.
    pub fn new(db: &'a Database, plies_left: Option<usize>) -> Self {
        Self { db, plies_left, probes_left: MOST_PROBES, searched: HashMap::new() }
    }

    /// Every legal move with its prospect, best first.
    ///
    /// # Errors
    ///
    /// If a table is missing or cannot be read.
    pub fn moves(&mut self, position: &Position) -> Result<Vec<(Move, Prospect)>, Error> {
        let mut moves = Vec::new();
        for (mv, answer) in self.db.answers(position)? {
            moves.push((mv, self.prospect(position, mv, answer)?));
        }
        // A win in doubt is worth less than a sure one, and a loss in doubt more. Otherwise the order stays.
        let worth = |prospect: &Prospect| {
            let outcome = prospect.value.outcome();
            (outcome, prospect.is_in_doubt == (outcome == Outcome::Loss))
        };
        moves.sort_by_key(|(_, prospect)| Reverse(worth(prospect)));
        Ok(moves)
    }

    /// The prospect of a legal move, for which the tables give this `answer`.
    pub(crate) fn prospect(&mut self, position: &Position, mv: Move, answer: Answer) -> Result<Prospect, Error> {
        let timing = self.timing(position, mv, answer)?;
        let value = match timing {
            Timing::TooLate => Outcome::Draw.into(),
            _ if self.ends_in_time(answer.value) => answer.value,
            _ => answer.value.outcome().into(),
        };
        let distance = answer.distance.filter(|_| timing != Timing::TooLate);
        Ok(Prospect { value, distance, is_in_doubt: timing == Timing::Unknown })
    }

    /// Whether the value has plies, and no limit can come within them.
    pub(crate) fn ends_in_time(&self, value: Value) -> bool {
        value.plies().is_some_and(|plies| self.plies_left.is_none_or(|left| usize::from(plies) <= left))
    }

    /// Whether the limit is so close that a search can tell what it takes away.
    pub(crate) fn is_close(&self) -> bool {
        self.plies_left.is_some_and(|left| left <= HORIZON)
    }

    pub(crate) fn timing(&mut self, position: &Position, mv: Move, answer: Answer) -> Result<Timing, Error> {
        let Some(left) = self.plies_left else { return Ok(Timing::InTime) };
        if answer.value.outcome() == Outcome::Draw || self.ends_in_time(answer.value) {
            return Ok(Timing::InTime);
        }
        match answer.distance {
            Some(distance) if usize::from(distance) <= left => Ok(Timing::InTime),
            Some(_) => Ok(Timing::TooLate),
            None => self.of_move(position, mv, left),
        }
    }

    /// The timing of a move that does not draw, with so many plies `left` before it.
    fn of_move(&mut self, position: &Position, mv: Move, left: usize) -> Result<Timing, Error> {
        let Some(left_after) = left.checked_sub(1) else { return Ok(Timing::TooLate) };
        let next = position.play(mv).expect("the tables rank only legal moves");
        if mv.resets_clock() || next.ended().is_some() {
            return Ok(Timing::InTime);
        } else if left_after == 0 {
            return Ok(Timing::TooLate);
        } else if !next.rules().may_move(next.hand(next.to_move())) {
            // The answer must be a placement.
            return Ok(Timing::InTime);
        } else if left > HORIZON {
            return Ok(Timing::Unknown);
        }
        if let Some(&timing) = self.searched.get(&(next, left_after)) {
            return Ok(timing);
        }
        let timing = self.of_position(&next, left_after)?;
        self.searched.insert((next, left_after), timing);
        Ok(timing)
    }

    /// The winner needs one move that is in time, and the loser one that is too late.
    fn of_position(&mut self, position: &Position, left: usize) -> Result<Timing, Error> {
        if self.probes_left == 0 {
            return Ok(Timing::Unknown);
        }
        let mut moves = self.db.move_outcomes(position)?;
        self.probes_left = self.probes_left.saturating_sub(moves.len());
        let (_, outcome) = moves[0];
        moves.retain(|&(_, other)| other == outcome);
        moves.sort_by_key(|(mv, _)| !mv.resets_clock());

        let (wanted, mut timing) = match outcome {
            Outcome::Win => (Timing::InTime, Timing::TooLate),
            _ => (Timing::TooLate, Timing::InTime),
        };
        for (mv, _) in moves {
            match self.of_move(position, mv, left)? {
                found if found == wanted => return Ok(wanted),
                Timing::Unknown => timing = Timing::Unknown,
                _ => {}
            }
        }
        Ok(timing)
    }
}
