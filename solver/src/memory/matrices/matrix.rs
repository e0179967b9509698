//! The worths of all states of one position.
//!
//! They make a matrix, with a *list* for each memory of the mover, and in that a *lane* for each memory of the waiter. A
//! move changes only the mover's memory, so it takes whole lists from one matrix to another.
//!
//! In about half of the mixed positions only one side's memory matters. Such a matrix is *collapsed* to one list, or to one
//! lane, before it is kept.

use std::iter::zip;
use std::marker::PhantomData;

use super::scale::{Scale, Word, Worth};

/// The bytes after a packed matrix that must be there to be read.
pub(super) const OVERRUN: usize = size_of::<Word>();

/// The places at the start of a packed matrix. The first is 1 if it has one list for all, and the second if it has one lane.
pub(super) const HEADER: usize = 2;

/// For each memory of the mover before a step, its number afterwards, or [`FORBIDDEN`].
pub(super) type Transition = [u32];
/// Under this memory the step cannot be made, or is of another kind.
pub(super) const FORBIDDEN: u32 = u32::MAX;

/// A matrix as it is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Worths<'a> {
    /// All states have this worth.
    Plain(Worth),
    /// A [`HEADER`] and the lists, packed without gaps.
    Mixed(&'a [u8]),
}

/// A matrix that is being worked on.
pub(super) struct Matrix<S> {
    lists: usize,
    lanes: usize,
    /// The first word of every list, then the second, and so on. Lanes beyond the last may hold anything.
    words: Vec<Word>,
    scale: PhantomData<S>,
}

impl<S: Scale> Matrix<S> {
    pub(super) fn new() -> Self {
        Self { lists: 0, lanes: 0, words: Vec::new(), scale: PhantomData }
    }

    /// Gives it this size, which must not be 0, and this `worth` in every state.
    #[inline(always)]
    pub(super) fn reset(&mut self, lists: usize, lanes: usize, worth: Worth) {
        (self.lists, self.lanes) = (lists, lanes);
        self.words.clear();
        self.words.resize(lists * lanes.div_ceil(S::LANES), S::splat(worth));
    }

    /// Takes in a step that leads to `gains`, if that is better. Mixed ones must be followed by an [`OVERRUN`].
    #[inline(always)]
    pub(super) fn raise(&mut self, transition: &Transition, gains: Worths<'_>) {
        let mut first_lane = 0;
        while first_lane < self.lanes {
            let words = self.words[first_lane / S::LANES * self.lists..].iter_mut();
            let allowed = words.zip(transition).filter(|(_, after)| **after != FORBIDDEN);
            match gains {
                Worths::Plain(worth) => allowed.for_each(|(word, _)| *word = S::better(*word, S::splat(worth))),
                Worths::Mixed(packed) => {
                    let from = |place: usize| word_at(packed, (HEADER + place) * S::BITS);
                    let [one_list, one_lane] = header::<S>(packed);
                    if one_lane {
                        for (word, &after) in allowed {
                            *word = S::better(*word, S::splat(S::first(from(after as usize))));
                        }
                    } else {
                        let stride = if one_list { 0 } else { self.lanes };
                        for (word, &after) in allowed {
                            *word = S::better(*word, from(after as usize * stride + first_lane));
                        }
                    }
                }
            }
            first_lane += S::LANES;
        }
    }

    /// Keeps one list if all are alike, or else one lane if all those are.
    #[inline(always)]
    pub(super) fn collapse(&mut self) {
        let parts = self.lanes.div_ceil(S::LANES);
        let (mut across_lists, mut across_lanes) = (0, 0);
        for part in 0..parts {
            let (words, mask) = (self.part(part), S::mask(self.lanes - part * S::LANES));
            for (word, &start_of_list) in zip(words, self.part(0)) {
                across_lists |= (word ^ words[0]) & mask;
                across_lanes |= (word ^ S::splat(S::first(start_of_list))) & mask;
            }
        }
        if across_lists == 0 {
            (0..parts).for_each(|part| self.words[part] = self.words[part * self.lists]);
            self.lists = 1;
        } else if across_lanes == 0 {
            self.lanes = 1;
        }
        self.words.truncate(self.lists * self.lanes.div_ceil(S::LANES));
    }

    /// The numbers of its lists and of its lanes.
    #[inline(always)]
    pub(super) fn size(&self) -> [usize; 2] {
        [self.lists, self.lanes]
    }

    /// Changes every word.
    #[inline(always)]
    pub(super) fn map(&mut self, change: impl Fn(Word) -> Word) {
        self.words.iter_mut().for_each(|word| *word = change(*word));
    }

    /// The worth of all its states, if they agree.
    #[inline(always)]
    pub(super) fn plain(&self) -> Option<Worth> {
        let first = S::first(self.words[0]);
        (self.fold_differences(first, |any, differences| any | differences) == 0).then_some(first)
    }

    /// The number of bits in which it differs from a plain matrix of this `worth`.
    #[inline(always)]
    pub(super) fn differing_bits(&self, worth: Worth) -> u64 {
        self.fold_differences(worth, |count, differences| count + u64::from(differences.count_ones()))
    }

