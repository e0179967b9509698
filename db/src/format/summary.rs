//! The counts of a table's values, kept in its files so that `stats` need not decode them.

use morris_game::Outcome;

use super::block::{Lengths, Results};
use crate::index::{BLOCK, Index};
use crate::metric::Metric;

/// How many positions have each value, every symmetric image counted on its own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// The positions won by the side to move.
    pub wins: u64,
    /// The drawn positions.
    pub draws: u64,
    /// The positions lost by the side to move.
    pub losses: u64,
    /// At `2n` the losses whose [entry](Lengths) is `n`, and at `2n + 1` the wins, up to the last that is not 0. For
    /// plies that is the positions that end after each number of them. It is empty for results.
    pub histogram: Vec<u64>,
    /// The place in the histogram of the longest win, and the number of the first position that has it.
    pub longest_win: Option<(u16, u64)>,
}

impl Summary {
    /// Counts block `number` of a table with this index.
    pub fn of_block(index: &Index, number: u64, results: &Results, lengths: Option<&Lengths>) -> Self {
        let mut summary = Self::default();
        let first = number * BLOCK as u64;
        let [top_win, top_loss] =
            [Outcome::Win, Outcome::Loss].map(|o| lengths.and_then(|l| l.of(o).iter().max().copied()));
        let longest = top_win.map(|half| 2 * usize::from(half) + 2).max(top_loss.map(|half| 2 * usize::from(half) + 1));
        // Neighbours often have the same length, and would wait on one counter.
        let mut counters = vec![[0_u64; 4]; longest.unwrap_or(0)];
        let mut done = [0; 2];
        for (row, range) in index.rows_within(first, results.size()) {
            let weight = index.rows().weight(row);
            let counts = [Outcome::Loss, Outcome::Win].map(|outcome| results.count(outcome, range.clone()));
            summary.losses += weight * counts[0] as u64;
            summary.wins += weight * counts[1] as u64;
            summary.draws += weight * (range.len() - counts[0] - counts[1]) as u64;
            for (odd, outcome) in [Outcome::Loss, Outcome::Win].into_iter().enumerate() {
                let halves = lengths.map_or(&[][..], |lengths| &lengths.of(outcome)[done[odd]..][..counts[odd]]);
                for (i, &half) in halves.iter().enumerate() {
                    counters[2 * usize::from(half) + odd][i % 4] += weight;
                }
                done[odd] += counts[odd];
            }
        }
        summary.histogram = counters.iter().map(|counter| counter.iter().sum()).collect();
        summary.longest_win = top_win.zip(lengths).and_then(|(top, lengths)| {
            let nth = lengths.wins.iter().position(|&half| half == top)?;
            Some((2 * top + 1, first + results.nth_win(nth)? as u64))
        });
        summary
    }

    /// Adds the counts of another part of the same table.
    #[must_use]
    pub fn merge(mut self, other: Self) -> Self {
        self.wins += other.wins;
        self.draws += other.draws;
        self.losses += other.losses;
        self.histogram.resize(self.histogram.len().max(other.histogram.len()), 0);
        self.histogram.iter_mut().zip(other.histogram).for_each(|(sum, count)| *sum += count);
        let candidates = self.longest_win.into_iter().chain(other.longest_win);
        self.longest_win = candidates.min_by_key(|&(plies, number)| (std::cmp::Reverse(plies), number));
        self
    }

    /// Each result and length that some positions have, and how many have it, from the shortest.
    pub fn lengths(&self, metric: Metric) -> impl Iterator<Item = (Outcome, u16, u64)> {
        let occupied = (0..=u16::MAX).zip(&self.histogram).filter(|&(_, &count)| count > 0);
        occupied.map(move |(place, &count)| {
            let outcome = if place % 2 == 1 { Outcome::Win } else { Outcome::Loss };
            (outcome, metric.length(outcome, place / 2), count)
        })
    }

    /// The length of the longest win or the longest loss, if there is one.
    pub fn longest(&self, metric: Metric, outcome: Outcome) -> Option<u16> {
        self.lengths(metric).filter(|found| found.0 == outcome).map(|(_, length, _)| length).max()
    }

    /// The lengths of all wins and losses, added up.
    pub fn sum(&self, metric: Metric) -> u128 {
        self.lengths(metric).map(|(_, length, count)| u128::from(length) * u128::from(count)).sum()
    }

    /// The counts of the results alone.
    #[must_use]
    pub fn of_results(&self) -> Self {
        Self { histogram: Vec::new(), longest_win: None, ..*self }
    }
}
