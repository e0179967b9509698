//! The legal moves of many positions, by number.

use std::ops::Range;

use morris_game::{Move, MoveError, Position, Rules};
use rayon::prelude::*;

use crate::Numbering;

/// The legal moves of many positions, in one list: row after row, and within a row by rising [number](Numbering).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Moves {
    /// Where each row begins in the list, and last the length of the list.
    pub offsets: Vec<usize>,
    /// The number of each move.
    pub numbers: Vec<u32>,
}

/// Why a row's move cannot be played. Rows count from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// There is not one move for each position.
    #[error("there are {0} positions and {1} moves")]
    Lengths(usize, usize),
    /// No move has this number.
    #[error("row {0}: no move has the number {1}")]
    NoMove(usize, u32),
    /// The move is not legal.
    #[error("row {0}: {1} cannot be played: {2}")]
    Illegal(usize, Move, MoveError),
}

impl Moves {
    /// The moves of `positions`, which must all be under `rules`.
    ///
    /// ```
    /// use morris_game::{Position, Rules};
    /// use morris_dataset::Moves;
    ///
    /// let rules = Rules::default();
    /// let moves = Moves::of(rules, &[Position::start(rules); 2]);
    /// assert_eq!(moves.offsets, [0, 24, 48]);
    /// assert!(moves.numbers[moves.row(1)].iter().copied().eq(0..24));
    /// ```
    pub fn of(rules: Rules, positions: &[Position]) -> Self {
        let numbering = Numbering::new(rules);
        let numbers =
            positions.par_iter().flat_map_iter(|position| turns(&numbering, position)).map(|turn| turn.number);
        Self { offsets: offsets(positions), numbers: numbers.collect() }
    }

    /// The places in the list of one position's moves.
    ///
    /// # Panics
    ///
    /// If there is no such row.
    pub fn row(&self, row: usize) -> Range<usize> {
        self.offsets[row]..self.offsets[row + 1]
    }
}

/// Each of `positions`, which must all be under `rules`, after the move with the number in its row.
///
/// # Errors
///
/// For the first row whose number is not that of a whole, legal move.
pub fn play(rules: Rules, positions: &[Position], numbers: &[u32]) -> Result<Vec<Position>, PlayError> {
    if positions.len() != numbers.len() {
        return Err(PlayError::Lengths(positions.len(), numbers.len()));
    }
    let numbering = Numbering::new(rules);
    let play_row = |(row, (position, &number)): (usize, (&Position, &u32))| {
        let mv = numbering.numbered(number).ok_or(PlayError::NoMove(row, number))?;
        position.play(mv).map_err(|reason| PlayError::Illegal(row, mv, reason))
    };
    positions.iter().zip(numbers).enumerate().map(play_row).collect()
}

/// A legal move, and where it leads.
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    pub(crate) number: u32,
    pub(crate) resets_clock: bool,
    pub(crate) next: Position,
}

/// The legal moves of a position, by rising number.
pub(crate) fn turns(numbering: &Numbering, position: &Position) -> Vec<Turn> {
    let turn =
        |(mv, next): (Move, Position)| Turn { number: numbering.number(mv), resets_clock: mv.resets_clock(), next };
    let mut turns: Vec<Turn> = position.successors().into_iter().map(turn).collect();
    turns.sort_unstable_by_key(|turn| turn.number);
    turns
}

/// See [`Moves::offsets`].
pub(crate) fn offsets(positions: &[Position]) -> Vec<usize> {
    let counts: Vec<u64> = positions.par_iter().map(|position| position.perft(1)).collect();
    let ends = counts.into_iter().scan(0, |end, count| {
        *end += count as usize;
        Some(*end)
    });
    std::iter::once(0).chain(ends).collect()
}