    #[inline(always)]
    fn fold_differences(&self, worth: Worth, fold: impl Fn(u64, Word) -> u64) -> u64 {
        let mut folded = 0;
        for part in 0..self.lanes.div_ceil(S::LANES) {
            let mask = S::mask(self.lanes - part * S::LANES);
            for word in self.part(part) {
                folded = fold(folded, (word ^ S::splat(worth)) & mask);
            }
        }
        folded
    }

    /// The word with this number of every list.
    #[inline(always)]
    fn part(&self, part: usize) -> &[Word] {
        &self.words[part * self.lists..][..self.lists]
    }

    /// Appends its header to `packed`, and its lists in this `order`.
    #[inline(always)]
    pub(super) fn pack(&self, order: impl Iterator<Item = usize>, packed: &mut Vec<u8>) {
        // The bits of the next byte that are known already.
        let (mut begun, mut begun_bits): (Word, usize) = (0, 0);
        let mut append = |worths: Word, lanes: usize| {
            let word = begun | (worths & S::mask(lanes)) << begun_bits;
            let bits = begun_bits + lanes * S::BITS;
            let whole_bytes = packed.len() + bits / 8;
            // A word is quicker to append than some of its bytes.
            packed.extend_from_slice(&word.to_le_bytes());
            packed.truncate(whole_bytes);
            (begun, begun_bits) = (word.unbounded_shr(bits as u32 & !7), bits % 8);
        };
        append(Word::from(self.lists == 1) | Word::from(self.lanes == 1) << S::BITS, HEADER);
        for list in order {
            for part in 0..self.lanes.div_ceil(S::LANES) {
                append(self.words[part * self.lists + list], (self.lanes - part * S::LANES).min(S::LANES));
            }
        }
        packed.extend((begun_bits > 0).then_some(begun as u8));
    }

    /// Makes the lanes of this matrix the lists of `source`, in this `order`.
    #[inline(always)]
    pub(super) fn transpose_from(&mut self, source: &Self, order: &[u32]) {
        self.reset(source.lanes, source.lists, 0);
        if S::BITS == 1 { self.transpose_bits(source, order) } else { self.transpose_singly(source, order) }
    }

    #[inline(always)]
    fn transpose_singly(&mut self, source: &Self, order: &[u32]) {
        for (lane, &source_list) in order.iter().enumerate() {
            for list in 0..self.lists {
                let word = source.part(list / S::LANES)[source_list as usize];
                let worth = Word::from(S::first(word >> (list % S::LANES * S::BITS)));
                self.words[lane / S::LANES * self.lists + list] |= worth << (lane % S::LANES * S::BITS);
            }
        }
    }

    /// The same for worths of one bit, in squares of eight by eight.
    #[inline(always)]
    fn transpose_bits(&mut self, source: &Self, order: &[u32]) {
        for first_list in (0..self.lists).step_by(8) {
            let (source_words, source_shift) = (source.part(first_list / S::LANES), first_list % S::LANES);
            for (first_lane, source_lists) in (0..).step_by(8).zip(order.chunks(8)) {
                let byte = |&source_list: &u32| source_words[source_list as usize] >> source_shift & 0xff;
                let square = source_lists.iter().rev().fold(0, |square, list| square << 8 | byte(list));
                let words = &mut self.words[first_lane / S::LANES * self.lists..][first_list..self.lists];
                for (word, byte) in words.iter_mut().zip(transposed(square).to_le_bytes()) {
                    *word |= Word::from(byte) << (first_lane % S::LANES);
                }
            }
        }
    }
}

/// The worth of each state of a matrix of this size, list after list. They are written to `room`.
#[inline(always)]
pub(super) fn unpack<'a, S: Scale>(
    worths: Worths<'_>,
    [lists, lanes]: [usize; 2],
    room: &'a mut Vec<Worth>,
) -> &'a [Worth] {
    room.resize((HEADER + lists * lanes).next_multiple_of(8), 0);
    match worths {
        Worths::Plain(worth) => room.fill(worth),
        Worths::Mixed(packed) => {
            S::unpack(packed, room);
            let ([one_list, one_lane], states) = (header::<S>(packed), &mut room[HEADER..]);
            if one_list {
                (1..lists).for_each(|list| states.copy_within(..lanes, list * lanes));
            } else if one_lane {
                for list in (0..lists).rev() {
                    let worth = states[list];
                    states[list * lanes..][..lanes].fill(worth);
                }
            }
        }
    }
    &room[HEADER..][..lists * lanes]
}

/// Whether a packed matrix has one list for all, and whether it has one lane.
#[inline(always)]
fn header<S: Scale>(packed: &[u8]) -> [bool; HEADER] {
    let word = word_at(packed, 0);
    [S::first(word) != 0, S::first(word >> S::BITS) != 0]
}

