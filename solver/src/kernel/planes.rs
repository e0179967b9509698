//! Results, in two bits a column.

use bytemuck::{cast_slice, cast_slice_mut};

use super::address::{Address, LANE_BITS};
use super::cell::Column;
use super::encoding::{Code, Encoding};
use crate::simd::ops::{Half, Lane, Ops, Strip};

/// A strip holds a run of 128 columns. Its first lane is the plane "a win", and its second the plane "not a loss".
///
/// So a loss is `00`, a draw `01` and a win `11`, and the better of two results is their OR.
#[derive(Clone, Copy)]
pub(crate) struct Planes;

impl Planes {
    /// Among a row's 64-bit words, the one with a column's bit for "a win".
    #[inline(always)]
    pub(crate) fn win_word(column: Column) -> usize {
        Self::address(column).word()
    }

    /// The word with its bit for "not a loss".
    #[inline(always)]
    pub(crate) fn no_loss_word(column: Column) -> usize {
        (Self::address(column) | Address::SECOND_LANE).word()
    }

    /// The column's bit in either word.
    #[inline(always)]
    pub(crate) fn bit(column: Column) -> u64 {
        1 << (column.0 % 64)
    }

    /// Makes a column a draw, whatever it was.
    pub(crate) fn make_draw(row: &mut [Strip], column: Column) {
        let words: &mut [u64] = cast_slice_mut(row);
        words[Self::win_word(column)] &= !Self::bit(column);
        words[Self::no_loss_word(column)] |= Self::bit(column);
    }
}

impl Encoding for Planes {
    const BITS: usize = 2;
    const IN_STRIP: u8 = LANE_BITS;
    const VARIABLE_PICKS_LANE: bool = false;
    const DRAW: Code = 0b01;
    const WON: Code = 0b11;

    #[inline(always)]
    fn address_bit(variable: u8) -> u8 {
        variable + u8::from(variable >= LANE_BITS)
    }

    #[inline(always)]
    fn variable(address_bit: u8) -> u8 {
        debug_assert!(address_bit != LANE_BITS, "this bit picks the plane");
        address_bit - u8::from(address_bit > LANE_BITS)
    }

    #[inline(always)]
    fn address(column: Column) -> Address {
        // Adding the high bits to themselves moves them up by one, past the bit that picks the plane.
        let high_bits = column.0 & !Address::IN_LANE.0;
        Address(column.0 + high_bits)
    }

    #[inline(always)]
    fn best<R: Ops>(a: R, b: R) -> R {
        a.or(b)
    }

    #[inline(always)]
    fn get(row: &[Strip], column: Column) -> Code {
        let words: &[u64] = cast_slice(row);
        let no_loss = words[Self::no_loss_word(column)] & Self::bit(column) != 0;
        let win = words[Self::win_word(column)] & Self::bit(column) != 0;
        2 * Code::from(win) + Code::from(no_loss)
    }

    #[inline(always)]
    fn raise(row: &mut [Strip], column: Column, code: Code) {
        let words: &mut [u64] = cast_slice_mut(row);
        words[Self::no_loss_word(column)] |= u64::from(code % 2) * Self::bit(column);
        words[Self::win_word(column)] |= u64::from(code / 2) * Self::bit(column);
    }

    /// One side wins where the other has a loss, so to negate is to exchange the planes and invert them. To complement
    /// the columns is to reverse their order. Together, that is reading the row backwards, inverted.
    #[inline(always)]
    fn turn<H: Half>(from: &[Strip], to: &mut [Strip], stones: u8) {
        const HALF_BYTES_REVERSED: Lane = Lane::from_le_bytes([0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15]);
        const PLACES_REVERSED: Lane = 0x0001_0203_0405_0607_0809_0a0b_0c0d_0e0f;
        let reverse_bits = [H::splat(HALF_BYTES_REVERSED << 4), H::splat(HALF_BYTES_REVERSED)];
        let reverse_bytes = H::splat(PLACES_REVERSED);
        for (to, [win, no_loss]) in to.iter_mut().zip(from.iter().rev()) {
            let backwards = H::load_apart(no_loss, win).shuffle(reverse_bytes).translate(reverse_bits);
            *to = backwards.not().strip();
        }
        if stones < Self::IN_STRIP {
            // A short row has ended up at the top of its lanes.
            let idle_columns = Column::RUN - (1 << stones);
            to[0] = to[0].map(|plane| plane >> idle_columns);
        }
    }
}
