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

    /// Whether `column` has these scores.
    pub(super) fn is(self, column: Column<'_>) -> bool {
        match (self, column) {
            (Self::Plain(new), Column::Plain(old)) => new == old,
            (Self::Mixed(new), Column::Mixed(old)) => (0..).zip(new).all(|(state, &score)| old.get(state) == score),
            _ => false,
        }
    }
}

/// Most gains do not depend on the waiter's memory. So they are kept apart, and cost nothing for each of those.
pub(super) struct Best {
    waiter: Waiter,
    /// For each memory of the mover, the best of the plain gains.
    plain: Vec<Score>,
    /// For each memory of the mover, a list over the waiter's with the best of the mixed gains. Empty if none was met.
    mixed: Vec<Score>,
    verdict: Vec<Score>,
}

impl Best {
    pub(super) fn new(waiter: Waiter) -> Self {
        Self { waiter, plain: Vec::new(), mixed: Vec::new(), verdict: Vec::new() }
    }

    /// Begins on a position whose mover has so many `memories`, with the scores that it is sure of.
    #[inline]
    pub(super) fn begin(&mut self, memories: usize, sure: Column<'_>) {
        self.plain.clear();
        self.mixed.clear();
        match sure {
            Column::Plain(score) => self.plain.resize(memories, score),
            Column::Mixed(scores) => {
                self.plain.resize(memories, Score::LOST);
                for mover_memory in 0..memories {
                    let states = mover_memory * self.waiter.memories..(mover_memory + 1) * self.waiter.memories;
                    self.mixed.extend(states.map(|state| scores.get(state)));
                    self.mixed.resize((mover_memory + 1) * self.waiter.stride(), Score::LOST);
                }
            }
        }
    }

    /// Takes in a step with this gain, under the memories that `links` has.
    #[inline]
    pub(super) fn offer(&mut self, links: &[Link], gain: Gain<'_>) {
        match gain {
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
        self.plain.iter().all(|&best| best >= score)
    }

    /// The score of each state, in their order.
    #[inline]
    pub(super) fn verdict(&mut self) -> Verdict<'_> {
        let all_equal = |scores: &[Score]| scores.iter().fold(true, |equal, &score| equal & (score == scores[0]));
        if self.mixed.is_empty() && all_equal(&self.plain) {
            return Verdict::Plain(self.plain[0]);
        }
        let stride = self.waiter.stride();
        self.mixed.resize(self.plain.len() * stride, Score::LOST);
        self.verdict.clear();
        for (list, &plain) in self.mixed.chunks_exact(stride).zip(&self.plain) {
            self.verdict.extend(list[..self.waiter.memories].iter().map(|&mixed| plain.max(mixed)));
        }
        if all_equal(&self.verdict) { Verdict::Plain(self.verdict[0]) } else { Verdict::Mixed(&self.verdict) }
    }
}
