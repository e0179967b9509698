//! Faces of a cube: the cells in which one side has all of some stones, such as those of a mill.
//!
//! The highest bits of a cell's number choose a cache line, so work on a face can leave out whole lines.

use std::ops::Range;
use std::{array, iter};

use super::cube::{HAS_BIT, WORD_BITS, update2};
use super::vectors::widely;
use crate::set::members;

/// The words in a cache line.
const LINE: usize = 8;

/// The cells that have all of some bits set.
#[derive(Clone, Copy)]
pub(super) struct Face {
    bits: u32,
}

impl Face {
    /// Every cell.
    pub(super) const WHOLE: Self = Self { bits: 0 };

    /// The cells of this face that have these bits set too.
    pub(super) fn with(self, bits: impl IntoIterator<Item = u8>) -> Self {
        Self { bits: bits.into_iter().fold(self.bits, |all, bit| all | 1 << bit) }
    }

    /// The words of a plane so wide that share a line with a cell of the face.
    pub(super) fn stretches(self, width: usize) -> impl Iterator<Item = Range<usize>> {
        let first = (self.bits >> WORD_BITS) as usize & !(LINE - 1);
        let length = 1 << (first | width).trailing_zeros();
        let starts = iter::successors(Some(first), move |start| Some((start + length) | first));
        starts.take_while(move |&start| start < width).map(move |start| start..start + length)
    }

    /// Sets each of the face's cells in `target` to a function of itself and the same cell of `other`.
    pub(super) fn update(self, target: &mut [u64], other: &[u64], new: impl Fn(u64, u64) -> u64) {
        let cells = self.cells_of_a_line();
        let in_face = |old: u64, other: u64, cells: u64| old & !cells | new(old, other) & cells;
        if target.len() < LINE {
            return update2(target, other, &cells, in_face);
        }
        widely(
            #[inline(always)]
            || {
                for words in self.stretches(target.len()) {
                    let (lines, _) = target[words.clone()].as_chunks_mut::<LINE>();
                    for (line, other) in iter::zip(lines, other[words].as_chunks::<LINE>().0) {
                        *line = array::from_fn(|word| in_face(line[word], other[word], cells[word]));
                    }
                }
            },
        )
    }

    /// The face's cells in a line that has any.
    fn cells_of_a_line(self) -> [u64; LINE] {
        let in_word = members(self.bits % (1 << WORD_BITS)).fold(u64::MAX, |cells, bit| cells & HAS_BIT[bit]);
        let word_bits = (self.bits >> WORD_BITS) as usize % LINE;
        array::from_fn(|word| if word & word_bits == word_bits { in_word } else { 0 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sweep::cube::width;

    #[test]
    fn an_update_changes_just_the_cells_of_the_face() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let points = random.u8(1..14);
            let bits = [(); 3].map(|()| random.u8(..points));
            let mut plane = vec![0; width(points.into())];
            Face::WHOLE.with(bits).update(&mut plane, &vec![u64::MAX; width(points.into())], |old, other| old ^ other);
            for cell in 0..64 * plane.len() {
                assert_eq!(plane[cell / 64] >> (cell % 64) & 1 == 1, bits.iter().all(|bit| cell >> bit & 1 == 1));
            }
        }
    }
}
