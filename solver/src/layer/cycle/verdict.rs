//! What a round decides.

use crate::kernel::values::RunResults;
use crate::simd::ops::Lane;

/// A result for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Won,
    Lost,
}

impl Verdict {
    /// The odd rounds decide wins, and the even ones losses.
    #[inline(always)]
    pub(super) fn of_round(round: u16) -> Self {
        if round.is_multiple_of(2) { Self::Lost } else { Self::Won }
    }

    /// The columns of a run that have this verdict.
    #[inline(always)]
    pub(super) fn columns_in(self, results: RunResults) -> Lane {
        match self {
            Self::Won => results.mover_wins(),
            Self::Lost => results.mover_loses,
        }
    }
}

/// The rounds that one sweep does: a round of wins, a round of losses, or one of each.
#[derive(Clone, Copy, Default)]
pub(super) struct Rounds([Option<u16>; 2]);

impl Rounds {
    /// These rounds and another, whose verdict none of them has.
    pub(super) fn with(mut self, round: u16) -> Self {
        self.0[Verdict::of_round(round) as usize] = Some(round);
        self
    }

    pub(super) fn each(self) -> impl Iterator<Item = u16> {
        self.0.into_iter().flatten()
    }

    /// The round that gives this verdict, if there is one.
    #[inline(always)]
    pub(super) fn of(self, verdict: Verdict) -> Option<u16> {
        self.0[verdict as usize]
    }
}
