//! Values as small numbers that are ordered as the values are.

use crate::measure::Measure;
use crate::subject::Lengths;
use crate::value::Value;

/// A loss of length `n` is `n`, and a win of length `n` is [`Score::WON`] less `n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Score(pub(super) u16);

impl Score {
    pub(super) const LOST: Self = Self(0);
    pub(super) const DRAW: Self = Self(1 << 15);
    pub(super) const WON: Self = Self(u16::MAX - 1);
    /// Greater than every value, and so the least of none.
    pub(super) const NONE: Self = Self(u16::MAX);

    pub(super) fn new(value: Value, lengths: Lengths) -> Self {
        let length = match lengths {
            Lengths::Stored => value.plies().unwrap_or(0) as u16,
            Lengths::Zero => 0,
            Lengths::One => 1,
        };
        match value {
            Value::Loss(_) => Self(length),
            Value::Draw => Self::DRAW,
            Value::Win(_) => Self(Self::WON.0 - length),
        }
    }

    pub(super) fn value(self, measure: Measure) -> Value {
        measure.of(match self.cmp(&Self::DRAW) {
            std::cmp::Ordering::Less => Value::Loss(Some(self.0.into())),
            std::cmp::Ordering::Equal => Value::Draw,
            std::cmp::Ordering::Greater => Value::Win(Some((Self::WON.0 - self.0).into())),
        })
    }

    /// What a turn to this score is worth: a draw if it takes more plies than `limit`, and else with these lengths.
    pub(super) fn before_move(self, limit: Option<u32>, lengths: Lengths) -> Self {
        let worth = self.value(Measure::Distances).before_move();
        let too_long = limit.is_some_and(|limit| worth.plies() > Some(limit));
        if too_long { Self::DRAW } else { Self::new(worth, lengths) }
    }
}

/// A list of scores, in two bits each if they have no lengths.
pub(super) enum Scores {
    Results(Vec<u8>),
    WithLengths(Vec<Score>),
}

impl Scores {
    const RESULTS: [Score; 4] = [Score::LOST, Score::DRAW, Score::NONE, Score::WON];

    pub(super) fn new(mut scores: Vec<Score>, lengths: Lengths) -> Self {
        if lengths != Lengths::Zero {
            scores.shrink_to_fit();
            return Self::WithLengths(scores);
        }
        let code = |score: &Score| u8::from(*score >= Score::DRAW) | u8::from(*score > Score::DRAW) << 1;
        let byte = |four: &[Score]| four.iter().rev().fold(0, |byte, score| byte << 2 | code(score));
        Self::Results(scores.chunks(4).map(byte).collect())
    }

    pub(super) fn get(&self, nth: usize) -> Score {
        match self {
            Self::Results(bytes) => Self::RESULTS[usize::from(bytes[nth / 4] >> (nth % 4 * 2) & 3)],
            Self::WithLengths(scores) => scores[nth],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::LONGEST;

    #[test]
    fn scores_are_ordered_as_their_values() {
        let lengths = [0, 1, 330, LONGEST + 1].map(Some);
        let mut values = [&lengths.map(Value::Loss)[..], &[Value::Draw], &lengths.map(Value::Win)].concat();
        values.sort();
        let scores = Vec::from_iter(values.iter().map(|&value| Score::new(value, Lengths::Stored)));
        assert!(scores.is_sorted() && scores.last() < Some(&Score::NONE));
        assert_eq!(Vec::from_iter(scores.iter().map(|score| score.value(Measure::Distances))), values);
    }
}
