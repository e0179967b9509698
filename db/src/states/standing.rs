//! The compact form of results under resting stones alone.

use morris_game::Outcome;

/// The results of one position under one memory of the waiter, for every memory of the mover.
///
/// A resting stone takes away only its own moves. So it changes the result only if no other stone does as well, and at
/// most one stone is like that. The byte holds the usual result in its top two bits, then the exception in two, and
/// then the number of the mover's memory in which the exception holds. That is 0 if the two results are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Standing(u8);

const OUTCOMES: [Outcome; 4] = [Outcome::Loss, Outcome::Draw, Outcome::Win, Outcome::Win];

impl Standing {
    /// The `usual` result, but the `exception` in the memory with this number, which must be under 16.
    #[inline]
    pub const fn new(usual: Outcome, exception: Outcome, memory: u8) -> Self {
        let memory = if usual as u8 == exception as u8 { 0 } else { memory };
        Self((usual as u8) << 6 | (exception as u8) << 4 | memory)
    }

    /// The same result in every memory.
    #[inline]
    pub const fn plain(outcome: Outcome) -> Self {
        Self::new(outcome, outcome, 0)
    }

    /// The result in all memories but one.
    #[inline]
    pub const fn usual(self) -> Outcome {
        OUTCOMES[(self.0 >> 6) as usize]
    }

    /// The result in the [exceptional memory](Self::exceptional_memory).
    #[inline]
    pub const fn exception(self) -> Outcome {
        OUTCOMES[(self.0 >> 4 & 3) as usize]
    }

    /// The number of the memory that has the [exception](Self::exception).
    #[inline]
    pub const fn exceptional_memory(self) -> u8 {
        self.0 & 15
    }

    /// The result in the memory with this number.
    #[inline]
    pub const fn outcome(self, memory: usize) -> Outcome {
        if memory == self.exceptional_memory() as usize { self.exception() } else { self.usual() }
    }

    /// The same for the other side.
    #[inline]
    #[must_use]
    pub const fn turned(self) -> Self {
        // Each of the two results is taken from a win, and neither borrows.
        Self((Self::plain(Outcome::Win).0 - (self.0 & 0xf0)) | self.exceptional_memory())
    }

    /// The bits of eight standings, from a byte of each word for each. Where its results agree, a memory must be 0.
    #[inline]
    pub const fn in_each_byte(usual: u64, exceptions: u64, memories: u64) -> u64 {
        usual << 6 | exceptions << 4 | memories
    }

    /// The byte.
    #[inline]
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// The inverse of [`bits`](Self::bits).
    #[inline]
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits)
    }

    /// The standing with these results, in the order of the memories.
    ///
    /// # Panics
    ///
    /// If there are none, or more than one differs from the first.
    pub(super) fn of(mut outcomes: impl Iterator<Item = Outcome>) -> Self {
        let usual = outcomes.next().expect("the empty memory has a result");
        let mut exceptions = (1..).zip(outcomes).filter(|&(_, outcome)| outcome != usual);
        let (memory, exception) = exceptions.next().unwrap_or((0, usual));
        assert!(exceptions.next().is_none(), "at most one resting stone changes a result");
        Self::new(usual, exception, memory)
    }

    /// Whether both of its results are results.
    pub(super) fn is_valid(self) -> bool {
        self.0 & self.0 >> 1 & 0b0101_0000 == 0
    }
}
