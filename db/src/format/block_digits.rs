//! The distances of a block in planes of bits, which can be counted and stored a word at a time.

use std::array::from_fn;
use std::ops::Range;

use morris_game::Outcome;
use morris_sets::Bmi;

use super::block::{Lengths, Results};
use crate::bits::{BitWriter, to_bytes};

/// The digit of a distance that is listed.
pub(super) const UNUSUAL: u16 = 3;

/// The distance that a digit other than [`UNUSUAL`] stands for.
#[inline]
pub(super) fn usual_distance(outcome: Outcome, digit: u16) -> u16 {
    2 * digit + if outcome == Outcome::Win { 1 } else { 2 }
}

/// The same distances as [`Lengths`] hold, with a digit of two bits for each position.
///
/// The digits 0, 1 and 2 stand for a win at 1, 3 or 5, or for a loss at 2, 4 or 6. The digit 3 stands for any other.
#[derive(Clone, Debug)]
pub struct Digits {
    /// The low and the high bit of each digit, in planes like those of [`Results`].
    planes: [Vec<u64>; 2],
    /// The distances of the positions with the digit 3, in order.
    pub(super) unusual: Lengths,
}

impl Digits {
    /// The digits with these `planes`, of their low and their high bits. Those of draws mean nothing.
    ///
    /// `distance` is asked for every win and loss with the digit 3, in order, by its place in the block. It may give
    /// any distance, and one that has a digit of its own gets that.
    #[inline(always)]
    pub fn new(results: &Results, mut planes: [Vec<u64>; 2], mut distance: impl FnMut(usize) -> u16) -> Self {
        let [low, high] = &mut planes;
        let mut unusual = [Vec::new(), Vec::new()];
        let decided = results.wins().iter().zip(results.losses());
        for (number, ((wins, losses), (low, high))) in decided.zip(low.iter_mut().zip(high)).enumerate() {
            let mut asked = (wins | losses) & *low & *high;
            while asked != 0 {
                let place = asked.trailing_zeros();
                asked &= asked - 1;
                let is_loss = (losses >> place & 1) as u16;
                let distance = distance(64 * number + place as usize);
                // The rotation makes a distance of the other parity large.
                let digit = distance.wrapping_sub(1 + is_loss).rotate_right(1);
                if digit < UNUSUAL {
                    *low ^= u64::from(!digit & 1) << place;
                    *high ^= u64::from(!digit >> 1 & 1) << place;
                } else {
                    unusual[usize::from(is_loss)].push(distance);
                }
            }
        }
        let [wins, losses] = unusual;
        Self { planes, unusual: Lengths { wins, losses } }
    }

    /// The same distances, one for each win and each loss.
    pub fn lengths(&self, results: &Results) -> Lengths {
        let entries = |outcome: Outcome| {
            let mut unusual = self.unusual.of(outcome).iter();
            let places = (0..results.size()).filter(|&at| results.outcome(at) == outcome);
            let distance = |at: usize| match self.digit(at) {
                UNUSUAL => *unusual.next().expect("the results are those that the digits were made with"),
                digit => usual_distance(outcome, digit),
            };
            places.map(distance).collect()
        };
        Lengths { wins: entries(Outcome::Win), losses: entries(Outcome::Loss) }
    }

    fn digit(&self, at: usize) -> u16 {
        let [low, high] = self.planes.each_ref().map(|plane| (plane[at / 64] >> (at % 64) & 1) as u16);
        low + 2 * high
    }

    /// For each digit, which of the positions `among` in one word of the planes have it.
    #[inline(always)]
    fn by_digit(&self, word: usize, among: u64) -> [u64; 4] {
        let (low, high) = (self.planes[0][word], self.planes[1][word]);
        [among & !low & !high, among & low & !high, among & !low & high, among & low & high]
    }

    /// For each digit, how many of the positions in `range` have it and are set in `plane`.
    pub(super) fn count(&self, plane: &[u64], range: Range<usize>) -> [usize; 4] {
        let bmi = Bmi::detect();
        let count_in =
            |word: usize, mask: u64| self.by_digit(word, plane[word] & mask).map(|bits| bmi.count(bits) as usize);
        let before_in_word =
            |at: usize| if at.is_multiple_of(64) { [0; 4] } else { count_in(at / 64, (1 << (at % 64)) - 1) };
        let mut counts = before_in_word(range.end);
        for word in range.start / 64..range.end / 64 {
            let in_word = count_in(word, u64::MAX);
            counts = from_fn(|digit| counts[digit] + in_word[digit]);
        }
        let before_range = before_in_word(range.start);
        from_fn(|digit| counts[digit] - before_range[digit])
    }

