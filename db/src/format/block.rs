//! Decoded blocks: the values of a run of positions.

use std::ops::Range;

use morris_game::{Outcome, Value};
use morris_sets::Bmi;

#[cfg(feature = "write")]
use crate::bits::set_bits;
use crate::bits::{BitReader, BitWriter};
use crate::metric::Metric;

/// A decoded block: its results, and its lengths if a metric with lengths was asked for.
pub type Block = (Results, Option<Lengths>);

/// The results of one block, as two bits a value. Bit `i % 64` of word `i / 64` is that of value `i`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Results {
    size: usize,
    wins: Vec<u64>,
    losses: Vec<u64>,
}

/// The plies or the distances of one block: an entry for each of its wins in order, and one for each of its losses.
///
/// An entry `n` of plies is a win in `2n + 1` or a loss in `2n`. An entry of distances is the distance itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lengths {
    /// The entries of the wins. There are none in a block of a file that has [only the losses'](crate::storage::Header).
    pub wins: Vec<u16>,
    /// The entries of the losses.
    pub losses: Vec<u16>,
}

impl Results {
    /// The first `size` bits of each plane. No bit may be set in both.
    pub fn new(size: usize, mut wins: Vec<u64>, mut losses: Vec<u64>) -> Self {
        for plane in [&mut wins, &mut losses] {
            plane.resize(size.div_ceil(64), 0);
            if let Some(last) = plane.last_mut() {
                *last &= u64::MAX >> (size.wrapping_neg() % 64);
            }
        }
        Self { size, wins, losses }
    }

    /// The results and the lengths of these values. Wins and losses without plies add nothing to the lengths.
    pub fn from_values(values: &[Value]) -> (Self, Lengths) {
        let plane = |outcome: Outcome| {
            let word = |chunk: &[Value]| (0..).zip(chunk).map(|(i, v)| u64::from(v.outcome() == outcome) << i).sum();
            values.chunks(64).map(word).collect()
        };
        let halves = |outcome: Outcome| {
            values.iter().filter(|v| v.outcome() == outcome).filter_map(|v| Some(v.plies()? / 2)).collect()
        };
        let lengths = Lengths { wins: halves(Outcome::Win), losses: halves(Outcome::Loss) };
        (Self::new(values.len(), plane(Outcome::Win), plane(Outcome::Loss)), lengths)
    }

    /// These results as planes.
    pub(crate) fn from_outcomes(outcomes: &[Outcome]) -> Self {
        let [wins, losses] = [Outcome::Win, Outcome::Loss].map(|wanted| {
            let push = |word: u64, &outcome: &Outcome| word << 1 | u64::from(outcome == wanted);
            outcomes.chunks(64).map(|chunk| chunk.iter().rev().fold(0, push)).collect()
        });
        Self::new(outcomes.len(), wins, losses)
    }

    /// Several runs of results as one.
    pub fn join(parts: &[Self]) -> Self {
        let size = parts.iter().map(Self::size).sum::<usize>();
        let [wins, losses] = [Self::wins, Self::losses].map(|plane| {
            let mut words = vec![0; size / 64 + 2];
            let mut writer = BitWriter::new(&mut words);
            for part in parts {
                for (word, first) in plane(part).iter().zip((0..).step_by(64)) {
                    writer.push(*word, (part.size - first).min(64) as u32);
                }
            }
            writer.finish();
            words
        });
        Self::new(size, wins, losses)
    }

    /// These results with draws in place of the wins.
    pub(crate) fn without_wins(&self) -> Self {
        Self::new(self.size, Vec::new(), self.losses.clone())
    }

    /// These results with draws at the places that are `chosen`, and their `lengths` without the entries of those.
    pub(crate) fn with_draws_where(&self, chosen: &[bool], lengths: Option<&Lengths>) -> Block {
        let [wins, losses] = [&self.wins, &self.losses].map(|plane| {
            let mask = |chosen: &[bool]| chosen.iter().rev().fold(0, |word, &bit| word << 1 | u64::from(bit));
            plane.iter().zip(chosen.chunks(64)).map(|(word, chosen)| word & !mask(chosen)).collect()
        });
        let others = |outcome: Outcome| {
            let kept = self.entries(lengths).zip(chosen).filter(|&((own, _), &chosen)| own == outcome && !chosen);
            kept.filter_map(|((_, entry), _)| entry).collect()
        };
        let lengths = lengths.map(|_| Lengths { wins: others(Outcome::Win), losses: others(Outcome::Loss) });
        (Self::new(self.size, wins, losses), lengths)
    }

    /// The results in `range`.
    pub fn slice(&self, range: Range<usize>) -> Self {
        let [wins, losses] = [&self.wins, &self.losses].map(|plane| {
            let padded = [&plane[range.start / 64..range.end.div_ceil(64)], &[0]].concat();
            let mut reader = BitReader::new(&padded, range.start % 64);
            range.clone().step_by(64).map(|_| reader.take(64)).collect()
        });
        Self::new(range.len(), wins, losses)
    }

