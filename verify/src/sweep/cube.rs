//! The values of all ways to share out a row's points between the sides, as planes of bits.
//!
//! A row of `n` points has `2^n` **cells**. Bit `i` of a cell's number is set if the row's `i`-th point holds a stone of
//! the waiter, so a cell is a column of whichever table has that many stones a side. Cell `c` is bit `c % 64` of word
//! `c / 64` of each plane. With fewer than 64 cells, the one word repeats them.

use std::{hint, iter};

use super::face::Face;
use super::vectors::widely;
use crate::claim::with_entry;
use crate::measure::Measure;
use crate::value::Value;

/// The low bits of a cell's number, which give its place within a word.
pub(super) const WORD_BITS: usize = 6;

/// For each of the [`WORD_BITS`], the cells of a word that have it set.
pub(super) const HAS_BIT: [u64; WORD_BITS] = [
    0xAAAA_AAAA_AAAA_AAAA,
    0xCCCC_CCCC_CCCC_CCCC,
    0xF0F0_F0F0_F0F0_F0F0,
    0xFF00_FF00_FF00_FF00,
    0xFFFF_0000_FFFF_0000,
    0xFFFF_FFFF_0000_0000,
];

/// The plane of draws and wins.
pub(super) const NOT_LOST: usize = 0;
/// The plane of wins.
pub(super) const WON: usize = 1;
/// The plane of the lowest bit of each length, as an entry of a [block](crate::Block) has it. The higher bits follow.
/// A plane that a cube does not have counts as zeros, and so do the lengths of draws.
pub(super) const LENGTH: usize = 2;

/// The words in each plane of a row of so many points.
pub(super) fn width(points: usize) -> usize {
    1 << points.saturating_sub(WORD_BITS)
}

/// For each point of a row of so many, the cells that have its bit set.
pub(super) fn cells_with_bit(points: usize) -> Vec<Vec<u64>> {
    let cells = |bit: usize, word: usize| match bit.checked_sub(WORD_BITS) {
        None => HAS_BIT[bit],
        Some(high) if word >> high & 1 == 1 => u64::MAX,
        Some(_) => 0,
    };
    (0..points).map(|bit| (0..width(points)).map(|word| cells(bit, word)).collect()).collect()
}

/// The cells of a row of so many points that have one of these counts of set bits.
pub(super) fn cells_with_count(points: usize, counts: impl IntoIterator<Item = u8>) -> Vec<u64> {
    let counts: u32 = counts.into_iter().fold(0, |counts, count| counts | 1 << count);
    let mut cells = vec![0; width(points)];
    for cell in 0..64 * cells.len() {
        let count = (cell % (1 << points)).count_ones();
        cells[cell / 64] |= u64::from(counts >> count & 1) << (cell % 64);
    }
    cells
}

/// Sets each word of `target` to a function of itself and the same word of `other`.
pub(super) fn update(target: &mut [u64], other: &[u64], new: impl Fn(u64, u64) -> u64) {
    widely(
        #[inline(always)]
        || {
            for (target, &other) in target.iter_mut().zip(other) {
                *target = new(*target, other);
            }
        },
    )
}

