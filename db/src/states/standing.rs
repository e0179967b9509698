//! The compact form of results under resting stones alone.
//!
//! A resting stone takes away only its own moves. So it changes the result only if no other stone does as well, and at
//! most one stone is like that. A *standing* therefore holds, in one byte, the results under one memory of the waiter
//! for every memory of the mover. It has the usual result in its top two bits, then the exception in two, and then the
//! number of the mover's memory in which the exception holds. That is 0 if the two results are the same.

use super::score::Score;

const RESULTS: [Score; 4] = [Score::LOST, Score::DRAW, Score::WON, Score::WON];

/// Writes the `standings` of a column with these `scores`.
pub(super) fn pack(scores: &[Score], standings: &mut [u8]) {
    let code = |score: Score| score.outcome() as u8;
    let (usual, others) = scores.split_at(standings.len());
    for (standing, &score) in standings.iter_mut().zip(usual) {
        *standing = code(score) << 6 | code(score) << 4;
    }
    for (memory, list) in (1..).zip(others.chunks_exact(usual.len())).filter(|(_, list)| *list != usual) {
        for (standing, &score) in standings.iter_mut().zip(list) {
            if code(score) != *standing >> 6 {
                assert!(*standing & 15 == 0, "at most one resting stone changes a result");
                *standing = *standing & 0b1100_0000 | code(score) << 4 | memory;
            }
        }
    }
}

/// The score of a standing under the mover's `memory` with this number.
#[inline]
pub(super) fn get(standing: u8, memory: usize) -> Score {
    let shift = if usize::from(standing & 15) == memory { 4 } else { 6 };
    RESULTS[usize::from(standing >> shift & 3)]
}

/// The inverse of [`pack`].
pub(super) fn unpack(standings: &[u8], scores: &mut [Score]) {
    for (memory, list) in scores.chunks_mut(standings.len()).enumerate() {
        list.iter_mut().zip(standings).for_each(|(score, &standing)| *score = get(standing, memory));
    }
}

/// Whether both results of a standing are results.
pub(super) fn is_valid(standing: u8) -> bool {
    standing & standing >> 1 & 0b0101_0000 == 0
}
