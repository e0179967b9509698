//! The test, a position at a time: a value must be the best of its moves' values.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::error::{Error, Mismatch};
use crate::game::Blocked;
use crate::measure::Measure;
use crate::position::{Position, Turn};
use crate::source::Values;
use crate::state::State;
use crate::subject::{Lengths, Subject};
use crate::table::Table;
use crate::value::Value;

pub(crate) struct Plain<'a, V> {
    pub(crate) subject: Subject<'a>,
    pub(crate) values: &'a V,
}

impl<V: Values> Plain<'_, V> {
    /// Tests a number of a table that has no states.
    pub(crate) fn test_number(&self, table: Table, number: usize) -> Result<(), Error<V::Error>> {
        let position = self.subject.index.position(table, number);
        self.test(position, self.values.usual(table, number)?, number, None)
    }

    /// Tests a position of a table that has states.
    pub(crate) fn test_state(&self, position: Position) -> Result<(), Error<V::Error>> {
        let Subject { game, index, .. } = self.subject;
        let state = State::of(position, game, index);
        self.test(position, self.values.state(position.table(), state)?, index.number(position), Some(state))
    }

    /// Tests that a number of the usual file has the value of its state with an empty memory.
    pub(crate) fn test_files_agree(&self, table: Table, number: usize) -> Result<(), Error<V::Error>> {
        let Subject { game, index, .. } = self.subject;
        let position = index.position(table, number);
        let usual = self.values.usual(table, number)?;
        let state = self.values.state(table, State::of(position, game, index))?;
        if usual == state {
            return Ok(());
        }
        Err(Error::UnequalFiles { table, position: position.spell(&game.board), usual, state })
    }

    fn test(
        &self,
        position: Position,
        stored: Value,
        number: usize,
        state: Option<State>,
    ) -> Result<(), Error<V::Error>> {
        let expected = self.expected(position)?;
        if stored == expected {
            return Ok(());
        }
        Err(Error::Mismatch(Box::new(Mismatch {
            table: position.table(),
            number: number as u64,
            state,
            measure: self.subject.measure,
            position: position.spell(&self.subject.game.board),
            stored,
            expected,
            moves: self.moves(position)?,
        })))
    }

    /// The value that follows from the rules, and from what is claimed of the position's successors.
    pub(crate) fn expected(&self, position: Position) -> Result<Value, Error<V::Error>> {
        let (game, table) = (self.subject.game, position.table());
        let mut best = None;
        for (turn, next) in game.turns(position) {
            best = best.max(Some(self.worth(table, &turn, next)?));
            if best == Some(Value::Win(None)) {
                // Without lengths nothing is better, and each look-up may cost a block.
                break;
            }
        }
        let value = match (best.or(game.ending(table)), game.blocked) {
            (Some(value), _) | (None, Blocked::Ends(value)) => value,
            (None, Blocked::Passes) => unreachable!("a pass is a turn"),
        };
        Ok(self.subject.stored(table).of(value))
    }

    /// What a turn from `table` to `next` is worth to the side that makes it.
    fn worth(&self, table: Table, turn: &Turn, next: Position) -> Result<Value, Error<V::Error>> {
        let Subject { game, index, measure } = self.subject;
        let value = if next.table().is_lost() {
            Value::LOST
        } else if game.has_states(table) && game.has_states(next.table()) {
            self.values.state(next.table(), State::of(next, game, index))?
        } else {
            self.values.usual(next.table(), index.number(next))?
        };
        if measure == Measure::Results {
            return Ok(value.without_plies().before_move());
        }

        let length = match self.subject.lengths_after(next.table(), turn.resets_clock()) {
            Lengths::Stored => value.plies(),
            Lengths::Zero => Some(0),
            Lengths::One => Some(1),
        };
        let worth = value.with_length(length).before_move();
        let too_long = game.limit.is_some_and(|limit| worth.plies() > Some(limit));
        Ok(if too_long { Value::Draw } else { worth })
    }

    /// Each move with its worth, best first, and alphabetically among equals.
    fn moves(&self, position: Position) -> Result<Vec<(String, Value)>, Error<V::Error>> {
        let game = self.subject.game;
        let mut turns = game.turns(position);
        turns.sort_by_cached_key(|(turn, _)| turn.spell(&game.board));
        // Two orders of the same captures are one move.
        let mut seen = BTreeSet::new();
        turns.retain(|&(_, next)| seen.insert(next));

        let mut moves = Vec::new();
        for (turn, next) in turns {
            moves.push((turn.spell(&game.board), self.worth(position.table(), &turn, next)?));
        }
        moves.sort_by_key(|&(_, value)| Reverse(value));
        Ok(moves)
    }
}
