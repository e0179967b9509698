//! The choices that make up a set of rules.

use crate::{Outcome, Shape};

/// When a stone that stands in a mill may be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum FromMills {
    /// Only when all of that side's stones stand in mills.
    IfNoOther,
    /// Never: when all stand in mills, a mill takes nothing.
    Never,
    /// Like any other stone.
    Always,
}

/// When a mill that was opened and closed again takes a stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Reclosing {
    /// Always.
    Free,
    /// Only if two of its stones have moved in between. Until then its line has a [`Mark`](crate::Mark).
    TwoMoved,
}

/// What becomes of a side that has no legal move, on a board that is not full.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Blocked {
    /// It loses.
    Loss,
    /// The game is drawn.
    Draw,
    /// It passes, and the game goes on.
    Pass,
}

/// Every option of a set of rules, for code that must know them all.
///
/// It is exhaustive on purpose. Code that takes it apart stops compiling when the rules gain an option, and so cannot
/// give the new game the values of an old one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// The board.
    pub shape: Shape,
    /// The hands at the start: White's, and Black's.
    pub stones: [u8; 2],
    /// Whether a side with three stones flies.
    pub flying: bool,
    /// When a stone may be taken from a mill.
    pub from_mills: FromMills,
    /// The stones that a double mill takes.
    pub double_mill: u8,
    /// Whether the board has diagonal lines.
    pub diagonals: bool,
    /// Whether a side may move while it has stones in hand.
    pub early_moves: bool,
    /// The result for the side to move on a full board.
    pub full_board: Outcome,
    /// The plies without a capture or a placement that draw the game.
    pub no_capture_limit: Option<u16>,
    /// Whether a stone may move twice in a row.
    pub same_stone: bool,
    /// When a mill that is closed again takes a stone.
    pub reclosing: Reclosing,
    /// What becomes of a side that cannot move.
    pub blocked: Blocked,
}