    /// The place of the first win at this distance.
    pub(super) fn first_win_at(&self, results: &Results, distance: u16) -> Option<usize> {
        let (digit, nth) = match (0..UNUSUAL).find(|&digit| usual_distance(Outcome::Win, digit) == distance) {
            Some(digit) => (digit, 0),
            None => (UNUSUAL, self.unusual.wins.iter().position(|&other| other == distance)?),
        };
        let with_digit = |(word, &wins): (usize, &u64)| self.by_digit(word, wins)[usize::from(digit)];
        Bmi::detect().nth_set(results.wins().iter().enumerate().map(with_digit), nth)
    }

    /// The digits of the positions that are set in `plane`, four to a byte.
    pub(super) fn packed(&self, plane: &[u64]) -> Vec<u8> {
        const LOW_BITS: u64 = u64::MAX / 3;
        let bmi = Bmi::detect();
        let mut words = vec![0; 2 * plane.len() + 1];
        let mut writer = BitWriter::new(&mut words);
        let [low, high] = &self.planes;
        for ((&among, &low), &high) in plane.iter().zip(low).zip(high) {
            // The digits of half a word of positions fill a word at most.
            for half in [among & u64::from(u32::MAX), among >> 32 << 32] {
                let low_bits = bmi.scatter(bmi.gather(low, half), LOW_BITS);
                let high_bits = bmi.scatter(bmi.gather(high, half), LOW_BITS << 1);
                writer.push(low_bits | high_bits, 2 * bmi.count(half));
            }
        }
        let bits = writer.finish();
        to_bytes(&words, bits)
    }
}

#[cfg(test)]
mod tests {
    use morris_game::Rules;

    use super::*;
    use crate::format::header::Header;
    use crate::format::new_file::{encode_block, encode_digits};
    use crate::format::summary::Summary;
    use crate::{Index, Metric};

    #[test]
    fn digits_are_stored_and_counted_as_their_lengths_are() {
        let mut rng = fastrand::Rng::with_seed(9);
        let (rules, table) = (Rules::default(), "4-3".parse().unwrap());
        let index = Index::new(rules, table);
        for round in 0..48 {
            let number = rng.u64(..index.blocks());
            let size = index.numbers(number).count();
            let random_plane =
                |rng: &mut fastrand::Rng| (0..size.div_ceil(64)).map(|_| rng.u64(..)).collect::<Vec<_>>();
            let mut wins = random_plane(&mut rng);
            let losses = wins.iter().map(|wins| !wins & rng.u64(..)).collect();
            if round % 5 == 0 {
                wins.fill(0);
            }
            let results = Results::new(size, wins, losses);
            let planes = [random_plane(&mut rng), random_plane(&mut rng)];
            let longest = [2, 6, 200, 300][round % 4];
            let others: Vec<u16> = (0..size).map(|_| rng.u16(..longest)).collect();
            let mut lengths = Lengths::default();
            for (at, &other) in others.iter().enumerate() {
                let digit = (planes[0][at / 64] >> (at % 64) & 1) + 2 * (planes[1][at / 64] >> (at % 64) & 1);
                match results.outcome(at) {
                    Outcome::Win => lengths.wins.push([1, 3, 5, other][digit as usize]),
                    Outcome::Loss => lengths.losses.push([2, 4, 6, other][digit as usize]),
                    Outcome::Draw => {}
                }
            }
            let digits = Digits::new(&results, planes, |at| others[at]);
            assert_eq!(digits.lengths(&results), lengths);
            let summary = Summary::of_block(&index, number, &results, Some(&lengths));
            assert_eq!(Summary::of_digits(&index, number, &results, &digits), summary);
            let header = Header { losses_only: round % 3 == 0, ..Header::new(rules, table, Metric::Distances) };
            assert_eq!(encode_digits(&header, &results, &digits), encode_block(&header, &results, Some(&lengths)));
        }
    }
}
