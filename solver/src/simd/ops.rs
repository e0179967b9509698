//! The operations on registers of one, two and four lanes.

use bytemuck::Pod;

/// Sixteen bytes: the most within which every processor can shuffle bytes freely.
pub(crate) type Lane = u128;

/// Two lanes side by side: the unit that rows are made of.
pub(crate) type Strip = [Lane; 2];

/// A one in every byte of a lane.
pub(crate) const ONE_IN_EACH_BYTE: Lane = Lane::MAX / 255;

/// The operations that treat each lane alone, and so are the same for a register of any width.
pub(crate) trait Ops: Copy {
    /// The same in every lane.
    fn splat(lane: Lane) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// Shifts each 64-bit word up.
    fn up(self, bits: u32) -> Self;
    /// Shifts each 64-bit word down.
    fn down(self, bits: u32) -> Self;
    /// For each byte of `places`, which must be under 16, the byte of `self` at that place in the same lane.
    fn shuffle(self, places: Self) -> Self;
    fn max_u8(self, other: Self) -> Self;
    fn max_u16(self, other: Self) -> Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.xor(Self::splat(!0))
    }

    /// Replaces each byte by the OR of two look-ups: its low half in the table `low`, and its high half in `high`.
    #[inline(always)]
    fn translate(self, [low, high]: [Self; 2]) -> Self {
        let half_bytes = Self::splat(15 * ONE_IN_EACH_BYTE);
        let from_low = low.shuffle(self.and(half_bytes));
        let from_high = high.shuffle(self.down(4).and(half_bytes));
        from_low.or(from_high)
    }
}

/// A register of one lane.
pub(crate) trait Quarter: Ops + Pod {
    /// The top bit of each byte.
    fn signs(self) -> u32;
    fn is_zero(self) -> bool;
}

/// A register of one strip.
pub(crate) trait Half: Ops {
    fn load(strip: &Strip) -> Self;
    /// Loads two lanes that need not lie side by side.
    fn load_apart(low: &Lane, high: &Lane) -> Self;
    fn strip(self) -> Strip;
    /// The top bit of each byte.
    fn signs(self) -> u32;
    fn is_zero(self) -> bool;
}

/// A register of two strips, which the inner loops compute in.
pub(crate) trait Vector: Ops {
    type Half: Half;

    fn join(low: Self::Half, high: Self::Half) -> Self;
    fn halves(self) -> [Self::Half; 2];
}