    /// Every result, with its entry if the block's `lengths` are given and have one for it.
    pub fn entries<'a>(&'a self, lengths: Option<&'a Lengths>) -> impl Iterator<Item = (Outcome, Option<u16>)> + 'a {
        let entries_of = |outcome: Outcome| lengths.map_or(&[][..], |lengths| lengths.of(outcome)).iter();
        let mut unread = [Outcome::Loss, Outcome::Draw, Outcome::Win].map(entries_of);
        (0..self.size).map(move |at| {
            let outcome = self.outcome(at);
            (outcome, unread[outcome as usize].next().copied())
        })
    }

    /// The same entries as a list, with 0 for a position that has none.
    #[cfg(feature = "write")]
    pub(crate) fn entries_by_place(&self, lengths: &Lengths) -> Vec<u16> {
        let mut by_place = vec![0; self.size];
        for (plane, entries) in [(&self.wins, &lengths.wins), (&self.losses, &lengths.losses)] {
            for (place, &entry) in set_bits(plane.iter().copied()).zip(entries) {
                by_place[place] = entry;
            }
        }
        by_place
    }

    /// The places of the wins and the losses, in order.
    #[cfg(feature = "write")]
    pub(crate) fn decided(&self) -> impl Iterator<Item = usize> {
        set_bits(self.wins.iter().zip(&self.losses).map(|(wins, losses)| wins | losses))
    }

    /// Every value, with plies if the block's `plies` are given.
    pub fn values<'a>(&'a self, plies: Option<&'a Lengths>) -> impl Iterator<Item = Value> + 'a {
        self.entries(plies).map(|(outcome, entry)| match entry {
            Some(entry) => Value::in_plies(Metric::Plies.length(outcome, entry)),
            None => outcome.into(),
        })
    }

    /// The number of values.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The plane of the wins.
    pub fn wins(&self) -> &[u64] {
        &self.wins
    }

    /// The plane of the losses.
    pub fn losses(&self) -> &[u64] {
        &self.losses
    }

    /// The result of one position.
    #[inline]
    pub fn outcome(&self, at: usize) -> Outcome {
        let bit = |plane: &[u64]| (plane[at / 64] >> (at % 64) & 1) as usize;
        [Outcome::Draw, Outcome::Win, Outcome::Loss][bit(&self.wins) + 2 * bit(&self.losses)]
    }

    /// The results of the positions in `range`.
    pub(crate) fn outcomes(&self, range: Range<usize>) -> Vec<Outcome> {
        range.map(|at| self.outcome(at)).collect()
    }

    /// How many positions in `range` have this result.
    pub fn count(&self, outcome: Outcome, range: Range<usize>) -> usize {
        let plane = match outcome {
            Outcome::Win => &self.wins,
            Outcome::Loss => &self.losses,
            Outcome::Draw => {
                return range.len() - self.count(Outcome::Win, range.clone()) - self.count(Outcome::Loss, range);
            }
        };
        let bmi = Bmi::detect();
        let below = |at: usize| plane.get(at / 64).map_or(0, |word| bmi.count(word & ((1 << (at % 64)) - 1)));
        let whole: u32 = plane[range.start / 64..range.end / 64].iter().map(|&word| bmi.count(word)).sum();
        (whole + below(range.end) - below(range.start)) as usize
    }

    /// The place of the win that has `nth` wins before it.
    pub(crate) fn nth_win(&self, nth: usize) -> Option<usize> {
        Bmi::detect().nth_set(self.wins.iter().copied(), nth)
    }
}

impl Lengths {
    /// The entries of the positions with this result.
    pub fn of(&self, outcome: Outcome) -> &[u16] {
        match outcome {
            Outcome::Win => &self.wins,
            Outcome::Draw => &[],
            Outcome::Loss => &self.losses,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(feature = "write")]
    fn the_lists_by_place_agree_with_one_value_at_a_time() {
        let mut rng = fastrand::Rng::with_seed(6);
        let value = |_| if rng.bool() { Outcome::Draw.into() } else { Value::in_plies(rng.u16(..50)) };
        let values: Vec<Value> = (0..700).map(value).collect();
        let (results, lengths) = Results::from_values(&values);
        assert!(results.decided().eq((0..700).filter(|&place| values[place].outcome() != Outcome::Draw)));
        let plain = values.iter().map(|value| value.plies().unwrap_or(0) / 2);
        assert!(plain.eq(results.entries_by_place(&lengths)));
    }

    #[test]
    fn slices_hold_their_values_and_join_up_again() {
        let mut rng = fastrand::Rng::with_seed(5);
        let outcomes = [Outcome::Win, Outcome::Draw, Outcome::Loss];
        let values: Vec<Value> = (0..700).map(|_| outcomes[rng.usize(..3)].into()).collect();
        let (whole, _) = Results::from_values(&values);
        for cuts in [[0, 0, 700], [0, 64, 700], [0, 1, 700], [0, 333, 700], [0, 700, 700]] {
            let parts = [cuts[0]..cuts[1], cuts[1]..cuts[2]].map(|range| whole.slice(range));
            assert!(parts[1].values(None).eq(values[cuts[1]..].iter().copied()));
            assert_eq!(Results::join(&parts), whole);
        }
    }
}
