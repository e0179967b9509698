//! Moving a cube's values to other cells, by moving the bits of the cells' numbers.
//!
//! The high bits of a number choose a word, so moving those among themselves only puts the words in another order.
//! Every other move is made of swaps of two bits, each of which is a few shifts in every word.

use std::{array, iter, mem};

use super::cube::{Cube, HAS_BIT, WORD_BITS, update, width};
use super::layer::Bits;
use super::vectors::widely;

/// The room for shuffling, for one thread.
#[derive(Default)]
pub(super) struct Shuffler {
    origins: Origins,
    dropped_half: Vec<u64>,
    result: Cube,
    /// The result of a shuffle of one half, in the cells where that half belongs.
    widened: Cube,
}

/// The half of a row's cells in which a step can be made.
#[derive(Clone, Copy)]
pub(super) enum Half {
    /// Those in which this bit is set, as the stone that moves must be.
    Moving(usize),
    /// Those in which this bit is clear, as the stone that is taken must be. The cube has no bit that goes there.
    Taken(usize),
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
        self.origins.list(&strides[..high_bits]);
        self.result.reshape(points, cube.planes());

        let kept_half = strides[high_bits];
        let with_dropped_bit = || crossings.iter().filter(|&&(_, high)| high == high_bits);
        for plane in 0..cube.planes() {
            let result = self.result.plane_mut(plane);
            gather(result, cube.plane(plane), &self.origins, kept_half);
            if with_dropped_bit().next().is_some() {
                self.dropped_half.resize(width(points), 0);
                gather(&mut self.dropped_half, cube.plane(plane), &self.origins, 0);
                with_dropped_bit().for_each(|&(low, _)| {
                    widely(
                        #[inline(always)]
                        || swap_between(&mut self.dropped_half, result, low),
                    )
                });
            }
        }

