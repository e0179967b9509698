//! The scores of several memories of one side, which are worked on together.

use crate::row::{Codec, Column, Row};
use crate::score::Score;
use crate::subject::Lengths;

/// A score in each of some lanes.
pub(super) trait Word: Copy + Send + Sync {
    const LANES: usize;

    /// Has this score in every lane.
    fn all(score: Score) -> Self;

    /// The lesser score in each lane.
    fn lesser(self, other: Self) -> Self;

    /// The least score of all lanes.
    fn least(self) -> Score;

    /// [`Score::before_move`] in each lane.
    fn before_move(self, limit: Option<u32>, lengths: Lengths) -> Self;

    /// The first lane in which the two differ, or [`Self::LANES`].
    fn first_difference(self, other: Self) -> usize;

    /// Fills `words` with a mixed column: a word for each memory of the mover, whose lanes are the waiter's memories
    /// from `first` on. Lanes beyond the last of those may hold anything.
    fn read(row: &Row, list: &[u8], first: usize, words: &mut [Self]);

    /// Writes lane `j` of word `i` to lane `i` of word `j` of `turned`. Lanes that get no score are as great as can be.
    fn transpose(words: &[Self], turned: &mut [Self]);
}

/// One score, with any length.
impl Word for Score {
    const LANES: usize = 1;

    fn all(score: Score) -> Self {
        score
    }

    fn lesser(self, other: Self) -> Self {
        self.min(other)
    }

    fn least(self) -> Score {
        self
    }

    fn before_move(self, limit: Option<u32>, lengths: Lengths) -> Self {
        Score::before_move(self, limit, lengths)
    }

    fn first_difference(self, other: Self) -> usize {
        usize::from(self == other)
    }

    fn read(row: &Row, list: &[u8], first: usize, words: &mut [Self]) {
        words.iter_mut().enumerate().for_each(|(mover, word)| *word = row.get(Column::Mixed(list), mover, first));
    }

    fn transpose(words: &[Self], turned: &mut [Self]) {
        turned.copy_from_slice(words);
    }
}

/// Results without lengths. The lower of a lane's two bits is set for a draw or a win, and the higher for a win.
#[derive(Clone, Copy)]
pub(super) struct Results(u32);

impl Results {
    const LOWER_BITS: u32 = 0x5555_5555;

    /// From lanes that hold 0 for a loss, 1 for a draw and 2 for a win.
    fn of_stored(lanes: u32) -> Self {
        Self(lanes | lanes >> 1 & Self::LOWER_BITS)
    }
}

impl Word for Results {
    const LANES: usize = 16;

    fn all(score: Score) -> Self {
        Self(Self::LOWER_BITS * (u32::from(score >= Score::DRAW) | u32::from(score > Score::DRAW) << 1))
    }

    fn lesser(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    fn least(self) -> Score {
        let (has_no_loss, has_only_wins) = (!self.0 & Self::LOWER_BITS == 0, self.0 == u32::MAX);
        [Score::LOST, Score::DRAW, Score::WON][usize::from(has_no_loss) + usize::from(has_only_wins)]
    }

    fn before_move(self, _: Option<u32>, _: Lengths) -> Self {
        Self(!(self.0 >> 1 & Self::LOWER_BITS | (self.0 & Self::LOWER_BITS) << 1))
    }

    fn first_difference(self, other: Self) -> usize {
        (self.0 ^ other.0).trailing_zeros() as usize / 2
    }

    fn read(row: &Row, list: &[u8], first: usize, words: &mut [Self]) {
        if row.codec == Codec::Standings {
            // Each word first notes how its memory differs from the others.
            words.fill(Self(0));
            let mut usual = 0;
            for (lane, &standing) in list[first..row.waiter_memories].iter().take(Self::LANES).enumerate() {
                usual |= u32::from(standing >> 6) << (2 * lane);
                words[usize::from(standing & 15)].0 |= u32::from((standing >> 6 ^ standing >> 4) & 3) << (2 * lane);
            }
            return words.iter_mut().for_each(|word| *word = Self::of_stored(word.0 ^ usual));
        }
        for (mover, word) in words.iter_mut().enumerate() {
            let state = mover * row.waiter_memories + first;
            let around = u64::from_le_bytes(*list[state / 4..].first_chunk().expect("a row has spare bytes"));
            *word = Self::of_stored((around >> (state % 4 * 2)) as u32);
        }
    }

    fn transpose(words: &[Self], turned: &mut [Self]) {
        /// Exchanges the two off-diagonal quarters of each square of `2 * SIDE` lanes.
        fn exchange<const SIDE: usize>(square: &mut [u32; 16], lower_lanes: u32) {
            for pair in 0..8 {
                let upper = pair / SIDE * 2 * SIDE + pair % SIDE;
                let change = (square[upper] >> (2 * SIDE) ^ square[upper + SIDE]) & lower_lanes;
                square[upper] ^= change << (2 * SIDE);
                square[upper + SIDE] ^= change;
            }
        }
        let mut square = std::array::from_fn(|nth| words.get(nth).map_or(u32::MAX, |word| word.0));
        exchange::<8>(&mut square, 0x0000_FFFF);
        exchange::<4>(&mut square, 0x00FF_00FF);
        exchange::<2>(&mut square, 0x0F0F_0F0F);
        exchange::<1>(&mut square, 0x3333_3333);
        turned.iter_mut().zip(square).for_each(|(word, lanes)| *word = Self(lanes));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn word(scores: &[Score]) -> Results {
        Results(scores.iter().enumerate().map(|(lane, &score)| Results::all(score).0 & 3 << (2 * lane)).sum())
    }

    #[test]
    fn lanes_do_what_single_scores_do() {
        let mut random = fastrand::Rng::with_seed(1);
        for least in [0, 1, 2].repeat(20) {
            let mut score = || [Score::LOST, Score::DRAW, Score::WON][random.usize(least..3)];
            let square = [(); 16].map(|()| [(); 16].map(|()| score()));
            let (words, [first, second, ..]) = (square.map(|scores| word(&scores)), square);
            assert_eq!(Some(words[0].least()), first.into_iter().min());
            assert_eq!(words[0].lesser(words[1]).0, word(&Vec::from_iter((0..16).map(|i| first[i].min(second[i])))).0);
            assert_eq!(words[0].first_difference(words[1]), (0..16).take_while(|&i| first[i] == second[i]).count());
            let before = first.map(|score| score.before_move(None, Lengths::Zero));
            assert_eq!(words[0].before_move(None, Lengths::Zero).0, word(&before).0);
            let mut turned = words;
            Results::transpose(&words, &mut turned);
            assert!((0..16).all(|lane| turned[lane].0 == word(&square.map(|scores| scores[lane])).0));
        }
    }
}
