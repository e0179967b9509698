//! Plies, in one or two bytes a column.

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use super::address::{Address, STRIP_BITS};
use super::cell::Column;
use super::encoding::{Code, Encoding};
use crate::simd::ops::{Half, Ops, Strip};

/// A loss in `2n` plies is `n`, a draw is half way up, and a win in `2n + 1` plies is `n` below the top.
pub(crate) trait PlyCode: Pod + Ord + Into<Code> + Send + Sync {
    /// The most plies that a position may have, so that a move to it still has a code.
    const LONGEST: u16;

    /// The low bits of `code`.
    fn cut(code: Code) -> Self;
    fn greater<R: Ops>(a: R, b: R) -> R;
}

impl PlyCode for u8 {
    const LONGEST: u16 = 252;

    #[inline(always)]
    fn cut(code: Code) -> Self {
        code as Self
    }

    #[inline(always)]
    fn greater<R: Ops>(a: R, b: R) -> R {
        a.max_u8(b)
    }
}

impl PlyCode for u16 {
    const LONGEST: u16 = 65_532;

    #[inline(always)]
    fn cut(code: Code) -> Self {
        code
    }

    #[inline(always)]
    fn greater<R: Ops>(a: R, b: R) -> R {
        a.max_u16(b)
    }
}

/// What a move gains if it leads to a position that ends in `plies`: the waiter's code for that position.
#[inline(always)]
pub(crate) fn gain<S: PlyCode>(plies: u16) -> Code {
    let mover_loses = plies.is_multiple_of(2);
    if mover_loses { S::WON - plies / 2 } else { plies.div_ceil(2) }
}

/// The inverse of [`gain`], for any code but a draw's.
#[inline(always)]
pub(crate) fn plies<S: PlyCode>(gain: Code) -> u16 {
    debug_assert!(gain != S::DRAW && gain != 0);
    let mover_loses = gain > S::DRAW;
    if mover_loses { 2 * (S::WON - gain) } else { 2 * gain - 1 }
}

/// The address bits within one score.
const fn bits_within<S>() -> u8 {
    (8 * size_of::<S>()).ilog2() as u8
}

impl<S: PlyCode> Encoding for S {
    const BITS: usize = 8 * size_of::<S>();
    const IN_STRIP: u8 = STRIP_BITS - bits_within::<S>();
    const VARIABLE_PICKS_LANE: bool = true;
    const DRAW: Code = 1 << (Self::BITS - 1);
    const WON: Code = Code::MAX >> (16 - Self::BITS);

    #[inline(always)]
    fn address_bit(variable: u8) -> u8 {
        variable + bits_within::<S>()
    }

    #[inline(always)]
    fn variable(address_bit: u8) -> u8 {
        address_bit - bits_within::<S>()
    }

    #[inline(always)]
    fn address(column: Column) -> Address {
        Address(column.0 << bits_within::<S>())
    }

    #[inline(always)]
    fn best<R: Ops>(a: R, b: R) -> R {
        S::greater(a, b)
    }

    #[inline(always)]
    fn get(row: &[Strip], column: Column) -> Code {
        cast_slice::<Strip, S>(row)[column.index()].into()
    }

    #[inline(always)]
    fn raise(row: &mut [Strip], column: Column, code: Code) {
        let score = &mut cast_slice_mut::<Strip, S>(row)[column.index()];
        *score = S::cut(code).max(*score);
    }

    /// Inverting the bits makes a loss in `2n` a win in `2n + 1`. A win or a draw comes out one too low.
    #[inline(always)]
    fn turn<H: Half>(from: &[Strip], to: &mut [Strip], stones: u8) {
        let from = &cast_slice::<Strip, S>(from)[..1 << stones];
        for (to, &from) in cast_slice_mut::<Strip, S>(to).iter_mut().zip(from.iter().rev()) {
            let inverted = !from.into();
            let no_loss = from >= S::cut(Self::DRAW);
            *to = S::cut(inverted.wrapping_add(no_loss.into()));
        }
    }
}
