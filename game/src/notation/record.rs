//! A game that is known to be legal.

use super::tag::{Tag, is_name_letter};
use crate::{Move, MoveError, Position, Side};

/// A game: its tags, its first position and its moves. It prints as PGN.
///
/// Each move is a whole turn, with two exceptions. The first is only captures if the game is set up in the middle of a
/// turn, and the last may lack captures that are still [pending](Position::pending).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub(super) tags: Vec<Tag>,
    /// The number of the first move, which a set-up game may choose.
    pub(super) first_number: u16,
    /// The result that closed the moves.
    pub(super) result: Option<&'static str>,
    moves: Vec<Move>,
    positions: Vec<Position>,
}

impl Record {
    /// A game without tags or moves.
    pub fn new(start: Position) -> Self {
        Self { tags: Vec::new(), first_number: 1, result: None, moves: Vec::new(), positions: vec![start] }
    }

    /// A game without tags.
    ///
    /// # Errors
    ///
    /// At the first move that is illegal.
    pub fn from_moves(start: Position, moves: impl IntoIterator<Item = Move>) -> Result<Self, MoveError> {
        let mut record = Self::new(start);
        moves.into_iter().try_for_each(|mv| record.push(mv))?;
        Ok(record)
    }

    /// Plays a move. Captures that the last move left pending become part of that move.
    ///
    /// # Errors
    ///
    /// If the move is illegal. The record is then as it was.
    pub fn push(&mut self, mv: Move) -> Result<(), MoveError> {
        let next = self.end().play_partial(mv)?;
        let mut whole = mv;
        if self.end().pending() > 0
            && let Some(begun) = self.moves.pop()
        {
            self.positions.pop();
            whole = mv.captures().fold(begun, |whole, point| whole.capturing(point).unwrap_or(whole));
        }
        self.moves.push(self.end().normalize(whole));
        self.positions.push(next);
        Ok(())
    }

    /// The position before the first move.
    pub fn start(&self) -> Position {
        self.positions[0]
    }

    /// The position after the last move.
    pub fn end(&self) -> Position {
        self.positions[self.moves.len()]
    }

    /// The moves, in order.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The start, and then the position after each move.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// The number that a record gives the move at this index. White's move and Black's reply share one.
    pub fn number(&self, index: usize) -> usize {
        usize::from(self.first_number).saturating_add(index.saturating_add(self.start().to_move() as usize) / 2)
    }

    /// The [number](Self::number) as it is written: `7.` for White's move and `7...` for Black's.
    pub fn label(&self, index: usize) -> String {
        let white = index.is_multiple_of(2) == (self.start().to_move() == Side::White);
        format!("{}{}", self.number(index), if white { "." } else { "..." })
    }

    /// The tags' names and values, in order.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter().map(|tag| (tag.name.as_str(), tag.value.as_str()))
    }

    /// The value of a tag, whatever the case of its name.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|tag| tag.is(name)).map(|tag| tag.value.as_str())
    }

    /// Adds a tag or changes its value. Characters that PGN does not allow in a name become `_`.
    pub fn set_tag(&mut self, name: &str, value: impl Into<String>) {
        let letters = name.chars().map(|c| if is_name_letter(c) { c } else { '_' });
        let tag = Tag { name: if name.is_empty() { "_".into() } else { letters.collect() }, value: value.into() };
        match self.tags.iter_mut().find(|old| old.is(&tag.name)) {
            Some(old) => *old = tag,
            None => self.tags.push(tag),
        }
    }
}
