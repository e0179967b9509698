//! Values as small numbers that are ordered as the values are.

use crate::measure::Measure;
use crate::subject::Lengths;
use crate::value::Value;

/// A loss of length `n` is `n`, and a win of length `n` is [`Score::WON`] less `n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Score(pub(crate) u16);

impl Score {
    pub(crate) const LOST: Self = Self(0);
    pub(crate) const DRAW: Self = Self(1 << 15);
    pub(crate) const WON: Self = Self(u16::MAX - 1);
    /// Greater than every value, and so the least of none.
    pub(crate) const NONE: Self = Self(u16::MAX);

    pub(crate) fn new(value: Value, lengths: Lengths) -> Self {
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

    pub(crate) fn value(self, measure: Measure) -> Value {
        measure.of(match self.cmp(&Self::DRAW) {
            std::cmp::Ordering::Less => Value::Loss(Some(self.0.into())),
            std::cmp::Ordering::Equal => Value::Draw,
            std::cmp::Ordering::Greater => Value::Win(Some((Self::WON.0 - self.0).into())),
        })
    }

    /// What a turn to this score is worth: a draw if it takes more plies than `limit`, and else with these lengths.
    pub(crate) fn before_move(self, limit: Option<u32>, lengths: Lengths) -> Self {
        let worth = self.value(Measure::Distances).before_move();
        let too_long = limit.is_some_and(|limit| worth.plies() > Some(limit));
        if too_long { Self::DRAW } else { Self::new(worth, lengths) }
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