        let words = self.result.words_mut();
        for &(low, high) in crossings.iter().filter(|&&(_, high)| high < high_bits) {
            cross(words, low, high);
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

    /// Like [`shuffle`](Self::shuffle) to as many points as `goes_to` has bits, for half the work. The cells of the other
    /// half may have any values.
    pub(super) fn shuffle_half(&mut self, cube: &Cube, goes_to: &[u8], half: Half) -> &Cube {
        let points = goes_to.len();
        if points <= WORD_BITS {
            return self.shuffle(cube, goes_to, points);
        }
        // The bit that is the same throughout the half changes places with the highest, and so is dropped.
        let (Half::Moving(fixed) | Half::Taken(fixed)) = half;
        let highest = points - 1;
        let mut exchanged = Bits::default();
        for (exchanged, &bit) in iter::zip(&mut exchanged, goes_to) {
            let is_exchanged = usize::from(bit) == fixed || usize::from(bit) == highest;
            *exchanged = if is_exchanged { bit ^ (fixed ^ highest) as u8 } else { bit };
        }
        self.shuffle(cube, &exchanged[..points], highest);

        self.widened.reshape(points, cube.planes());
        for plane in 0..cube.planes() {
            widen(self.widened.plane_mut(plane), self.result.plane(plane), half);
        }
        &self.widened
    }
}

/// Fills a half of the cells of `plane` from `narrow`, which has the highest bit in the place of the half's own.
fn widen(plane: &mut [u64], narrow: &[u64], half: Half) {
    let (low, high) = plane.split_at_mut(narrow.len());
    let words_apart = |bit: usize| 1 << (bit - WORD_BITS);
    // Where those two bits are equal a cell keeps its number. The others move by the worth of the half's bit.
    match half {
        Half::Moving(bit) => {
            high.copy_from_slice(narrow);
            match bit {
                ..WORD_BITS => update(low, narrow, |_, word| word << (1 << bit)),
                _ => low[words_apart(bit)..].copy_from_slice(&narrow[..narrow.len() - words_apart(bit)]),
            }
        }
        Half::Taken(bit) => {
            low.copy_from_slice(narrow);
            match bit {
                ..WORD_BITS => update(high, narrow, |_, word| word >> (1 << bit)),
                _ => high[..narrow.len() - words_apart(bit)].copy_from_slice(&narrow[words_apart(bit)..]),
            }
        }
    }
}

/// The words of a result that are gathered together.
const GROUP: usize = 8;

/// For each word of a result, the word that it starts as: the sum of a share for its group and one for its place there.
#[derive(Default)]
struct Origins {
    of_groups: Vec<u32>,
    of_places: [u32; GROUP],
}

impl Origins {
    fn list(&mut self, strides: &[u32]) {
        let (of_places, of_groups) = strides.split_at(strides.len().min(GROUP.ilog2() as usize));
        self.of_groups.resize(1 << of_groups.len(), 0);
        list_sums(&mut self.of_groups, of_groups);
        list_sums(&mut self.of_places, of_places);
    }
}

/// Lists the sum of each subset of `strides`, after the zero that `sums` begins with.
fn list_sums(sums: &mut [u32], strides: &[u32]) {
    for (bit, stride) in strides.iter().enumerate() {
        let (clear, set) = sums.split_at_mut(1 << bit);
        iter::zip(set, clear).for_each(|(set, clear)| *set = *clear + stride);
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
        let bound_for = array::from_fn(|low| goes_to.get(low).map_or(low, |&bit| bit.into()));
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

/// On its own, the compiler sees that no place is out of bounds.
#[inline(never)]
fn gather(result: &mut [u64], plane: &[u64], origins: &Origins, offset: u32) {
    // A bit that the plane does not have makes no difference.
    let known = |origin: u32| origin as usize & (plane.len() - 1);
    let places = origins.of_places.map(known);
    let last_place = places.into_iter().fold(0, usize::max);
    let (groups, too_few) = result.as_chunks_mut::<GROUP>();
    for (words, &group) in iter::zip(groups, &origins.of_groups) {
        let from = &plane[known(group + offset)..][..last_place + 1];
        iter::zip(&mut *words, &places).for_each(|(word, &place)| *word = from[place]);
    }
    iter::zip(too_few, places).for_each(|(word, place)| *word = plane[known(offset) + place]);
}

/// Swaps a low bit with a high one.
fn cross(words: &mut [u64], low: usize, high: usize) {
    widely(
        #[inline(always)]
        || match high {
            // With the distance as a constant, the shortest loops are unrolled.
            0 => swap_across(words, low, 1),
            1 => swap_across(words, low, 2),
            2 => swap_across(words, low, 4),
            3 => swap_across(words, low, 8),
            _ => swap_across(words, low, 1 << high),
        },
    )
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
    widely(
        #[inline(always)]
        || {
            let (shift, only_first) = ((1 << second) - (1 << first), HAS_BIT[first] & !HAS_BIT[second]);
            for word in words {
                let differing = (*word >> shift ^ *word) & only_first;
                *word ^= differing | differing << shift;
            }
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::Measure;
    use crate::set::members;
    use crate::sweep::cube::cells_with_bit;

    #[test]
    fn every_value_moves_to_its_cell() {
        let (mut random, mut shuffler) = (fastrand::Rng::with_seed(1), Shuffler::default());
        for _ in 0..200 {
            let before = random.usize(7..12);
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

    #[test]
    fn a_half_is_shuffled_as_in_the_whole() {
        let (mut random, mut shuffler) = (fastrand::Rng::with_seed(2), Shuffler::default());
        for _ in 0..400 {
            let (points, is_capture) = (random.usize(5..12), random.bool());
            let mut goes_to = Vec::from_iter(0..points as u8);
            random.shuffle(&mut goes_to);
            let bit = if is_capture { goes_to[points - 1].into() } else { random.usize(..points) };
            let mut cube = Cube::lost(points - usize::from(is_capture));
            cube.grow(3);
            cube.words_mut().fill_with(|| random.u64(..));

            let whole = shuffler.shuffle(&cube, &goes_to, points).clone();
            let half = if is_capture { Half::Taken(bit) } else { Half::Moving(bit) };
            let cells =
                Vec::from_iter(cells_with_bit(points)[bit].iter().map(|&set| if is_capture { !set } else { set }));
            assert_eq!(shuffler.shuffle_half(&cube, &goes_to, half).first_difference(&whole, &cells), None);
        }
    }
}
