//! Moving a cube's values to other cells, by moving the bits of the cells' numbers.
//!
//! The high bits of a number choose a word, so moving those among themselves only puts the words in another order.
//! Every other move is made of swaps of two bits, each of which is a few shifts in every word.

use std::{iter, mem};

use super::cube::{Cube, HAS_BIT, WORD_BITS, width};

/// The room for shuffling, for one thread.
#[derive(Default)]
pub(super) struct Shuffler {
    /// For each word of the result, the word that it starts as.
    origins: Vec<u32>,
    dropped_half: Vec<u64>,
    result: Cube,
}

impl Shuffler {
    /// A cube of `points` points with the values of `cube`, whose bit `i` has become bit `goes_to[i]`.
    ///
    /// `goes_to` is a permutation. It may have one bit more than `cube`, on which the result then does not depend.
    /// Or it may have one more than the result, which then has the cells in which that highest bit is set.
    pub(super) fn shuffle(&mut self, cube: &Cube, goes_to: &[u8], points: usize) -> &Cube {
        let Plan { strides, crossings, count, mut bound_for } = Plan::new(goes_to);
        let crossings = &crossings[..count];
        let high_bits = points.saturating_sub(WORD_BITS);
        self.list_origins(&strides[..high_bits]);
        self.result.reshape(points, cube.planes());

        let kept_half = strides[high_bits];
        let with_dropped_bit = || crossings.iter().filter(|&&(_, high)| high == high_bits);
        for plane in 0..cube.planes() {
            let result = self.result.plane_mut(plane);
            gather(result, cube.plane(plane), &self.origins, kept_half);
            if with_dropped_bit().next().is_some() {
                self.dropped_half.resize(width(points), 0);
                gather(&mut self.dropped_half, cube.plane(plane), &self.origins, 0);
                with_dropped_bit().for_each(|&(low, _)| swap_between(&mut self.dropped_half, result, low));
            }
        }

        let words = self.result.words_mut();
        for &(low, high) in crossings.iter().filter(|&&(_, high)| high < high_bits) {
            match high {
                // With the distance as a constant, the shortest loops are unrolled.
                0 => swap_across(words, low, 1),
                1 => swap_across(words, low, 2),
                2 => swap_across(words, low, 4),
                3 => swap_across(words, low, 8),
                _ => swap_across(words, low, 1 << high),
            }
        }
        for low in 0..WORD_BITS {
            while bound_for[low] != low {
                let other = bound_for[low];
                swap_within(words, low, other);
                bound_for.swap(low, other);
            }
        }
        &self.result
    }

    fn list_origins(&mut self, strides: &[u32]) {
        self.origins.resize(1 << strides.len(), 0);
        for (bit, stride) in strides.iter().enumerate() {
            let (clear, set) = self.origins.split_at_mut(1 << bit);
            iter::zip(set, clear).for_each(|(set, clear)| *set = *clear + stride);
        }
    }
}

/// A permutation of bits in three stages: of the words, between words, and within words.
struct Plan {
    /// For each high bit of the result, the high bit of the cube that it starts as, given as a distance in words.
    strides: [u32; 20],
    /// The low and the high bits that are then swapped, in order. There are `count` of them.
    crossings: [(usize, usize); WORD_BITS],
    count: usize,
    /// For each low bit, where it must still go after that.
    bound_for: [usize; WORD_BITS],
}

impl Plan {
    fn new(goes_to: &[u8]) -> Self {
        let bound_for = std::array::from_fn(|low| goes_to.get(low).map_or(low, |&bit| bit.into()));
        let mut plan = Self { strides: [0; 20], crossings: [(0, 0); WORD_BITS], count: 0, bound_for };
        for (high, &target) in goes_to.iter().skip(WORD_BITS).enumerate() {
            // A bit that is bound for a low one ousts that, which may oust another, until one is bound for a high bit.
            // They all pass through that high bit, so the first starts there.
            let (mut target, first) = (usize::from(target), plan.count);
            while target < WORD_BITS {
                plan.crossings[plan.count].0 = target;
                plan.count += 1;
                target = mem::replace(&mut plan.bound_for[target], target);
            }
            plan.crossings[first..plan.count].iter_mut().for_each(|(_, meeting)| *meeting = target - WORD_BITS);
            plan.strides[target - WORD_BITS] = 1 << high;
        }
        plan
    }
}

/// On its own, the compiler sees that no origin is out of bounds.
#[inline(never)]
fn gather(result: &mut [u64], plane: &[u64], origins: &[u32], offset: u32) {
    // A bit that the plane does not have makes no difference.
    let known_bits = plane.len().checked_sub(1).expect("a plane has a word");
    for (word, origin) in iter::zip(result, origins) {
        *word = plane[(origin + offset) as usize & known_bits];
    }
}

/// Swaps a low bit with the high bit that tells apart words at this distance.
#[inline(always)]
fn swap_across(words: &mut [u64], low: usize, distance: usize) {
    for pair in words.chunks_exact_mut(2 * distance) {
        let (clear, set) = pair.split_at_mut(distance);
        swap_between(clear, set, low);
    }
}

/// Swaps a low bit with a high bit, given the words in which that is clear and those in which it is set.
#[inline(always)]
fn swap_between(clear: &mut [u64], set: &mut [u64], low: usize) {
    let (shift, without_low) = (1 << low, !HAS_BIT[low]);
    for (clear, set) in iter::zip(clear, set) {
        let differing = (*clear >> shift ^ *set) & without_low;
        *set ^= differing;
        *clear ^= differing << shift;
    }
}

/// Swaps two low bits, the lower of them first.
fn swap_within(words: &mut [u64], first: usize, second: usize) {
    let (shift, only_first) = ((1 << second) - (1 << first), HAS_BIT[first] & !HAS_BIT[second]);
    for word in words {
        let differing = (*word >> shift ^ *word) & only_first;
        *word ^= differing | differing << shift;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::Measure;
    use crate::set::members;

    #[test]
    fn every_value_moves_to_its_cell() {
        let (mut random, mut shuffler) = (fastrand::Rng::with_seed(1), Shuffler::default());
        for _ in 0..200 {
            let before = random.usize(7..11);
            let after = random.usize(before - 1..=before + 1);
            let mut goes_to = Vec::from_iter(0..before.max(after) as u8);
            random.shuffle(&mut goes_to);
            let mut cube = Cube::lost(before);
            cube.grow(9);
            cube.words_mut().fill_with(|| random.u64(..));

            let result = shuffler.shuffle(&cube, &goes_to, after);
            for cell in 0..1_u32 << goes_to.len() {
                let moved: u32 = members(cell).map(|bit| 1 << goes_to[bit]).sum();
                if after >= before || moved >> after == 1 {
                    let value = cube.value(cell % (1 << before), Measure::Distances);
                    assert_eq!(result.value(moved % (1 << after), Measure::Distances), value);
                }
            }
        }
    }
}
