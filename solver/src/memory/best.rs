//! The best score so far in each state of one position.

use morris_db::storage::states::{Column, Score};

use super::gains::{Gain, LANES, Waiter};
use super::steps::Link;

/// The scores of all states of one position.
#[derive(Clone, Copy)]
pub(super) enum Verdict<'a> {
    Plain(Score),
    Mixed(&'a [Score]),
}

impl Verdict<'_> {
    /// One score for all states, or one for each.
    pub(super) fn scores(&self) -> &[Score] {
        match self {
            Self::Plain(score) => std::slice::from_ref(score),
            Self::Mixed(scores) => scores,
        }
    }

    /// Whether `column` has these scores. It may be unpacked into `buffer`.
    pub(super) fn is(self, column: Column<'_>, buffer: &mut Vec<Score>) -> bool {
        match (self, column) {
            (Self::Plain(new), Column::Plain(old)) => new == old,
            (Self::Mixed(new), Column::Mixed(old)) => all_agree(new.iter().zip(old.unpack(new.len(), buffer))),
            _ => false,
        }
    }
}

/// It goes on after a difference, so that it can compare many scores at once.
#[inline]
fn all_agree<'a>(pairs: impl Iterator<Item = (&'a Score, &'a Score)>) -> bool {
    pairs.fold(true, |agree, (one, other)| agree & (one == other))
}

/// Most gains do not depend on the waiter's memory. So they are kept apart, and cost nothing for each of those.
pub(super) struct Best {
    waiter: Waiter,
    /// For each memory of the mover, the best of the plain gains.
    plain: Vec<Score>,
    /// For each memory of the mover, a list over the waiter's with the best of the mixed gains. Empty if none was met.
    mixed: Vec<Score>,
    /// A score for each state: those of a column on their way in, or the verdict.
    states: Vec<Score>,
}

impl Best {
    pub(super) fn new(waiter: Waiter) -> Self {
        Self { waiter, plain: Vec::new(), mixed: Vec::new(), states: Vec::new() }
    }

    /// Begins on a position whose mover has so many `memories`, with the scores that it is sure of.
    #[inline]
    pub(super) fn begin(&mut self, memories: usize, sure: Column<'_>) {
        self.plain.clear();
        self.mixed.clear();
        self.plain.resize(memories, Score::LOST);
        self.raise_to(sure);
    }

    /// Takes in a score for each state.
    #[inline]
    pub(super) fn raise_to(&mut self, column: Column<'_>) {
        let raise = |best: &mut Score, score: Score| *best = score.max(*best);
        match column {
            Column::Plain(score) => self.plain.iter_mut().for_each(|best| raise(best, score)),
            Column::Mixed(packed) => {
                let (memories, stride) = (self.waiter.memories, self.waiter.stride());
                let scores = packed.unpack(self.plain.len() * memories, &mut self.states);
                self.mixed.resize(self.plain.len() * stride, Score::LOST);
                for (list, scores) in self.mixed.chunks_exact_mut(stride).zip(scores.chunks_exact(memories)) {
                    list.iter_mut().zip(scores).for_each(|(best, &score)| raise(best, score));
                }
            }
        }
    }

    /// Takes in a step with this gain, under the memories that `links` has.
    #[inline]
    pub(super) fn offer(&mut self, links: &[Link], gain: Gain<'_>) {
        match gain {
            Gain::Plain(Score::LOST) => {}
            Gain::Plain(score) => {
                for link in links {
                    let best = &mut self.plain[link.before as usize];
                    *best = score.max(*best);
                }
            }
            Gain::Mixed(gains) => {
                let stride = self.waiter.stride();
                self.mixed.resize(self.plain.len() * stride, Score::LOST);
                for link in links {
                    let best = self.mixed[link.before as usize * stride..][..stride].as_chunks_mut::<LANES>().0;
                    let gains = gains[link.after as usize * stride..][..stride].as_chunks::<LANES>().0;
                    for (best, gains) in best.iter_mut().zip(gains) {
                        *best = std::array::from_fn(|lane| best[lane].max(gains[lane]));
                    }
                }
            }
        }
    }

    /// Whether every state is sure of `score` at least.
    #[inline]
    pub(super) fn reaches(&self, score: Score) -> bool {
        let mixed_reach = |mover_memory: usize| {
            let list = &self.mixed[mover_memory * self.waiter.stride()..][..self.waiter.memories];
            list.iter().fold(true, |reach, &best| reach & (best >= score))
        };
        let has_mixed = !self.mixed.is_empty();
        self.plain.iter().enumerate().all(|(memory, &best)| best >= score || (has_mixed && mixed_reach(memory)))
    }

    /// The score of each state, in their order.
    #[inline]
    pub(super) fn verdict(&mut self) -> Verdict<'_> {
        let all_equal = |scores: &[Score]| all_agree(scores.iter().zip(&scores[1..]));
        if self.mixed.is_empty() && all_equal(&self.plain) {
            return Verdict::Plain(self.plain[0]);
        }
        let (memories, stride) = (self.waiter.memories, self.waiter.stride());
        let count = self.plain.len() * memories;
        self.mixed.resize(self.plain.len() * stride, Score::LOST);
        self.states.resize(count + LANES, Score::LOST);
        // Each list is copied with its filling, which the next one overwrites.
        for (mover_memory, (list, &plain)) in self.mixed.chunks_exact(stride).zip(&self.plain).enumerate() {
            let states = self.states[mover_memory * memories..][..stride].as_chunks_mut::<LANES>().0;
            for (states, mixed) in states.iter_mut().zip(list.as_chunks::<LANES>().0) {
                *states = mixed.map(|mixed| plain.max(mixed));
            }
        }
        let states = &self.states[..count];
        if all_equal(states) { Verdict::Plain(states[0]) } else { Verdict::Mixed(states) }
    }
}