/// Like [`update`], with two others.
pub(super) fn update2(target: &mut [u64], first: &[u64], second: &[u64], new: impl Fn(u64, u64, u64) -> u64) {
    widely(
        #[inline(always)]
        || {
            for ((target, &first), &second) in target.iter_mut().zip(first).zip(second) {
                *target = new(*target, first, second);
            }
        },
    )
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Cube {
    /// The words in a plane, as a power of two.
    width_log: usize,
    /// Each plane in turn.
    words: Vec<u64>,
}

impl Cube {
    /// A cube in which every game is over and lost.
    pub(super) fn lost(points: usize) -> Self {
        Self { width_log: points.saturating_sub(WORD_BITS), words: vec![0; LENGTH * width(points)] }
    }

    /// Makes every cell a win of length 0, than which nothing is greater.
    pub(super) fn fill_with_wins(&mut self) {
        self.drop_lengths();
        self.words.fill(u64::MAX);
    }

    /// Takes another shape, to be written over.
    pub(super) fn reshape(&mut self, points: usize, planes: usize) {
        self.width_log = points.saturating_sub(WORD_BITS);
        self.words.resize(planes << self.width_log, 0);
    }

    /// Takes the shape of `other`, and its values in a face. The other cells may have any values.
    pub(super) fn copy_face(&mut self, other: &Self, face: Face) {
        self.reshape(other.width_log + WORD_BITS, other.planes());
        for plane in 0..other.planes() {
            for words in face.stretches(other.width()) {
                self.plane_mut(plane)[words.clone()].copy_from_slice(&other.plane(plane)[words]);
            }
        }
    }

    pub(super) fn width(&self) -> usize {
        1 << self.width_log
    }

    pub(super) fn planes(&self) -> usize {
        self.words.len() >> self.width_log
    }

    pub(super) fn plane(&self, plane: usize) -> &[u64] {
        &self.words[plane << self.width_log..][..1 << self.width_log]
    }

    pub(super) fn plane_mut(&mut self, plane: usize) -> &mut [u64] {
        &mut self.words[plane << self.width_log..][..1 << self.width_log]
    }

    pub(super) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    /// Reads the first word of each stretch of a face. The processor fetches what follows by itself.
    pub(super) fn fetch(&self, face: Face) {
        let mut any = 0;
        for plane in self.words.chunks_exact(self.width()) {
            any = face.stretches(plane.len()).fold(any, |any, words| any | plane[words.start]);
        }
        hint::black_box(any);
    }

    /// Reads the words that hold a cell's result, so that they are in the cache.
    #[inline]
    pub(crate) fn fetch_cell(&self, cell: u32) -> u64 {
        self.words[cell as usize / 64] | self.words[self.width() + cell as usize / 64]
    }

    /// Adds planes of zeros until there are at least so many.
    pub(super) fn grow(&mut self, planes: usize) {
        if planes > self.planes() {
            self.words.reserve_exact((planes - self.planes()) << self.width_log);
            self.words.resize(planes << self.width_log, 0);
        }
    }

    /// Frees the highest planes as long as they are zeros.
    pub(super) fn shrink(&mut self) {
        let is_used = |&plane: &usize| self.plane(plane).iter().any(|&word| word != 0);
        let planes = (LENGTH..self.planes()).rfind(is_used).map_or(LENGTH, |highest| highest + 1);
        self.words.truncate(planes << self.width_log);
        self.words.shrink_to_fit();
    }

    pub(super) fn drop_lengths(&mut self) {
        self.words.truncate(LENGTH << self.width_log);
    }

    pub(super) fn has(&self, plane: usize, cell: u32) -> bool {
        self.plane(plane)[cell as usize / 64] >> (cell % 64) & 1 == 1
    }

    #[inline]
    pub(crate) fn value(&self, cell: u32, measure: Measure) -> Value {
        let bit = |plane: usize| u32::from(self.has(plane, cell));
        let result = match (bit(NOT_LOST), bit(WON)) {
            (0, _) => Value::Loss(None),
            (_, 0) => Value::Draw,
            _ => Value::Win(None),
        };
        let entry = (LENGTH..self.planes()).map(|plane| bit(plane) << (plane - LENGTH)).sum();
        with_entry(result, entry, measure)
    }

    /// Gives these cells the value of a game that is over: a draw, or a loss in no plies.
    pub(super) fn end(&mut self, cells: &[u64], value: Value) {
        for plane in 0..self.planes() {
            update(self.plane_mut(plane), cells, |word, cells| word & !cells);
        }
        if value == Value::Draw {
            update(self.plane_mut(NOT_LOST), cells, |word, cells| word | cells);
        }
    }

    /// Takes the values of `other` in these cells.
    pub(super) fn overlay(&mut self, other: &Self, cells: &[u64]) {
        self.grow(other.planes());
        for plane in 0..other.planes() {
            update2(self.plane_mut(plane), other.plane(plane), cells, |ours, theirs, cells| {
                ours & !cells | theirs & cells
            });
        }
        for plane in other.planes()..self.planes() {
            update(self.plane_mut(plane), cells, |ours, cells| ours & !cells);
        }
    }

    /// Like [`overlay`](Self::overlay), in the cells of a face.
    pub(super) fn overlay_face(&mut self, other: &Self, face: Face) {
        self.grow(other.planes());
        for plane in 0..other.planes() {
            face.update(self.plane_mut(plane), other.plane(plane), |_, theirs| theirs);
        }
        for plane in other.planes()..self.planes() {
            face.update(self.plane_mut(plane), other.plane(NOT_LOST), |_, _| 0);
        }
    }

    /// Takes the values of `other` in those of `cells` where they are less. `room` is only for working in.
    pub(super) fn lower(&mut self, other: &Self, cells: &[u64], room: &mut Vec<u64>) {
        if self.planes() == LENGTH && other.planes() == LENGTH {
            for plane in [NOT_LOST, WON] {
                update2(self.plane_mut(plane), other.plane(plane), cells, |ours, theirs, cells| {
                    ours & (theirs | !cells)
                });
            }
            return;
        }
        self.grow(other.planes());
        room.clear();
        room.resize(self.width(), 0);

        // Two values are compared from their least important bit to their most. The last that differs decides.
        let is_less = room.as_mut_slice();
        let compare = |is_less: u64, ours: u64, theirs: u64| ours & !theirs | is_less & (ours | !theirs);
        for plane in LENGTH..other.planes() {
            update2(is_less, self.plane(plane), other.plane(plane), compare);
        }
        for plane in other.planes()..self.planes() {
            update(is_less, self.plane(plane), |is_less, ours| compare(is_less, ours, 0));
        }
        // Of two wins, the longer is the less.
        update(is_less, self.plane(WON), |is_shorter, won| is_shorter ^ won);
        for plane in [WON, NOT_LOST] {
            update2(is_less, self.plane(plane), other.plane(plane), compare);
        }
        update(is_less, cells, |is_less, cells| is_less & cells);
        self.overlay(other, is_less);
    }

    /// Like [`Value::before_move`] in each cell, except that what grows longer than `limit` becomes a draw.
    pub(super) fn step_back(&mut self, measure: Measure, limit: Option<u32>) {
        let (not_lost, rest) = self.words.split_at_mut(1 << self.width_log);
        for (not_lost, won) in iter::zip(not_lost, rest) {
            (*not_lost, *won) = (!*won, !*not_lost);
        }

        // An entry for plies counts the winner's turns but one, so only a loss has a greater one than what follows.
        let results = iter::zip(self.plane(NOT_LOST), self.plane(WON));
        let mut carry: Vec<u64> = match measure {
            Measure::Results => return,
            Measure::Plies => results.map(|(not_lost, _)| !not_lost).collect(),
            Measure::Distances => results.map(|(not_lost, won)| !not_lost | won).collect(),
        };
        self.grow(self.planes() + 1);
        for plane in LENGTH..self.planes() {
            for (bit, carry) in iter::zip(self.plane_mut(plane), &mut carry) {
                (*bit, *carry) = (*bit ^ *carry, *bit & *carry);
            }
        }
        if let Some(limit) = limit {
            self.end(&self.longer_than(limit), Value::Draw);
        }
    }

    fn longer_than(&self, limit: u32) -> Vec<u64> {
        let mut longer = vec![0; self.width()];
        if limit >> (self.planes() - LENGTH) == 0 {
            for plane in LENGTH..self.planes() {
                match limit >> (plane - LENGTH) & 1 {
                    0 => update(&mut longer, self.plane(plane), |longer, bit| longer | bit),
                    _ => update(&mut longer, self.plane(plane), |longer, bit| longer & bit),
                }
            }
        }
        longer
    }

    /// Gives each cell the value of the one in which every stone belongs to the other side.
    pub(super) fn exchange_sides(&mut self) {
        widely(
            #[inline(always)]
            || {
                for plane in self.words.chunks_exact_mut(1 << self.width_log) {
                    plane.reverse();
                }
                self.words.iter_mut().for_each(|word| *word = word.reverse_bits());
            },
        )
    }

    /// The first of `cells` in which the two cubes have different values.
    pub(super) fn first_difference(&self, other: &Self, cells: &[u64]) -> Option<u32> {
        let (fewer, more) = if self.planes() < other.planes() { (self, other) } else { (other, self) };
        let mut differing = vec![0; self.width()];
        for plane in 0..fewer.planes() {
            update2(&mut differing, fewer.plane(plane), more.plane(plane), |differing, a, b| differing | (a ^ b));
        }
        for plane in fewer.planes()..more.planes() {
            update(&mut differing, more.plane(plane), |differing, bit| differing | bit);
        }
        update(&mut differing, cells, |differing, cells| differing & cells);
        let word = differing.iter().position(|&word| word != 0)?;
        Some(64 * word as u32 + differing[word].trailing_zeros())
    }
}
