//! When the exits of a position count, and what is noted of a decision.
//!
//! A judge keeps *notes*, with a row for each row of the state. They begin as what the exits are worth.

use rayon::prelude::*;

use super::verdict::Rounds;
use crate::kernel::cell::{Cell, Column, Row};
use crate::kernel::relabel::ahead::Span;
use crate::kernel::values::RunResults;
use crate::simd::ops::{Half, Lane};

/// The open positions of one run of columns.
#[derive(Clone, Copy)]
pub(super) struct OpenRun {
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

/// What the tail asks a judge about single positions.
pub(super) trait CellJudge: Sync {
    /// Asks for the notes on a position to be brought near.
    fn prefetch(&self, cell: Cell);
    /// Whether a position whose quiet moves all lose is lost in this round, given its exits.
    fn exits_lose(&self, cell: Cell, round: u16) -> bool;
}

pub(super) trait Judge: CellJudge + Send {
    /// Whether some exits come into play only in later rounds.
    const HAS_LATE_EXITS: bool = false;

    /// The notes on every row, for a sweep.
    fn rows_mut(&mut self) -> impl IndexedParallelIterator<Item = impl RowNotes>;

    /// Whether a sweep must list all the decisions of this round, because the notes on a row cannot record them.
    fn needs_list(_round: u16) -> bool {
        false
    }

    /// Notes the decisions of a round that no row has recorded. The cells are in order.
    fn record_list(&mut self, round: u16, cells: &[Cell]);

    /// Visits the open columns of a run whose exits come into play only after `round`, each with its own round.
    fn late_exits<H: Half>(&self, _row: Row, _run: OpenRun, _round: u16, _visit: impl FnMut(Column, u16)) {}
}

/// A judge's notes on one row.
pub(super) trait RowNotes: Send {
    /// Adds the memory that these rounds will read and write to what is `needed`.
    fn add_spans(&self, rounds: Rounds, needed: &mut Vec<Span>);

    /// What these rounds decide of a run. `quiet` is what the quiet moves alone would make of its positions.
    fn decide<H: Half>(&self, run: OpenRun, quiet: RunResults, rounds: Rounds) -> Decisions;

    /// Notes what one round has decided in each run.
    fn record(&mut self, round: u16, decided: &[Lane]);
}
