//! When a position in a cycle is decided, and what is noted of that.
//!
//! A judge keeps *notes*, with a row for each row of the state. They begin as what the exits are worth.

use crate::kernel::cell::{Cell, Column, Row};
use crate::kernel::sheet::SharedSheet;
use crate::kernel::values::RunResults;
use crate::simd::ops::{Half, Lane, Strip};

/// One run of columns that has open positions.
#[derive(Clone, Copy)]
pub(super) struct OpenRun {
    pub(super) row: Row,
    /// The run's number in the row.
    pub(super) run: usize,
    pub(super) open: Lane,
}

/// The columns of one run that have just been decided.
#[derive(Clone, Copy, Default)]
pub(super) struct Decisions {
    pub(super) won: Lane,
    pub(super) lost: Lane,
}

/// A judge's work on single positions, for the tail. Many threads share the notes then.
pub(super) trait CellJudge: Sync {
    /// Asks for the notes on a position to be brought near.
    fn prefetch(&self, notes: SharedSheet<'_>, cell: Cell);
    /// Whether a position whose quiet moves all lose is lost in this round, given its exits.
    fn exits_lose(&self, notes: SharedSheet<'_>, cell: Cell, round: u16) -> bool;
    /// Notes that a position was decided in this round. Only one thread does so for any position.
    fn record(&self, notes: SharedSheet<'_>, cell: Cell, round: u16);
}

/// A judge's work on runs of columns, for the sweeps.
pub(super) trait Judge: CellJudge {
    /// Whether the rounds go in order: round `n` decides just the wins in `n` plies if `n` is odd, and just the losses
    /// in `n` if it is even. Otherwise any round decides all that it can.
    const IN_ORDER: bool;
    /// Whether some exits come into play only in later rounds.
    const HAS_LATE_EXITS: bool = false;

    /// Decides what can be decided of a run in this round, and notes it in the row's notes.
    ///
    /// `quiet` is what the quiet moves alone would make of its positions.
    fn decide<H: Half>(&self, notes: &mut [Strip], run: OpenRun, quiet: RunResults, round: u16) -> Decisions;

    /// Visits the open columns of a run whose exits come into play only after `round`, each with its own round.
    fn late_exits<H: Half>(&self, _notes: &[Strip], _run: OpenRun, _round: u16, _visit: impl FnMut(Column, u16)) {}
}