/// The bits of a packed list from this `bit` on: at least 57.
#[inline(always)]
fn word_at(packed: &[u8], bit: usize) -> Word {
    let bytes = packed[bit / 8..bit / 8 + OVERRUN].try_into().expect("they are the bytes of a word");
    Word::from_le_bytes(bytes) >> (bit % 8)
}

/// Mirrors a square of bits, which has a byte for each line, in its diagonal.
#[inline(always)]
fn transposed(mut square: u64) -> u64 {
    // Each step exchanges the two corners off the diagonal, in squares of two, four and eight bits a side.
    for (distance, corners) in [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0x0000_0000_f0f0_f0f0)] {
        let differences = (square ^ square >> distance) & corners;
        square ^= differences | differences << distance;
    }
    square
}

#[cfg(test)]
mod tests {
    use super::super::scale::{Lengths, Results};
    use super::*;

    fn packed<S: Scale>(worths: &[Worth]) -> Vec<u8> {
        let mut packed = Vec::new();
        S::pack(&[&[0; HEADER], worths].concat(), &mut packed);
        packed.extend([0xff; OVERRUN]);
        packed
    }

    fn assert_works_as_single_worths_do<S: Scale>() {
        let mut rng = fastrand::Rng::with_seed(3);
        let (mut matrix, mut other) = (Matrix::<S>::new(), Matrix::<S>::new());
        for (lists, lanes) in [(1, 1), (3, 5), (9, 8), (57, 2), (4, 56), (70, 120)] {
            let mut expected = vec![0; lists * lanes];
            matrix.reset(lists, lanes, 0);
            assert_eq!(matrix.plain(), Some(0));
            for _ in 0..2 {
                let gains: Vec<Worth> = (0..7 * lanes).map(|_| rng.u16(..=S::BEST)).collect();
                let transition: Vec<u32> =
                    (0..lists).map(|_| if rng.u8(..5) == 0 { FORBIDDEN } else { rng.u32(..7) }).collect();
                matrix.raise(&transition, Worths::Mixed(&packed::<S>(&gains)));
                for (state, worth) in
                    expected.iter_mut().enumerate().filter(|(at, _)| transition[at / lanes] != FORBIDDEN)
                {
                    *worth = gains[transition[state / lanes] as usize * lanes + state % lanes].max(*worth);
                }
            }
            assert_eq!(matrix.plain().is_some(), expected.iter().all(|&worth| worth == expected[0]));
            assert_eq!(matrix.differing_bits(0), expected.iter().map(|worth| u64::from(worth.count_ones())).sum());

            let mut order: Vec<u32> = (0..lists as u32).collect();
            rng.shuffle(&mut order);
            other.transpose_from(&matrix, &order);
            let mut found = Vec::new();
            other.pack((0..lanes).rev(), &mut found);
            let list_of =
                |lane: usize| Vec::from_iter(order.iter().map(|&list| expected[list as usize * lanes + lane]));
            let expected = Vec::from_iter((0..lanes).rev().flat_map(list_of));
            let mut bytes = Vec::new();
            S::pack(&[&[lanes == 1, lists == 1].map(Worth::from), &expected[..]].concat(), &mut bytes);
            assert_eq!(found, bytes, "{lists} by {lanes}");
            found.extend([0xff; OVERRUN]);
            assert_eq!(unpack::<S>(Worths::Mixed(&found), [lanes, lists], &mut Vec::new()), expected);
        }
    }

    fn assert_collapses_without_loss<S: Scale>() {
        for (lists, lanes) in [(3, 5), (9, 2), (70, 120)] {
            let same = Vec::from_iter(0..lists as u32);
            for (by_list, by_lane, size) in [(0, 1, [1, lanes]), (1, 0, [lists, 1]), (1, 1, [lists, lanes])] {
                let worth =
                    |state: usize| Worth::from((state / lanes * by_list + state % lanes * by_lane).is_multiple_of(3));
                let expected = Vec::from_iter((0..lists * lanes).map(worth));
                let (mut matrix, mut bytes) = (Matrix::<S>::new(), packed::<S>(&expected));
                // The second time, it is raised by what the first has collapsed.
                for _ in 0..2 {
                    matrix.reset(lists, lanes, 0);
                    matrix.raise(&same, Worths::Mixed(&bytes));
                    matrix.collapse();
                    assert_eq!(matrix.size(), size);
                    bytes.clear();
                    matrix.pack(0..size[0], &mut bytes);
                    bytes.extend([0xff; OVERRUN]);
                    assert_eq!(unpack::<S>(Worths::Mixed(&bytes), [lists, lanes], &mut Vec::new()), expected);
                }
            }
        }
    }

    #[test]
    fn a_matrix_in_which_one_memory_matters_collapses_and_keeps_its_worths() {
        assert_collapses_without_loss::<Results>();
        assert_collapses_without_loss::<Lengths>();
    }

    #[test]
    fn a_matrix_is_raised_transposed_and_packed_as_its_single_worths_are() {
        assert_works_as_single_worths_do::<Results>();
        assert_works_as_single_worths_do::<Lengths>();
    }
}
