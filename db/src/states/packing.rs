//! How a list of scores is put in bytes.

use super::index::StateIndex;
use super::score::Score;
use super::standing::Standing;
use crate::metric::Metric;

/// How the scores of a column's states are put in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Packing {
    /// Two bits a score, which keep only its result.
    Results,
    /// Two bytes a score.
    Lengths,
    /// A [`Standing`] for each memory of the waiter. It keeps only results, and needs rules without marks.
    Standings {
        /// The waiter's memories.
        waiters: u8,
    },
}

const RESULTS: [Score; 4] = [Score::LOST, Score::DRAW, Score::WON, MIXED];
/// The four results in each byte.
static FOURS: [[Score; 4]; 256] = {
    let mut fours = [[MIXED; 4]; 256];
    let mut byte = 0;
    while byte < 256 {
        fours[byte] = [RESULTS[byte & 3], RESULTS[byte >> 2 & 3], RESULTS[byte >> 4 & 3], RESULTS[byte >> 6]];
        byte += 1;
    }
    fours
};
/// In a list with an entry for each column, this stands for a mixed one. It is no score.
pub(crate) const MIXED: Score = Score(i16::MIN);

impl Packing {
    /// The packing of a table's file of `metric`.
    pub fn of(index: StateIndex, metric: Metric) -> Self {
        if metric != Metric::Results {
            return Self::Lengths;
        }
        if !index.waiter().remembers_only_resting() {
            return Self::Results;
        }
        // Then the number of memories does not depend on where the stones stand.
        Self::Standings { waiters: index.waiter().count(index.rows()[0]) as u8 }
    }

    /// The packing of a list that has one score for each column.
    pub(crate) fn of_entries(self) -> Self {
        if self == Self::Lengths { Self::Lengths } else { Self::Results }
    }

    /// The bytes of a list of so many scores.
    pub(crate) fn bytes(self, scores: usize) -> usize {
        match self {
            Self::Results => scores.div_ceil(4),
            Self::Lengths => scores * 2,
            Self::Standings { waiters } => waiters.into(),
        }
    }

    /// Whether a packed list has an entry that is [no score](MIXED).
    pub(crate) fn has_no_score(self, list: &[u8]) -> bool {
        let any = |is_no_score: fn(u8) -> bool| list.iter().fold(false, |found, &byte| found | is_no_score(byte));
        match self {
            Self::Results => any(|four| four & four >> 1 & 0b0101_0101 != 0),
            Self::Lengths => list.as_chunks().0.contains(&MIXED.0.to_le_bytes()),
            Self::Standings { .. } => any(|byte| !Standing::from_bits(byte).is_valid()),
        }
    }

    /// Writes `scores` over `bytes`, which must have their [size](Self::bytes).
    pub(super) fn pack(self, scores: &[Score], bytes: &mut [u8]) {
        debug_assert_eq!(bytes.len(), self.bytes(scores.len()));
        match self {
            Self::Results => {
                let code = |score: Score| (score.0.signum() + 1) as u8 | (3 * u8::from(score == MIXED));
                let byte_of = |four: &[Score]| four.iter().rev().fold(0, |byte, &score| byte << 2 | code(score));
                let (fours, rest) = scores.as_chunks::<4>();
                bytes.iter_mut().zip(fours).for_each(|(byte, four)| *byte = byte_of(four));
                if let Some(last) = bytes.get_mut(fours.len()) {
                    *last = byte_of(rest);
                }
            }
            Self::Lengths => {
                for (pair, score) in bytes.as_chunks_mut().0.iter_mut().zip(scores) {
                    *pair = score.0.to_le_bytes();
                }
            }
            Self::Standings { waiters } => {
                for (waiter_memory, byte) in bytes.iter_mut().enumerate() {
                    let by_mover_memory = scores[waiter_memory..].iter().step_by(waiters.into());
                    *byte = Standing::of(by_mover_memory.map(|score| score.outcome())).bits();
                }
            }
        }
    }
}

/// A packed list of scores, and whatever follows it.
#[derive(Clone, Copy, Debug)]
pub struct Packed<'a> {
    packing: Packing,
    bytes: &'a [u8],
}

impl<'a> Packed<'a> {
    #[inline]
    pub(crate) fn new(packing: Packing, bytes: &'a [u8]) -> Self {
        Self { packing, bytes }
    }

    /// The score at this place.
    #[inline]
    pub fn get(self, place: usize) -> Score {
        match self.packing {
            Packing::Results => RESULTS[usize::from(self.bytes[place / 4] >> (2 * (place % 4)) & 3)],
            Packing::Lengths => Score(i16::from_le_bytes([self.bytes[2 * place], self.bytes[2 * place + 1]])),
            Packing::Standings { waiters } => {
                let standing = Standing::from_bits(self.bytes[place % usize::from(waiters)]);
                standing.outcome(place / usize::from(waiters)).into()
            }
        }
    }

    /// The first `count` scores, which are written to `buffer`.
    #[inline]
    pub fn unpack(self, count: usize, buffer: &mut Vec<Score>) -> &[Score] {
        if buffer.len() < count.next_multiple_of(4) {
            buffer.resize(count.next_multiple_of(4), Score::DRAW);
        }
        let bytes = &self.bytes[..self.packing.bytes(count)];
        match self.packing {
            Packing::Results => {
                buffer
                    .as_chunks_mut()
                    .0
                    .iter_mut()
                    .zip(bytes)
                    .for_each(|(four, &byte)| *four = FOURS[usize::from(byte)]);
            }
            Packing::Lengths => {
                let pairs = bytes.as_chunks().0;
                buffer.iter_mut().zip(pairs).for_each(|(score, &pair)| *score = Score(i16::from_le_bytes(pair)));
            }
            Packing::Standings { .. } => (0..count).for_each(|place| buffer[place] = self.get(place)),
        }
        &buffer[..count]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_unpacks_as_its_scores_read_singly() {
        let bytes: Vec<u8> = (0..=255).collect();
        let mut buffer = Vec::new();
        for packing in [Packing::Results, Packing::Lengths, Packing::Standings { waiters: 7 }] {
            let packed = Packed::new(packing, &bytes);
            for count in [0, 1, 7, 1024, 4, 5].into_iter().filter(|&count| packing.bytes(count) <= bytes.len()) {
                let singly: Vec<Score> = (0..count).map(|place| packed.get(place)).collect();
                assert_eq!(packed.unpack(count, &mut buffer), singly);
            }
        }
    }
}
