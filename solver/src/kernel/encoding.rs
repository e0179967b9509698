//! How a row holds a value for each column.
//!
//! There are two ways: [two bits](super::planes) for results, and [a byte or two](super::ply_codes) for plies. Both order
//! their codes so that a better value is greater, and give 0 to "no move at all". The best move is then a maximum.

use super::address::Address;
use super::cell::Column;
use crate::simd::ops::{Half, Ops, Strip};

/// One column's value, in the encoding of its row.
pub(crate) type Code = u16;

pub(crate) trait Encoding: Copy + Send + Sync + 'static {
    /// The bits for each column.
    const BITS: usize;
    /// The variables within one strip. A row with fewer has idle ones, and only counts where those are 0.
    const IN_STRIP: u8;
    /// Whether a variable picks the lane of a strip, as opposed to each column having a bit in both lanes.
    const VARIABLE_PICKS_LANE: bool;
    const DRAW: Code;
    /// The best code: a win at once. It has every bit set.
    const WON: Code;

    /// The address bit that holds a variable.
    fn address_bit(variable: u8) -> u8;
    /// The variable that an address bit holds. It must hold one.
    fn variable(address_bit: u8) -> u8;
    /// The address of a column's first bit. As a set, it is the address bits of the column's variables.
    fn address(column: Column) -> Address;
    /// The better of two values, in every column.
    fn best<R: Ops>(a: R, b: R) -> R;
    fn get(row: &[Strip], column: Column) -> Code;
    /// Makes a column at least as good as `code`.
    fn raise(row: &mut [Strip], column: Column, code: Code);
    /// Writes the same positions as the other side sees them, a ply earlier.
    ///
    /// Each value is negated and made a ply longer, and each column's bits are complemented.
    fn turn<H: Half>(from: &[Strip], to: &mut [Strip], stones: u8);

    /// The strips in a row.
    #[inline(always)]
    fn strips(stones: u8) -> usize {
        1 << stones.saturating_sub(Self::IN_STRIP)
    }
}
