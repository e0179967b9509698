//! Whether a game can be won within so many plies: from stored plies, or by a search among the winning moves.

use std::collections::HashMap;

use morris_db::{Database, Error};
use morris_game::{Outcome, Position};

use crate::casual::threats;
use crate::sight::free_slides;

/// The positions that are remembered at most.
const REMEMBERED: usize = 200_000;

/// Exact answers about the lengths of short wins. Both sources give the same ones.
pub(super) struct Lengths<'a> {
    db: &'a Database,
    are_stored: bool,
    /// What the search has answered, for a position and a number of plies.
    known: HashMap<(Position, u16), bool, foldhash::fast::FixedState>,
}

impl<'a> Lengths<'a> {
    pub(super) fn stored(db: &'a Database) -> Self {
        Self { db, are_stored: true, known: HashMap::default() }
    }

    pub(super) fn searched(db: &'a Database) -> Self {
        Self { db, are_stored: false, known: HashMap::default() }
    }

    /// Whether the side to move loses within `plies`, whatever it does.
    pub(super) fn loses_within(&mut self, position: &Position, plies: u16) -> Result<bool, Error> {
        if let Some(outcome) = position.ended() {
            return Ok(outcome == Outcome::Loss);
        }
        if plies < 2 || self.db.outcome(position)? != Outcome::Loss {
            return Ok(false);
        }
        if self.are_stored {
            return Ok(self.db.exact_value(position)?.plies().is_some_and(|stored| stored <= plies));
        }
        let mut defences = position.successors();
        // One defence that lasts is enough, so the likeliest come first.
        defences.sort_by_cached_key(|(mv, next)| {
            let room = free_slides(next, position.to_move());
            (!mv.is_capture(), threats(next, next.to_move()).len(), u8::MAX - room)
        });
        for (_, next) in defences {
            if !self.wins_within(&next, plies - 1)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether the side to move can win within `plies`.
    pub(super) fn wins_within(&mut self, position: &Position, plies: u16) -> Result<bool, Error> {
        if self.are_stored {
            let value = self.db.exact_value(position)?;
            return Ok(value.outcome() == Outcome::Win && value.plies().is_some_and(|stored| stored <= plies));
        }
        if let Some(&wins) = self.known.get(&(*position, plies)) {
            return Ok(wins);
        }
        let mut wins = false;
        for (_, next) in position.successors() {
            wins = plies > 0 && self.loses_within(&next, plies - 1)?;
            if wins {
                break;
            }
        }
        if self.known.len() >= REMEMBERED {
            self.known.clear();
        }
        self.known.insert((*position, plies), wins);
        Ok(wins)
    }
}
