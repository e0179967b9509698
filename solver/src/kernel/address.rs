//! The address of a bit in a row.
//!
//! ```text
//!  ... 10  9  8  |    7     |   6  5  4  3   |   2  1  0
//!  which strip   | which    | which byte of  | which bit of
//!  of the row    | lane     | the lane       | the byte
//! ```
//!
//! Each variable of a row has one bit of the address, so to reorder the variables is to reorder those bits. What that
//! costs depends on the field that a bit is in: a bit that picks the strip only changes where to load from.

use std::ops::{BitAnd, BitOr, BitXor, Sub};

use crate::simd::ops::{Lane, Strip};

/// How many address bits lie within a byte, a lane and a strip.
pub(crate) const BYTE_BITS: u8 = 3;
pub(crate) const LANE_BITS: u8 = 7;
pub(crate) const STRIP_BITS: u8 = 8;

/// The address of a bit in a row; or, what is the same, a set of address bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Address(pub(crate) u32);

impl Address {
    pub(crate) const ZERO: Self = Self(0);
    pub(crate) const IN_BYTE: Self = Self::below(BYTE_BITS);
    pub(crate) const IN_LANE: Self = Self::below(LANE_BITS);
    pub(crate) const IN_STRIP: Self = Self::below(STRIP_BITS);
    /// The bit that picks a strip's second lane.
    pub(crate) const SECOND_LANE: Self = Self::bit(LANE_BITS);

    /// The set of one bit.
    #[inline(always)]
    pub(crate) const fn bit(number: u8) -> Self {
        Self(1 << number)
    }

    /// The set of the first `count` bits.
    #[inline(always)]
    pub(crate) const fn below(count: u8) -> Self {
        Self((1 << count) - 1)
    }

    /// The bits that the addresses within `row` are made of. Its length must be a power of two.
    #[inline(always)]
    pub(crate) fn bits_of<T>(row: &[T]) -> Self {
        Self(8 * size_of_val(row) as u32 - 1)
    }

    #[inline(always)]
    pub(crate) fn is_zero(self) -> bool {
        self == Self::ZERO
    }

    /// Whether the two sets have a bit in common.
    #[inline(always)]
    pub(crate) fn meets(self, other: Self) -> bool {
        !(self & other).is_zero()
    }

    /// The set if `condition` holds, and else the empty one.
    #[inline(always)]
    pub(crate) fn only_if(self, condition: bool) -> Self {
        Self(self.0 * u32::from(condition))
    }

    /// The number of the lowest bit, or 32 if there is none.
    #[inline(always)]
    pub(crate) fn lowest(self) -> u8 {
        self.0.trailing_zeros() as u8
    }

    /// Takes the lowest bit out of the set, and returns it. That is the empty set if there is none.
    #[inline(always)]
    pub(crate) fn take_lowest(&mut self) -> Self {
        let lowest = Self(self.0 & self.0.wrapping_neg());
        *self = *self ^ lowest;
        lowest
    }

    /// The next greater address that is made of bits of `set`. After the last comes zero.
    #[inline(always)]
    pub(crate) fn next_within(self, set: Self) -> Self {
        Self(self.0.wrapping_sub(set.0)) & set
    }

    /// The byte that the addressed bit is in.
    #[inline(always)]
    pub(crate) fn byte(self) -> usize {
        self.0 as usize / 8
    }

    /// The 64-bit word that the addressed bit is in.
    #[inline(always)]
    pub(crate) fn word(self) -> usize {
        self.0 as usize / 64
    }
}

macro_rules! set_operations {
    ($($trait:ident $method:ident |$a:ident, $b:ident| $result:expr;)+) => {$(
        impl $trait for Address {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($result)
            }
        }
    )+};
}

set_operations! {
    BitAnd bitand |a, b| a & b;
    BitOr bitor |a, b| a | b;
    BitXor bitxor |a, b| a ^ b;
    Sub sub |a, b| a & !b;
}

/// For each address bit within a strip, the strip that has a one wherever the address has that bit set.
pub(crate) const PATTERNS: [Strip; STRIP_BITS as usize] = {
    let mut patterns = [[0; 2]; STRIP_BITS as usize];
    let mut address = 0;
    while address < 1 << STRIP_BITS {
        let mut bit = 0;
        while bit < STRIP_BITS as usize {
            patterns[bit][address / 128] |= ((address >> bit & 1) as Lane) << (address % 128);
            bit += 1;
        }
        address += 1;
    }
    patterns
};
