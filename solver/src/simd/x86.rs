//! The registers of x86-64: AVX-512, AVX2, and SSSE3 for older processors.

use std::arch::x86_64::*;

use bytemuck::{Pod, Zeroable, cast};

use super::intrinsics::intrinsics;
use super::ops::{Half, Lane, Ops, Quarter, Strip, Vector};

/// The compiler fuses chains of `and`, `or` and `xor` on these into AVX-512's logic of three inputs.
#[derive(Clone, Copy)]
pub(crate) struct Avx512(__m512i);

impl Ops for Avx512 {
    intrinsics! {
        fn splat(lane: Lane) -> Self { Self(_mm512_broadcast_i32x4(cast(lane))) }
        fn and(self, other: Self) -> Self { Self(_mm512_and_si512(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm512_or_si512(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm512_xor_si512(self.0, other.0)) }
        fn up(self, bits: u32) -> Self { Self(_mm512_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32))) }
        fn down(self, bits: u32) -> Self { Self(_mm512_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32))) }
        fn shuffle(self, places: Self) -> Self { Self(_mm512_shuffle_epi8(self.0, places.0)) }
        fn max_u8(self, other: Self) -> Self { Self(_mm512_max_epu8(self.0, other.0)) }
        fn max_u16(self, other: Self) -> Self { Self(_mm512_max_epu16(self.0, other.0)) }
    }
}

impl Vector for Avx512 {
    type Half = Avx2;

    intrinsics! {
        fn join(low: Avx2, high: Avx2) -> Self { Self(_mm512_inserti64x4::<1>(_mm512_castsi256_si512(low.0), high.0)) }
        fn halves(self) -> [Avx2; 2] {
            [Avx2(_mm512_castsi512_si256(self.0)), Avx2(_mm512_extracti64x4_epi64::<1>(self.0))]
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Avx2(__m256i);

impl Ops for Avx2 {
    intrinsics! {
        fn splat(lane: Lane) -> Self { Self(_mm256_broadcastsi128_si256(cast(lane))) }
        fn and(self, other: Self) -> Self { Self(_mm256_and_si256(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm256_or_si256(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm256_xor_si256(self.0, other.0)) }
        fn up(self, bits: u32) -> Self { Self(_mm256_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32))) }
        fn down(self, bits: u32) -> Self { Self(_mm256_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32))) }
        fn shuffle(self, places: Self) -> Self { Self(_mm256_shuffle_epi8(self.0, places.0)) }
        fn max_u8(self, other: Self) -> Self { Self(_mm256_max_epu8(self.0, other.0)) }
        fn max_u16(self, other: Self) -> Self { Self(_mm256_max_epu16(self.0, other.0)) }
    }
}

impl Half for Avx2 {
    intrinsics! {
        fn load(strip: &Strip) -> Self { Self(_mm256_loadu_si256(strip.as_ptr().cast())) }
        fn load_apart(low: &Lane, high: &Lane) -> Self {
            Self(_mm256_loadu2_m128i((&raw const *high).cast(), (&raw const *low).cast()))
        }
        fn signs(self) -> u32 { _mm256_movemask_epi8(self.0) as u32 }
        fn is_zero(self) -> bool { _mm256_testz_si256(self.0, self.0) == 1 }
    }

    #[inline(always)]
    fn strip(self) -> Strip {
        cast(self.0)
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Ssse3(__m128i);

impl Ops for Ssse3 {
    #[inline(always)]
    fn splat(lane: Lane) -> Self {
        cast(lane)
    }

    intrinsics! {
        fn and(self, other: Self) -> Self { Self(_mm_and_si128(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm_or_si128(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm_xor_si128(self.0, other.0)) }
        fn up(self, bits: u32) -> Self { Self(_mm_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32))) }
        fn down(self, bits: u32) -> Self { Self(_mm_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32))) }
        fn shuffle(self, places: Self) -> Self { Self(_mm_shuffle_epi8(self.0, places.0)) }
        fn max_u8(self, other: Self) -> Self { Self(_mm_max_epu8(self.0, other.0)) }
        fn max_u16(self, other: Self) -> Self { Self(_mm_add_epi16(_mm_subs_epu16(self.0, other.0), other.0)) }
    }
}

impl Quarter for Ssse3 {
    intrinsics! {
        fn signs(self) -> u32 { _mm_movemask_epi8(self.0) as u32 }
        fn is_zero(self) -> bool { _mm_movemask_epi8(_mm_cmpeq_epi8(self.0, _mm_setzero_si128())) == 0xffff }
    }
}
