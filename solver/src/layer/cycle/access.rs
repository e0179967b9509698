//! What the tail reads and writes of one layer, a position at a time and from many threads.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::judge::CellJudge;
use super::member::Member;
use super::verdict::Verdict;
use crate::kernel::cell::Cell;
use crate::kernel::matrix::SharedMatrix;
use crate::kernel::planes::Planes;
use crate::simd::prefetch::prefetch;

pub(super) trait CellAccess: Copy + Sync {
    /// Asks for what the next two methods read to be brought near.
    fn prefetch(&self, cell: Cell);
    /// Whether the position may be decided in this round.
    fn is_open(&self, cell: Cell) -> bool;
    /// Whether a move to the position saves the side that makes it from being lost in this round.
    fn is_escape(&self, cell: Cell) -> bool;
    /// Asks for what [`decide`](Self::decide) reads besides, for a loss, to be brought near.
    fn prefetch_for_loss(&self, cell: Cell);
    /// Gives a position the verdict that its quiet moves call for. `false` if an exit saves it, or if it has had the
    /// verdict already.
    fn decide(&self, cell: Cell, verdict: Verdict) -> bool;
}

/// The cells of the search itself: a member's state, and its judge.
#[derive(Clone, Copy)]
pub(super) struct SearchAccess<'a> {
    state: SharedMatrix<'a>,
    /// Few of the positions that are looked at get as far as the judge, so the tail need not be compiled for each.
    judge: &'a dyn CellJudge,
    round: u16,
}

impl<'a> SearchAccess<'a> {
    pub(super) fn new<J: CellJudge>(member: &'a mut Member<J>, round: u16) -> Self {
        Self { state: member.state.share(), judge: &member.judge, round }
    }

    /// The word with the bit that says that the mover loses.
    #[inline(always)]
    fn loses(&self, cell: Cell) -> &AtomicU64 {
        self.state.word(cell.row, Planes::win_word(cell.column))
    }

    /// The word with the bit that says that the mover does not win.
    #[inline(always)]
    fn does_not_win(&self, cell: Cell) -> &AtomicU64 {
        self.state.word(cell.row, Planes::no_loss_word(cell.column))
    }
}

impl CellAccess for SearchAccess<'_> {
    #[inline(always)]
    fn prefetch(&self, cell: Cell) {
        prefetch(self.does_not_win(cell));
    }

    #[inline(always)]
    fn is_open(&self, cell: Cell) -> bool {
        let draws = self.does_not_win(cell).load(Relaxed) & !self.loses(cell).load(Relaxed);
        draws & Planes::bit(cell.column) != 0
    }

    #[inline(always)]
    fn is_escape(&self, cell: Cell) -> bool {
        self.does_not_win(cell).load(Relaxed) & Planes::bit(cell.column) != 0
    }

    #[inline(always)]
    fn prefetch_for_loss(&self, cell: Cell) {
        self.judge.prefetch(cell);
    }

    #[inline(always)]
    fn decide(&self, cell: Cell, verdict: Verdict) -> bool {
        let bit = Planes::bit(cell.column);
        match verdict {
            Verdict::Won => self.does_not_win(cell).fetch_and(!bit, Relaxed) & bit != 0,
            Verdict::Lost if !self.judge.exits_lose(cell, self.round) => false,
            Verdict::Lost => self.loses(cell).fetch_or(bit, Relaxed) & bit == 0,
        }
    }
}
