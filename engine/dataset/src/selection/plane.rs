//! A truth value or a small number for each of many columns, worked on for all of them at once.

use std::cmp::Ordering;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::condition::Comparison;

const WORDS: usize = 16;
/// The binary digits of a count. No side has 64 slides.
const DIGITS: usize = 6;

/// A bit for each of [`COLUMNS`](Self::COLUMNS) columns.
#[derive(Clone, Copy)]
pub(super) struct Plane(pub(super) [u64; WORDS]);

impl Plane {
    pub(super) const COLUMNS: usize = 64 * WORDS;
    pub(super) const NONE: Self = Self([0; WORDS]);
    pub(super) const ALL: Self = Self([u64::MAX; WORDS]);

    #[inline]
    pub(super) fn all_of(planes: impl Iterator<Item = Self>) -> Self {
        planes.fold(Self::ALL, Self::bitand)
    }

    #[inline]
    pub(super) fn any_of(planes: impl Iterator<Item = Self>) -> Self {
        planes.fold(Self::NONE, Self::bitor)
    }
}

macro_rules! word_by_word {
    ($($operation:ident $method:ident),*) => {$(
        impl $operation for Plane {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }
    )*};
}
word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Plane {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}

/// A count for each column, with a plane for each binary digit.
pub(super) struct Counts {
    digits: [Plane; DIGITS],
    /// No count is greater.
    added: u32,
}

impl Counts {
    pub(super) const ZERO: Self = Self { digits: [Plane::NONE; DIGITS], added: 0 };

    /// Adds 1 in the columns of `plane`.
    #[inline]
    pub(super) fn add(&mut self, plane: Plane) {
        self.added += 1;
        let mut carry = plane;
        for digit in &mut self.digits[..=self.added.ilog2() as usize] {
            (*digit, carry) = (*digit ^ carry, *digit & carry);
        }
    }

    /// The columns whose count meets a comparison.
    pub(super) fn meeting(&self, wanted: Comparison<u16>) -> Plane {
        let (mut less, mut equal) = (Plane::NONE, Plane::ALL);
        for (place, &digit) in self.digits.iter().enumerate().rev() {
            let is_set = wanted.value >> place & 1 == 1;
            less = if is_set { less | equal & !digit } else { less };
            equal = equal & if is_set { digit } else { !digit };
        }
        if wanted.value >> DIGITS > 0 {
            (less, equal) = (Plane::ALL, Plane::NONE);
        }
        Plane::any_of(wanted.orders.iter().map(|order| match order {
            Ordering::Less => less,
            Ordering::Equal => equal,
            Ordering::Greater => !(less | equal),
        }))
    }
}
