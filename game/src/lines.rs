//! Sets of a board's lines, and the fewest moves that can have closed them.

use std::ops::BitOr;

use crate::{Point, PointSet};

/// The lowest of the three bits that each line has.
const FIRST_BITS: u64 = 0o111_111_111_111_111_111_111;

/// A set of the lines of one board.
// The lines are numbered in the order of their sets of points, and line `n` is bit `3 * n`. That leaves room for the
// three marks of each, and no board has more than 20.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lines(u64);

impl Lines {
    /// The lines that have any of their three `bits` set.
    #[inline]
    pub(crate) fn with_any_of(bits: u64) -> Self {
        Self((bits | bits >> 1 | bits >> 2) & FIRST_BITS)
    }

    /// All three bits of each line.
    #[inline]
    pub(crate) fn all_bits(self) -> u64 {
        self.0 * 0b111
    }

    /// How many lines it has.
    #[inline]
    pub fn count(self) -> u8 {
        self.0.count_ones() as u8
    }

    /// Whether it has all of `other`.
    #[inline]
    pub fn contains(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }
}

impl BitOr for Lines {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The lines of a board, with a bit for each point of each: bit `3 * n + k` is the `k`-th point of line `n`.
#[derive(Debug)]
pub(crate) struct LineTable {
    sets: Vec<PointSet>,
    /// The point of each bit.
    points: Vec<Point>,
    /// The bits of each point, by its index.
    bits: [u64; 32],
}

impl LineTable {
    pub(crate) fn new(lines: &[PointSet], board_points: &[Point]) -> Self {
        let mut sets = lines.to_vec();
        sets.sort_unstable();
        let points: Vec<Point> = sets.iter().flat_map(|line| line.indices()).map(|index| board_points[index]).collect();
        let mut bits = [0; 32];
        for (bit, point) in points.iter().enumerate() {
            bits[point.index()] |= 1 << bit;
        }
        Self { sets, points, bits }
    }

    /// Each line in order, as its points and as a set of one line.
    #[inline]
    pub(crate) fn all(&self) -> impl Iterator<Item = (PointSet, Lines)> {
        self.sets.iter().enumerate().map(|(number, &line)| (line, Lines(1 << (3 * number))))
    }

    /// The bits of `point`, one for each line through it.
    #[inline]
    pub(crate) fn bits_of(&self, point: Point) -> u64 {
        self.bits[point.index()]
    }

    #[inline]
    pub(crate) fn through(&self, point: Point) -> Lines {
        Lines::with_any_of(self.bits_of(point))
    }

    /// Each of some `bits`, with its line and its point.
    #[inline]
    pub(crate) fn each(&self, mut bits: u64) -> impl Iterator<Item = (u64, PointSet, Point)> + Clone {
        std::iter::from_fn(move || {
            let place = bits.trailing_zeros() as usize;
            let (&line, &point) = (self.sets.get(place / 3)?, self.points.get(place)?);
            bits &= bits - 1;
            Some((1 << place, line, point))
        })
    }

    /// Whether some so many points lie on all of `lines`.
    pub(crate) fn can_meet(&self, lines: Lines, points: u8) -> bool {
        if lines.count() <= points {
            return true;
        }
        if points == 0 {
            return false;
        }
        let first = &self.points[lines.0.trailing_zeros() as usize..][..3];
        first.iter().any(|&point| self.can_meet(Lines(lines.0 & !self.through(point).0), points - 1))
    }
}
