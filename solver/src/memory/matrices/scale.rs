//! What a state is worth in the search for one side's wins.
//!
//! That side is the *attacker*, and a pair of tables is solved by one such search for each side. In it a draw is as bad
//! for the attacker as a loss, and as good for the *defender* as a win. So a result takes only one bit.

use std::array::from_fn;

use bytemuck::cast;
use morris_db::storage::states::Score;
use morris_game::Rules;

/// What a state is worth to the side that moves. More is better.
pub(super) type Worth = u16;
/// Several worths side by side, the first in the lowest bits.
pub(super) type Word = u64;

/// The attacker does not win, or the defender has lost at once.
pub(super) const WORST: Worth = 0;

/// The part that the side to move has in a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Attacker,
    Defender,
}

impl Role {
    pub(super) fn other(self) -> Self {
        if self == Self::Attacker { Self::Defender } else { Self::Attacker }
    }
}

/// What a search measures, and how it puts that in bits.
pub(super) trait Scale: Copy + Send + Sync {
    /// The bits of a worth.
    const BITS: usize;
    /// The worths in a word. That many can be read at once from any place in a packed list.
    const LANES: usize;
    /// The attacker has won at once, or the defender does not lose.
    const BEST: Worth;
    /// The difference between the scores of two neighbouring worths.
    const UNIT: i16 = i16::MAX / Self::BEST as i16;

    /// The better worth in each lane.
    fn better(one: Word, other: Word) -> Word;

    /// The score of a move that leads to a state with this score.
    fn before_move(self, score: Score) -> Score;

    /// For states with these worths to `role`, what a move that leads there is worth to the other side.
    fn turned(self, worths: Word, role: Role) -> Word;

    /// Appends some `worths` to a packed list.
    fn pack(worths: &[Worth], packed: &mut Vec<u8>);

    /// Reads `worths` from a packed list. Their number must be a multiple of eight, and some may lie beyond its end.
    fn unpack(packed: &[u8], worths: &mut [Worth]);

    /// A word with this worth in every lane.
    #[inline(always)]
    fn splat(worth: Worth) -> Word {
        Word::from(worth) * (Word::MAX / Self::mask(1))
    }

    /// The bits of the first so many `lanes`, of which there must be some.
    #[inline(always)]
    fn mask(lanes: usize) -> Word {
        Word::MAX >> (64 - Self::BITS * lanes.min(Self::LANES))
    }

    /// The worth in the first lane.
    #[inline(always)]
    fn first(worths: Word) -> Worth {
        (worths & Self::mask(1)) as Worth
    }

    /// The worth of a draw, which every state has until the search decides it.
    #[inline(always)]
    fn undecided(role: Role) -> Worth {
        Self::worth(Score::DRAW, role)
    }

    /// What a `score` is worth to `role`.
    #[inline(always)]
    fn worth(score: Score, role: Role) -> Worth {
        let steps = score.number() / Self::UNIT;
        match role {
            Role::Attacker => steps.max(0) as Worth,
            Role::Defender => (Self::BEST as i16 + steps.min(0)) as Worth,
        }
    }

    /// The score of a state with these worths in the two searches.
    #[inline(always)]
    fn score(to_attacker: Worth, to_defender: Worth) -> Score {
        Score::from_number((to_defender as i16 - Self::BEST as i16 + to_attacker as i16) * Self::UNIT)
    }
}

/// Only whether the attacker wins.
#[derive(Clone, Copy)]
pub(super) struct Results;

impl Scale for Results {
    const BITS: usize = 1;
    const LANES: usize = 56;
    const BEST: Worth = 1;

    #[inline(always)]
    fn better(one: Word, other: Word) -> Word {
        one | other
    }

    #[inline(always)]
    fn before_move(self, score: Score) -> Score {
        Score::from_number(-score.number())
    }

    #[inline(always)]
    fn turned(self, worths: Word, _: Role) -> Word {
        !worths
    }

