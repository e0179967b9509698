//! The vectors of AArch64, which every such processor has.

use std::arch::aarch64::*;

use bytemuck::{Pod, Zeroable, cast};

use super::intrinsics::intrinsics;
use super::ops::{Lane, Ops, Quarter};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Neon(uint8x16_t);

impl Ops for Neon {
    #[inline(always)]
    fn splat(lane: Lane) -> Self {
        cast(lane)
    }

    intrinsics! {
        fn and(self, other: Self) -> Self { Self(vandq_u8(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(vorrq_u8(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(veorq_u8(self.0, other.0)) }
        fn up(self, bits: u32) -> Self { cast(vshlq_u64(cast(self), vdupq_n_s64(bits.into()))) }
        fn down(self, bits: u32) -> Self { cast(vshlq_u64(cast(self), vdupq_n_s64(-i64::from(bits)))) }
        fn shuffle(self, places: Self) -> Self { Self(vqtbl1q_u8(self.0, places.0)) }
        fn max_u8(self, other: Self) -> Self { Self(vmaxq_u8(self.0, other.0)) }
        fn max_u16(self, other: Self) -> Self { cast(vmaxq_u16(cast(self), cast(other))) }
    }
}

impl Quarter for Neon {
    intrinsics! {
        fn signs(self) -> u32 {
            let bits = vshlq_u8(vshrq_n_u8::<7>(self.0), cast([0x0706_0504_0302_0100_u64; 2]));
            u32::from(vaddv_u8(vget_low_u8(bits))) | u32::from(vaddv_u8(vget_high_u8(bits))) << 8
        }
        fn is_zero(self) -> bool { vmaxvq_u8(self.0) == 0 }
    }
}
