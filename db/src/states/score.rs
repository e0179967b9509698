//! The value of a state, as a small number that is greater if it is better.

use morris_game::Outcome;

/// A result for the side to move with a length, which is in plies or a distance. Results alone have the length 0.
///
/// A draw is 0, a win is positive and a loss negative. The longer it takes, the nearer to 0 it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(pub(super) i16);

impl Score {
    /// The best score: a win of length 0.
    pub const WON: Self = Self(i16::MAX);
    /// A draw, which has no length.
    pub const DRAW: Self = Self(0);
    /// The worst score: a loss of length 0.
    pub const LOST: Self = Self(-i16::MAX);
    /// The greatest length that a score can have.
    pub const LONGEST: u16 = i16::MAX as u16 - 1;

    /// The score that is this number, which must not be the least of all.
    #[inline]
    pub fn from_number(number: i16) -> Self {
        debug_assert!(number > i16::MIN);
        Self(number)
    }

    /// The score as a number.
    #[inline]
    pub fn number(self) -> i16 {
        self.0
    }

    /// The result.
    #[inline]
    pub fn outcome(self) -> Outcome {
        [Outcome::Loss, Outcome::Draw, Outcome::Win][(self.0.signum() + 1) as usize]
    }

    /// The length, unless it is a draw.
    #[inline]
    pub fn length(self) -> Option<u16> {
        (self != Self::DRAW).then(|| i16::MAX as u16 - self.0.unsigned_abs())
    }

    /// The score of a move that leads to this one. It is `added` longer, and a draw if that makes it over `longest`.
    #[inline]
    #[must_use]
    pub fn before_move(self, added: u16, longest: u16) -> Self {
        debug_assert!(added <= 1 && longest <= Self::LONGEST);
        let turned = -self.0 + self.0.signum() * added as i16;
        let in_time = turned.unsigned_abs() >= i16::MAX as u16 - longest;
        if in_time { Self(turned) } else { Self::DRAW }
    }
}

impl From<Outcome> for Score {
    #[inline]
    fn from(outcome: Outcome) -> Self {
        [Self::LOST, Self::DRAW, Self::WON][outcome as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_turn_scores_round_and_lengthen_them_up_to_the_limit() {
        let scores: Vec<Score> =
            std::iter::successors(Some(Score::LOST), |score| Some(score.before_move(1, 3))).take(6).collect();
        assert_eq!(Vec::from_iter(scores.iter().map(|s| s.length())), [Some(0), Some(1), Some(2), Some(3), None, None]);
        assert!([scores[0], scores[2], Score::DRAW, scores[3], scores[1], Score::WON].is_sorted_by(|a, b| a < b));
        assert_eq!(Score::LOST.before_move(0, 0), Score::WON);
    }
}
