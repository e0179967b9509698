//! The values of one row, and whose they are.
//!
//! A row is always seen from one side: the set bits of a column are that side's stones, and the value is that side's.
//! Moves are compared as the [`Mover`] sees them. Grids are kept as the [`Waiter`] sees them, because the waiter made
//! the move that led there: what a grid holds is what that move gains, ready to be compared in the row that it left.

use std::marker::PhantomData;

use bytemuck::TransparentWrapper;

use super::cell::Column;
use super::encoding::{Code, Encoding};
use super::planes::Planes;
use crate::simd::ops::{Half, Lane, Strip};

/// The point of view of the side to move.
#[derive(Clone, Copy)]
pub(crate) enum Mover {}

/// The point of view of the side that has just moved.
#[derive(Clone, Copy)]
pub(crate) enum Waiter {}

type Strips = [Strip];

/// A value for each column of a row, in the encoding `E`, as the side `S` sees it.
#[derive(TransparentWrapper)]
#[transparent(Strips)]
#[repr(transparent)]
pub(crate) struct Values<E, S> {
    meaning: PhantomData<(E, S)>,
    pub(crate) strips: Strips,
}

impl<E: Encoding, S> Values<E, S> {
    #[inline(always)]
    pub(crate) fn of(strips: &[Strip]) -> &Self {
        Self::wrap_ref(strips)
    }

    #[inline(always)]
    pub(crate) fn of_mut(strips: &mut [Strip]) -> &mut Self {
        Self::wrap_mut(strips)
    }

    /// Gives every column the worst value, that of having no move.
    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        self.strips.fill([0; 2]);
    }

    #[inline(always)]
    pub(crate) fn get(&self, column: Column) -> Code {
        E::get(&self.strips, column)
    }

    /// Makes a column at least as good as `code`.
    #[inline(always)]
    pub(crate) fn raise(&mut self, column: Column, code: Code) {
        E::raise(&mut self.strips, column, code);
    }

    /// Makes every column a draw.
    pub(crate) fn fill_with_draws(&mut self) {
        let mut draws = [[0; 2]];
        for column in Column::all(E::IN_STRIP) {
            E::raise(&mut draws, column, E::DRAW);
        }
        self.strips.fill(draws[0]);
    }
}

impl<E: Encoding> Values<E, Mover> {
    /// Writes what a move into each of these positions gains.
    #[inline(always)]
    pub(crate) fn turn<H: Half>(&self, stones: u8, turned: &mut Values<E, Waiter>) {
        E::turn::<H>(&self.strips, &mut turned.strips, stones);
    }
}

impl Values<Planes, Waiter> {
    /// The results of each run of columns.
    #[inline(always)]
    pub(crate) fn runs(&self) -> impl Iterator<Item = RunResults> {
        self.strips.iter().map(|&strip| RunResults::of(strip))
    }
}

/// One strip of [`Planes`] as the waiter sees it, read in the mover's terms. Each lane has a bit for each column.
#[derive(Clone, Copy)]
pub(crate) struct RunResults {
    /// The waiter's plane "a win".
    pub(crate) mover_loses: Lane,
    /// The waiter's plane "not a loss".
    pub(crate) mover_does_not_win: Lane,
}

impl RunResults {
    #[inline(always)]
    pub(crate) fn of([mover_loses, mover_does_not_win]: Strip) -> Self {
        Self { mover_loses, mover_does_not_win }
    }

    #[inline(always)]
    pub(crate) fn strip(self) -> Strip {
        [self.mover_loses, self.mover_does_not_win]
    }

    #[inline(always)]
    pub(crate) fn mover_wins(self) -> Lane {
        !self.mover_does_not_win
    }

    #[inline(always)]
    pub(crate) fn draws(self) -> Lane {
        self.mover_does_not_win & !self.mover_loses
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::ply_codes::{PlyCode, gain, plies};
    use crate::simd::dispatch::vectorize;
    use crate::simd::isa::Isa;
    use crate::simd::ops::Vector;

    /// Checks that the first code of each pair turns into the second, in the complementary column.
    fn assert_turns<E: Encoding>(pairs: &[(Code, Code)]) {
        let mut rng = fastrand::Rng::with_seed(5);
        for isa in Isa::all() {
            for stones in 0..10 {
                let picks: Vec<_> = Column::all(stones).map(|_| pairs[rng.usize(..pairs.len())]).collect();
                let [mut from, mut to] = [0; 2].map(|_| vec![[0; 2]; E::strips(stones)]);
                let (from, to) = (Values::<E, Mover>::of_mut(&mut from), Values::of_mut(&mut to));
                for (column, pick) in Column::all(stones).zip(&picks) {
                    from.raise(column, pick.0);
                }
                vectorize!(isa, V => from.turn::<<V as Vector>::Half>(stones, to));
                for (column, pick) in Column::all(stones).zip(picks.iter().rev()) {
                    assert_eq!(to.get(column), pick.1);
                }
            }
        }
    }

    fn assert_scores_turn<S: PlyCode>() {
        // A move to a position that ends in `n` makes its own position end in `n + 1`.
        let steps = (0..S::LONGEST).map(|n| (gain::<S>(n), gain::<S>(n + 1)));
        assert_turns::<S>(&steps.chain([(S::DRAW, S::DRAW), (0, S::WON)]).collect::<Vec<_>>());
        assert!((0..=S::LONGEST).all(|n| plies::<S>(gain::<S>(n)) == n));
    }

    #[test]
    fn turning_negates_values_and_complements_columns() {
        assert_turns::<Planes>(&[(0, Planes::WON), (Planes::DRAW, Planes::DRAW), (Planes::WON, 0)]);
        assert_scores_turn::<u8>();
        assert_scores_turn::<u16>();
    }
}
