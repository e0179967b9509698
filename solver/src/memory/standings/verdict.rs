//! What the moves of one position achieve, under all memories of the waiter at once.

use std::ops::BitOrAssign;

use bytemuck::{Pod, Zeroable, cast};
use morris_db::storage::states::Standing;
use morris_game::Outcome;

/// A result for each memory of the waiter: in the low half a bit for each that wins, and in the high half a bit for
/// each that does not lose. So the better of two results is their OR.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Results(u32);

/// Room for all memories of a side.
pub(super) const MOST_MEMORIES: usize = 16;
const HALF: u32 = MOST_MEMORIES as u32;
const DRAWS: u32 = u32::MAX << HALF;

/// The results of each standing, with its exception taken to be for a memory of the waiter. A wide gain, which
/// is the last, has none.
static SPREAD: [Results; 256] = {
    let mut spread = [Results(0); 256];
    let mut entry = 0;
    while entry < 255 * MOST_MEMORIES {
        let (bits, memory) = (entry / MOST_MEMORIES, entry % MOST_MEMORIES);
        spread[bits].0 |= match Standing::from_bits(bits as u8).outcome(memory) {
            Outcome::Loss => 0,
            Outcome::Draw => 1 << HALF << memory,
            Outcome::Win => (1 << HALF | 1) << memory,
        };
        entry += 1;
    }
    spread
};

impl Results {
    /// With a bit for each memory in which a move `wins`, and in which it `holds` at least a draw.
    #[inline(always)]
    pub(super) fn new(wins: u16, holds: u16) -> Self {
        Self(u32::from(holds) << HALF | u32::from(wins))
    }

    /// The results of a gain with one exception at most.
    #[inline(always)]
    pub(super) fn of(gain: Standing) -> Self {
        SPREAD[usize::from(gain.bits())]
    }
}

impl BitOrAssign for Results {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// For each of the mover's stones in order, the best of its moves. A stone without a move loses.
#[derive(Clone, Copy)]
pub(super) struct Verdict<'a>(pub(super) &'a [Results]);

impl Verdict<'_> {
    /// The bits of the results that one stone achieves, and of those that two do.
    #[inline(always)]
    fn by_one_and_two(self) -> [u32; 2] {
        self.0.iter().fold([0, 0], |[one, two], results| [one | results.0, two | one & results.0])
    }

    /// How many of the best and second-best stones' results are no draws, under the `memories` whose bits are set.
    ///
    /// A win or a loss is never taken back. So two verdicts on one position differ there exactly if this does.
    #[inline(always)]
    pub(super) fn decided(self, memories: u16) -> u8 {
        let counted = Results::new(memories, memories).0;
        let [one, two] = self.by_one_and_two();
        (((one ^ DRAWS) & counted).count_ones() + ((two ^ DRAWS) & counted).count_ones()) as u8
    }

    /// The standing under each memory of the waiter. `memories` has the number of each stone's memory, in order.
    #[inline(always)]
    pub(super) fn standings(self, memories: impl Iterator<Item = u8>) -> [Standing; MOST_MEMORIES] {
        let [one, two] = self.by_one_and_two();
        // Where one stone wins, it does not matter which stones draw.
        let alone = one & !two & !(one << HALF);
        let mut exceptional = [0; 2];
        if alone != 0 {
            for (results, memory) in self.0.iter().zip(memories) {
                let own = results.0 & alone;
                let [low, high] = to_bytes(own | own >> HALF);
                exceptional[0] |= low * u64::from(memory);
                exceptional[1] |= high * u64::from(memory);
            }
        }
        let (usual, exceptions) = (to_outcomes(one), to_outcomes(two));
        let low = Standing::in_each_byte(usual[0], exceptions[0], exceptional[0]);
        let high = Standing::in_each_byte(usual[1], exceptions[1], exceptional[1]);
        cast([low, high])
    }
}

/// A byte with the number of the [`Outcome`] for each memory, from the bits of some [`Results`].
#[inline(always)]
fn to_outcomes(bits: u32) -> [u64; 2] {
    let (wins, holds) = (to_bytes(bits), to_bytes(bits >> HALF));
    [wins[0] + holds[0], wins[1] + holds[1]]
}

/// A byte for each of the low 16 bits.
#[inline(always)]
fn to_bytes(bits: u32) -> [u64; 2] {
    static BYTES: [u64; 256] = {
        let mut bytes = [0; 256];
        let mut bits = 1;
        while bits < 256 {
            bytes[bits] = bytes[bits / 2] << 8 | bits as u64 & 1;
            bits += 1;
        }
        bytes
    };
    [BYTES[bits as usize % 256], BYTES[bits as usize / 256 % 256]]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_standing_has_the_best_result_of_the_stones_that_do_not_rest() {
        const OUTCOMES: [Outcome; 3] = [Outcome::Loss, Outcome::Draw, Outcome::Win];
        let mut rng = fastrand::Rng::with_seed(6);
        for _ in 0..500 {
            let mut gain = || Standing::new(OUTCOMES[rng.usize(..3)], OUTCOMES[rng.usize(..3)], rng.u8(1..13));
            let gains = [gain(), gain(), gain()];
            let standings = Verdict(&gains.map(Results::of)).standings(1..4);
            for (waiter_memory, mover_memory) in (0..13).flat_map(|waiter| (0..4).map(move |mover| (waiter, mover))) {
                let free = (1..).zip(gains).filter(|&(resting, _)| resting != mover_memory);
                let best = free.map(|(_, gain)| gain.outcome(waiter_memory)).max();
                assert_eq!(Some(standings[waiter_memory].outcome(mover_memory)), best);
            }
        }
    }
}
