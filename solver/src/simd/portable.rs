//! A lane in plain integers: the definition of every operation.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable, cast};

use super::ops::{Lane, Ops, Quarter};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Portable([u64; 2]);

impl Portable {
    /// Combines two lanes as `N` numbers each.
    #[inline(always)]
    fn zip<T: Pod, const N: usize>(self, other: Self, combine: impl Fn(T, T) -> T) -> Self {
        let [a, b]: [[T; N]; 2] = cast([self, other]);
        cast(from_fn::<T, N, _>(|i| combine(a[i], b[i])))
    }
}

impl Ops for Portable {
    #[inline(always)]
    fn splat(lane: Lane) -> Self {
        cast(lane)
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.zip::<u64, 2>(other, |a, b| a & b)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.zip::<u64, 2>(other, |a, b| a | b)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self.zip::<u64, 2>(other, |a, b| a ^ b)
    }

    #[inline(always)]
    fn up(self, bits: u32) -> Self {
        Self(self.0.map(|word| word << bits))
    }

    #[inline(always)]
    fn down(self, bits: u32) -> Self {
        Self(self.0.map(|word| word >> bits))
    }

    #[inline(never)] // Inlined, its sixteen look-ups make the portable kernels take longer to compile than all others.
    fn shuffle(self, places: Self) -> Self {
        let bytes: [u8; 16] = cast(self);
        self.zip::<u8, 16>(places, |_, place| bytes[usize::from(place % 16)])
    }

    #[inline(always)]
    fn max_u8(self, other: Self) -> Self {
        self.zip::<u8, 16>(other, u8::max)
    }

    #[inline(always)]
    fn max_u16(self, other: Self) -> Self {
        self.zip::<u16, 8>(other, u16::max)
    }
}

impl Quarter for Portable {
    #[inline(always)]
    fn signs(self) -> u32 {
        let bytes: [u8; 16] = cast(self);
        (0..).zip(bytes).map(|(place, byte)| u32::from(byte >> 7) << place).sum()
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.0 == [0; 2]
    }
}
