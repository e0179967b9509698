//! Points of a board, and sets of them.

use std::fmt::{self, Write};
use std::ops::{BitAnd, BitOr, Sub};

/// A point of a [`Board`](crate::Board). Points sort by name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    pub(crate) file: u8,
    pub(crate) rank: u8,
    pub(crate) index: u8,
}

impl Point {
    /// The letter of its file and the digit of its rank.
    pub(crate) fn name(self) -> [char; 2] {
        [b'a' + self.file, b'1' + self.rank].map(char::from)
    }

    /// The column, from 0 for file `a`.
    pub fn file(self) -> u8 {
        self.file
    }

    /// The row, from 0 for rank `1`.
    pub fn rank(self) -> u8 {
        self.rank
    }

    /// The point's number on its board, which is its bit in a [`PointSet`].
    pub fn index(self) -> usize {
        usize::from(self.index)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name().into_iter().try_for_each(|character| f.write_char(character))
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A set of points. [`Board::points_in`](crate::Board::points_in) lists them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PointSet(u32);

impl PointSet {
    /// The set of no points.
    pub const EMPTY: Self = Self(0);

    /// The set whose bit `i` stands for the point with [index](Point::index) `i`.
    #[inline]
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// The inverse of [`from_bits`](Self::from_bits).
    #[inline]
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// The number of points.
    #[inline]
    pub const fn len(self) -> u8 {
        self.0.count_ones() as u8
    }

    /// Whether there are no points.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the set holds this point, or all of these points.
    #[inline]
    pub fn contains(self, points: impl Into<Self>) -> bool {
        (points.into() - self).is_empty()
    }

    /// The [indices](Point::index) of the points, lowest first.
    #[inline]
    pub fn indices(self) -> impl Iterator<Item = usize> + Clone {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            (rest != 0).then(|| {
                let index = rest.trailing_zeros();
                rest &= rest - 1;
                index as usize
            })
        })
    }
}

impl From<Point> for PointSet {
    #[inline]
    fn from(point: Point) -> Self {
        Self(1 << point.index)
    }
}

impl<T: Into<Self>> FromIterator<T> for PointSet {
    fn from_iter<I: IntoIterator<Item = T>>(points: I) -> Self {
        points.into_iter().fold(Self::EMPTY, |set, point| set | point)
    }
}

impl<T: Into<Self>> BitOr<T> for PointSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: T) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl<T: Into<Self>> BitAnd<T> for PointSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: T) -> Self {
        Self(self.0 & other.into().0)
    }
}

impl<T: Into<Self>> Sub<T> for PointSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: T) -> Self {
        Self(self.0 & !other.into().0)
    }
}
