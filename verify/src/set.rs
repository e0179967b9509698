//! Sets as the bits of a number.

use std::ops::BitOr;
use std::{array, iter};

/// A set of points: bit `i` stands for point `i`.
pub(crate) type Set = u32;

/// The places of a number's set bits, from the lowest.
pub(crate) fn members(set: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut rest: u64 = set.into();
    iter::from_fn(move || {
        let lowest = (rest != 0).then_some(rest.trailing_zeros() as usize);
        rest &= rest.wrapping_sub(1);
        lowest
    })
}

/// `subset` with bit `i` standing for the `i`-th member of `whole`.
pub(crate) fn pack(subset: Set, whole: Set) -> u32 {
    /// The answers for single bytes, by the whole and then the subset.
    static OF_BYTES: [[u8; 256]; 256] = {
        let mut packed = [[0; 256]; 256];
        let mut entry = 256;
        while entry < 256 * 256 {
            let (whole, subset) = (entry / 256, entry % 256);
            let higher = packed[whole / 2][subset / 2];
            packed[whole][subset] = if whole % 2 == 1 { 2 * higher + subset as u8 % 2 } else { higher };
            entry += 1;
        }
        packed
    };
    let (subset, whole) = (subset.to_le_bytes(), whole.to_le_bytes());
    (0..3).rev().fold(0, |higher, byte| {
        let answers = &OF_BYTES[usize::from(whole[byte])];
        let subsets = u32::from(answers[255]) + 1;
        higher * subsets + u32::from(answers[usize::from(subset[byte])])
    })
}

/// The reverse of [`pack`].
pub(crate) fn unpack(packed: u32, whole: Set) -> Set {
    members(whole).enumerate().map(|(bit, point)| (packed >> bit & 1) << point).sum()
}

/// Gives some bits to each of 24 places, and finds their union over a set of places in three look-ups.
pub(crate) struct Union<T> {
    by_byte: Box<[[T; 256]; 3]>,
}

impl<T: Copy + Default + BitOr<Output = T>> Union<T> {
    pub(crate) fn new(bits_of: impl Fn(usize) -> T) -> Self {
        let unions = |byte: usize| {
            let single: [T; 8] = array::from_fn(|bit| bits_of(8 * byte + bit));
            let mut unions = [T::default(); 256];
            for set in 1..256_usize {
                unions[set] = unions[set & (set - 1)] | single[set.trailing_zeros() as usize];
            }
            unions
        };
        Self { by_byte: Box::new(array::from_fn(unions)) }
    }

    #[inline]
    pub(crate) fn of(&self, set: Set) -> T {
        let [low, middle, high, _] = set.to_le_bytes().map(usize::from);
        self.by_byte[0][low] | self.by_byte[1][middle] | self.by_byte[2][high]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packing_is_the_reverse_of_unpacking() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..10_000 {
            let [subset, whole] = [(); 2].map(|()| random.u32(..1 << 24));
            assert_eq!(unpack(pack(subset, whole), whole), subset & whole);
            assert_eq!(pack(subset, whole) >> whole.count_ones(), 0);
        }
    }
}
