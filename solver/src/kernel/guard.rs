//! The columns in which a move is possible, and closes as many mills as is asked.

use super::address::{Address, PATTERNS, STRIP_BITS};
use super::lines::MOST_LINES_THROUGH;
use crate::simd::ops::{Half, Strip};

/// Which numbers of mills are accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mills {
    Any,
    None,
    One,
    Some,
    Several,
}

impl Mills {
    /// The fewest mills that are accepted.
    #[inline(always)]
    pub(crate) fn fewest(self) -> usize {
        match self {
            Self::Any | Self::None => 0,
            Self::One | Self::Some => 1,
            Self::Several => 2,
        }
    }
}

/// Whose stone a move is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Owner {
    /// The side that makes the move. Its stones are the set bits of a column.
    Own,
    /// The side that is taken from. Its stones are the clear bits.
    Other,
}

/// For each [`Owner`] and each address bit within a strip, the columns in which that variable is the owner's.
///
/// One more entry, for no variable, has every column.
static OWNED: [[Strip; STRIP_BITS as usize + 1]; 2] = {
    let mut owned = [[[!0; 2]; STRIP_BITS as usize + 1]; 2];
    let mut bit = 0;
    while bit < STRIP_BITS as usize {
        let [low, high] = PATTERNS[bit];
        owned[Owner::Own as usize][bit] = [low, high];
        owned[Owner::Other as usize][bit] = [!low, !high];
        bit += 1;
    }
    owned
};

/// A condition on a column, with each variable given as its address bit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Guard {
    pub(super) owner: Owner,
    /// The variables that must be the owner's: at most the stone that moves, and the rest of its mill.
    pub(super) required: Address,
    /// Pairs of variables, each of which is a mill if both are the owner's. The first `pair_count` are used.
    pub(super) pairs: [Address; MOST_LINES_THROUGH],
    pub(super) pair_count: usize,
    /// How many of the pairs must be mills.
    pub(super) mills: Mills,
}

impl Guard {
    /// The required variables that pick a strip. A kernel visits only the strips in which they are the owner's.
    #[inline(always)]
    pub(super) fn fixed(&self) -> Address {
        self.required - Address::IN_STRIP
    }

    /// The value of some variables where they are the owner's.
    #[inline(always)]
    pub(super) fn owned_value(&self, variables: Address) -> Address {
        variables.only_if(self.owner == Owner::Own)
    }

    /// The variables that pick a strip and that the [mask](Self::mask) depends on.
    #[inline(always)]
    pub(super) fn varying(&self) -> Address {
        let [a, b, c, d] = self.pairs;
        (a | b | c | d) - Address::IN_STRIP
    }

    /// The accepted columns of the strip at `address`, given that the [fixed](Self::fixed) variables are right.
    #[inline(always)]
    pub(super) fn mask<H: Half>(&self, address: Address) -> H {
        let varying = self.varying();
        let not_owned = (address ^ self.owned_value(varying)) & varying;
        let mut some = H::splat(0);
        let mut several = H::splat(0);
        for &pair in &self.pairs[..self.pair_count] {
            // All columns or none, by table, because a branch on this cannot be predicted.
            static ALL_UNLESS: [Strip; 2] = [[!0; 2], [0; 2]];
            let outside_strip = H::load(&ALL_UNLESS[usize::from(pair.meets(not_owned))]);
            let mill = self.owned::<H, 2>(pair).and(outside_strip);
            several = several.or(some.and(mill));
            some = some.or(mill);
        }
        let accepted = match self.mills {
            Mills::Any => H::splat(!0),
            Mills::None => some.not(),
            Mills::One => some.xor(several),
            Mills::Some => some,
            Mills::Several => several,
        };
        accepted.and(self.owned::<H, 3>(self.required))
    }

    /// The columns of a strip in which all of at most `MOST` variables are the owner's, leaving out those that pick
    /// the strip.
    #[inline(always)]
    fn owned<H: Half, const MOST: usize>(&self, mut variables: Address) -> H {
        let mut owned = H::splat(!0);
        for _ in 0..MOST {
            let bit = (variables.take_lowest() | Address::bit(STRIP_BITS)).lowest();
            owned = owned.and(H::load(&OWNED[self.owner as usize][usize::from(bit)]));
        }
        debug_assert!(variables.is_zero());
        owned
    }
}
