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

/// Every option of a set of rules, for the code in this workspace that must know them all.
///
/// It is exhaustive on purpose. Code that takes it apart stops compiling when the rules gain an option, and so cannot
/// give the new game the values of an old one. For the same reason it is no part of the stable interface.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    pub shape: Shape,
    pub stones: [u8; 2],
    pub flying: bool,
    pub from_mills: FromMills,
    pub double_mill: u8,
    pub diagonals: bool,
    pub early_moves: bool,
    pub full_board: Outcome,
    pub no_capture_limit: Option<u16>,
    pub same_stone: bool,
    pub reclosing: Reclosing,
    pub blocked: Blocked,
}
