//! A register made of two of half the width.

use super::ops::{Half, Lane, Ops, Quarter, Strip, Vector};

#[derive(Clone, Copy)]
pub(crate) struct Pair<R>(R, R);

macro_rules! side_by_side {
    ($($name:ident)+) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            Self(self.0.$name(other.0), self.1.$name(other.1))
        }
    )+};
}

impl<R: Ops> Ops for Pair<R> {
    side_by_side!(and or xor shuffle max_u8 max_u16);

    #[inline(always)]
    fn splat(lane: Lane) -> Self {
        Self(R::splat(lane), R::splat(lane))
    }

    #[inline(always)]
    fn up(self, bits: u32) -> Self {
        Self(self.0.up(bits), self.1.up(bits))
    }

    #[inline(always)]
    fn down(self, bits: u32) -> Self {
        Self(self.0.down(bits), self.1.down(bits))
    }
}

impl<Q: Quarter> Half for Pair<Q> {
    #[inline(always)]
    fn load([low, high]: &Strip) -> Self {
        Self::load_apart(low, high)
    }

    #[inline(always)]
    fn load_apart(low: &Lane, high: &Lane) -> Self {
        let read = |lane| bytemuck::pod_read_unaligned(bytemuck::bytes_of(lane));
        Self(read(low), read(high))
    }

    #[inline(always)]
    fn strip(self) -> Strip {
        bytemuck::cast([self.0, self.1])
    }

    #[inline(always)]
    fn signs(self) -> u32 {
        self.0.signs() | self.1.signs() << 16
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.0.or(self.1).is_zero()
    }
}

impl<H: Half> Vector for Pair<H> {
    type Half = H;

    #[inline(always)]
    fn join(low: H, high: H) -> Self {
        Self(low, high)
    }

    #[inline(always)]
    fn halves(self) -> [H; 2] {
        [self.0, self.1]
    }
}