    #[inline(always)]
    fn pack(worths: &[Worth], packed: &mut Vec<u8>) {
        let byte = |eight: &[Worth]| (0..).zip(eight).fold(0, |byte, (bit, &worth)| byte | worth << bit) as u8;
        let (eights, rest) = worths.as_chunks::<8>();
        packed.extend(eights.iter().map(|eight| byte(eight)));
        packed.extend((!rest.is_empty()).then(|| byte(rest)));
    }

    #[inline(always)]
    fn unpack(packed: &[u8], worths: &mut [Worth]) {
        for (eight, &byte) in worths.as_chunks_mut::<8>().0.iter_mut().zip(packed) {
            *eight = from_fn(|bit| Worth::from(Worth::from(byte) & 1 << bit != 0));
        }
    }
}

/// How soon the attacker wins, in plies or as a distance.
#[derive(Clone, Copy)]
pub(super) struct Lengths {
    /// Whatever takes longer than this is a draw.
    longest: u16,
}

impl Lengths {
    pub(super) fn new(rules: Rules) -> Self {
        Self { longest: rules.no_capture_limit().map_or(Score::LONGEST, |limit| limit.min(Score::LONGEST)) }
    }
}

impl Scale for Lengths {
    const BITS: usize = 16;
    const LANES: usize = 4;
    const BEST: Worth = i16::MAX as Worth;

    #[inline(always)]
    fn better(one: Word, other: Word) -> Word {
        let [one, other]: [[i16; 4]; 2] = cast([one, other]);
        cast(from_fn::<i16, 4, _>(|lane| one[lane].max(other[lane])))
    }

    #[inline(always)]
    fn before_move(self, score: Score) -> Score {
        score.before_move(1, self.longest)
    }

    #[inline(always)]
    fn turned(self, worths: Word, role: Role) -> Word {
        let turn = |worth: Worth| {
            // A lane beyond the end of a list may hold anything.
            let worth = worth.min(Self::BEST);
            let score = if role == Role::Attacker { Self::score(worth, Self::BEST) } else { Self::score(WORST, worth) };
            Self::worth(self.before_move(score), role.other())
        };
        cast(cast::<Word, [Worth; 4]>(worths).map(turn))
    }

    #[inline(always)]
    fn pack(worths: &[Worth], packed: &mut Vec<u8>) {
        packed.extend(worths.iter().flat_map(|worth| worth.to_le_bytes()));
    }

    #[inline(always)]
    fn unpack(packed: &[u8], worths: &mut [Worth]) {
        worths.iter_mut().zip(packed.as_chunks().0).for_each(|(worth, &bytes)| *worth = Worth::from_le_bytes(bytes));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_agrees_with_scores<S: Scale>(scale: S) {
        let scores: Vec<Score> =
            std::iter::successors(Some(Score::LOST), |&s| Some(scale.before_move(s))).take(7).collect();
        for &score in scores.iter().chain([&Score::DRAW]) {
            assert_eq!(S::score(S::worth(score, Role::Attacker), S::worth(score, Role::Defender)), score);
            for role in [Role::Attacker, Role::Defender] {
                let turned = S::splat(S::worth(scale.before_move(score), role.other()));
                assert_eq!(scale.turned(S::splat(S::worth(score, role)), role), turned);
            }
        }
        let worths: Vec<Worth> = scores.repeat(3).iter().map(|&score| S::worth(score, Role::Defender)).collect();
        let (mut packed, mut unpacked) = (Vec::new(), [0; 24]);
        S::pack(&worths, &mut packed);
        S::unpack(&packed, &mut unpacked);
        assert_eq!((packed.len(), &unpacked[..21]), ((21 * S::BITS).div_ceil(8), &worths[..]));
    }

    #[test]
    fn worths_turn_and_pack_as_their_scores_do() {
        assert_agrees_with_scores(Results);
        assert_agrees_with_scores(Lengths { longest: 4 });
    }
}
