//! The counts of a table's values, kept in its files so that `stats` need not decode them.

use morris_game::Outcome;

use super::block::{Lengths, Results};
#[cfg(feature = "write")]
use super::block_digits::{Digits, UNUSUAL, usual_distance};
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
    ///
    /// If `lengths` has no entries of wins, the histogram has only the losses. Positions beyond the
    /// [bound](morris_game::Rules::bound) do not count.
    pub fn of_block(index: &Index, number: u64, results: &Results, lengths: Option<&Lengths>) -> Self {
        if index.rules().bound().is_none() {
            return Self::of_all(index, number, results, lengths);
        }
        let first = number * BLOCK as u64;
        let is_beyond = index.beyond_bound(first, results.size());
        let (results, lengths) = results.with_draws_where(&is_beyond, lengths);
        let mut summary = Self::of_all(index, number, &results, lengths.as_ref());
        for (weight, range) in index.weighted_ranges(first, results.size()) {
            summary.draws -= weight * is_beyond[range].iter().filter(|&&is_beyond| is_beyond).count() as u64;
        }
        summary
    }

    fn of_all(index: &Index, number: u64, results: &Results, lengths: Option<&Lengths>) -> Self {
        let mut summary = Self::default();
        let first = number * BLOCK as u64;
        let no_lengths = Lengths::default();
        let Lengths { wins, losses } = lengths.unwrap_or(&no_lengths);
        let mut tallies = [Tally::new(losses), Tally::new(wins)];
        for (weight, range) in index.weighted_ranges(first, results.size()) {
            let [lost, won] = [Outcome::Loss, Outcome::Win].map(|outcome| results.count(outcome, range.clone()));
            summary.losses += weight * lost as u64;
            summary.wins += weight * won as u64;
            summary.draws += weight * (range.len() - lost - won) as u64;
            if lengths.is_some() {
                tallies[0].count_next(lost, weight);
            }
            if !wins.is_empty() {
                tallies[1].count_next(won, weight);
            }
        }
        for (outcome, tally) in [Outcome::Loss, Outcome::Win].into_iter().zip(&tallies) {
            tally.totals().for_each(|(entry, count)| summary.add_to_histogram(outcome, entry, count));
        }
        summary.longest_win = tallies[1].greatest.and_then(|greatest| {
            let nth = wins.iter().position(|&entry| entry == greatest)?;
            Some((2 * greatest + 1, first + results.nth_win(nth)? as u64))
        });
        summary
    }

    /// The same as [`of_block`](Self::of_block) gives for the [lengths](Digits::lengths) of these digits, but quicker.
    #[cfg(feature = "write")]
    pub fn of_digits(index: &Index, number: u64, results: &Results, digits: &Digits) -> Self {
        let mut summary = Self::default();
        let first = number * BLOCK as u64;
        let ranges = index.weighted_ranges(first, results.size());
        for (outcome, plane) in [(Outcome::Loss, results.losses()), (Outcome::Win, results.wins())] {
            let mut unusual = Tally::new(digits.unusual.of(outcome));
            let mut usual = [0; UNUSUAL as usize];
            for (weight, range) in &ranges {
                let [counts @ .., unusual_count] = digits.count(plane, range.clone());
                usual.iter_mut().zip(counts).for_each(|(sum, count)| *sum += weight * count as u64);
                unusual.count_next(unusual_count, *weight);
            }
            let usual = (0..UNUSUAL).map(|digit| usual_distance(outcome, digit)).zip(usual);
            for (distance, count) in usual.chain(unusual.totals()).filter(|&(_, count)| count > 0) {
                summary.add_to_histogram(outcome, distance, count);
                *(if outcome == Outcome::Win { &mut summary.wins } else { &mut summary.losses }) += count;
            }
        }
        let all: u64 = ranges.iter().map(|(weight, range)| weight * range.len() as u64).sum();
        summary.draws = all - summary.wins - summary.losses;
        summary.longest_win = summary
            .longest(Metric::Distances, Outcome::Win)
            .and_then(|longest| Some((2 * longest + 1, first + digits.first_win_at(results, longest)? as u64)));
        summary
    }

    fn add_to_histogram(&mut self, outcome: Outcome, entry: u16, count: u64) {
        let place = 2 * usize::from(entry) + usize::from(outcome == Outcome::Win);
        self.histogram.resize(self.histogram.len().max(place + 1), 0);
        self.histogram[place] += count;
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

    /// These counts without the lengths of the wins.
    #[must_use]
    pub fn without_lengths_of_wins(&self) -> Self {
        let mut histogram = self.histogram.clone();
        histogram.iter_mut().skip(1).step_by(2).for_each(|wins| *wins = 0);
        histogram.truncate(histogram.iter().rposition(|&count| count > 0).map_or(0, |last| last + 1));
        Self { histogram, longest_win: None, ..*self }
    }

    /// The counts of the results alone.
    #[must_use]
    pub fn of_results(&self) -> Self {
        Self { histogram: Vec::new(), longest_win: None, ..*self }
    }
}

/// Counts how often each entry occurs in a list.
struct Tally<'a> {
    uncounted: &'a [u16],
    greatest: Option<u16>,
    /// Several for each entry up to the greatest, since neighbours are often alike and would wait on one counter.
    counters: Vec<[u64; 4]>,
}

impl<'a> Tally<'a> {
    fn new(entries: &'a [u16]) -> Self {
        let greatest = entries.iter().copied().reduce(u16::max);
        let counters = vec![[0; 4]; greatest.map_or(0, |entry| usize::from(entry) + 1)];
        Self { uncounted: entries, greatest, counters }
    }

    /// Each entry up to the greatest, and its count so far.
    fn totals(&self) -> impl Iterator<Item = (u16, u64)> {
        (0..=u16::MAX).zip(&self.counters).map(|(entry, counters)| (entry, counters.iter().sum()))
    }

    /// Counts so many of the entries, each `weight` times.
    fn count_next(&mut self, count: usize, weight: u64) {
        let (next, later) = self.uncounted.split_at(count);
        self.uncounted = later;
        let counters = &mut self.counters[..];
        let mut count_up_to_four = |entries: &[u16]| {
            for (counter, &entry) in entries.iter().enumerate() {
                counters[usize::from(entry)][counter] += weight;
            }
        };
        let (fours, rest) = next.as_chunks::<4>();
        fours.iter().for_each(|four| count_up_to_four(four));
        count_up_to_four(rest);
    }
}
