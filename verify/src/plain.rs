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
        let (state, number) = (self.state_of(position)?, self.subject.index.number(position));
        self.test(position, self.values.state(position.table(), state)?, number, Some(state))
    }

    /// Tests that a number of the usual file has the value of its state with an empty memory.
    pub(crate) fn test_files_agree(&self, table: Table, number: usize) -> Result<(), Error<V::Error>> {
        let Subject { game, index, .. } = self.subject;
        let position = index.position(table, number);
        let usual = self.values.usual(table, number)?;
        let state = self.values.state(table, self.state_of(position)?)?;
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
        // Where no distance is claimed, none has to be worked out.
        let is_result_alone = self.subject.has_free_distances() && stored.plies().is_none();
        if is_result_alone && self.of_results().expected(position)? == stored {
            return Ok(());
        }
        let expected = self.expected(position)?;
        if stored == expected {
            return Ok(());
        }
        Err(self.mismatch(position, stored, expected, number, state)?)
    }

    fn state_of(&self, position: Position) -> Result<State, Error<V::Error>> {
        let Subject { game, index, .. } = self.subject;
        State::of(position, game, index).ok_or_else(|| {
            let reason = format!("the position {} is beyond it", position.spell(&game.board));
            Error::Breach { table: position.table(), reason }
        })
    }

    /// A position's turns. If it is kept, they must lead to positions that are.
    fn turns(&self, position: Position) -> Result<Vec<(Turn, Position)>, Error<V::Error>> {
        let (game, board) = (self.subject.game, &self.subject.game.board);
        let turns = game.turns(position);
        match turns.iter().find(|&&(_, next)| !game.keeps(next) && game.keeps(position)) {
            Some((turn, _)) => {
                let reason = format!("{} leaves it from the position {}", turn.spell(board), position.spell(board));
                Err(Error::Breach { table: position.table(), reason })
            }
            None => Ok(turns),
        }
    }

    fn of_results(&self) -> Self {
        Self { subject: self.subject.of_results(), values: self.values }
    }

    fn mismatch(
        &self,
        position: Position,
        stored: Value,
        expected: Value,
        number: usize,
        state: Option<State>,
    ) -> Result<Error<V::Error>, Error<V::Error>> {
        Ok(Error::Mismatch(Box::new(Mismatch {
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
        for (turn, next) in self.turns(position)? {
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
        let Subject { game, measure, .. } = self.subject;
        let value = self.claimed_after(table, next)?;
        if measure == Measure::Results {
            return Ok(value.without_plies().before_move());
        }

        let length = match self.subject.lengths_after(next.table(), turn.resets_clock()) {
            Lengths::Stored if value == Value::Win(None) => Some(self.distance_of_win(next)?),
            Lengths::Stored => value.plies(),
            Lengths::Zero => Some(0),
            Lengths::One => Some(1),
        };
        let worth = value.with_length(length).before_move();
        let too_long = game.limit.is_some_and(|limit| worth.plies() > Some(limit));
        Ok(if too_long { Value::Draw } else { worth })
    }

    /// What is claimed of `next`, when a turn from `table` has led there.
    fn claimed_after(&self, table: Table, next: Position) -> Result<Value, Error<V::Error>> {
        let Subject { game, index, .. } = self.subject;
        if next.table().is_lost() {
            Ok(Value::LOST)
        } else if game.has_states(table) && game.has_states(next.table()) {
            self.values.state(next.table(), self.state_of(next)?)
        } else {
            self.values.usual(next.table(), index.number(next))
        }
    }

    /// The distance of a win for which none is claimed: the least of those of its turns that lead to losses.
    fn distance_of_win(&self, win: Position) -> Result<u32, Error<V::Error>> {
        let mut best = None;
        for (turn, next) in self.subject.game.turns(win) {
            if matches!(self.claimed_after(win.table(), next)?, Value::Loss(_)) {
                best = best.max(Some(self.worth(win.table(), &turn, next)?));
            }
        }
        if let Some(distance) = best.and_then(Value::plies) {
            return Ok(distance);
        }
        let (results, number) = (self.of_results(), self.subject.index.number(win));
        Err(results.mismatch(win, Value::Win(None), results.expected(win)?, number, None)?)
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
