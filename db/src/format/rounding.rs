//! Finishing distances: distances that are rounded up so far that they take little room.

use std::ops::RangeInclusive;

use morris_game::Outcome;

use super::block::Lengths;

/// How the entries of a file of [finishing distances](crate::Metric::Finishing) follow from the exact distances.
///
/// They count whole moves. A win is within `n` moves if its distance is less than `2n`, and a loss if it is at most `2n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rounding {
    /// All positions within so many moves have the entry 0. It is 1 at least.
    pub horizon: u8,
    /// Each further entry stands for so many more moves. It is 1 at least.
    pub step: u8,
}

impl Rounding {
    /// Every move counts, so that a reader has no search to make.
    pub const FINEST: Self = Self { horizon: 1, step: 1 };

    /// The entry of a win or a loss with this distance.
    pub fn entry(self, outcome: Outcome, distance: u16) -> u16 {
        let moves = (distance + u16::from(outcome == Outcome::Win)).div_ceil(2);
        moves.saturating_sub(self.horizon.into()).div_ceil(self.step.into())
    }

    /// The entries of a block with these distances.
    pub fn entries(self, distances: &Lengths) -> Lengths {
        let entries = |outcome: Outcome| {
            let longest = distances.of(outcome).iter().copied().max().unwrap_or(0);
            let by_distance: Vec<u16> = (0..=longest).map(|distance| self.entry(outcome, distance)).collect();
            distances.of(outcome).iter().map(|&distance| by_distance[usize::from(distance)]).collect()
        };
        Lengths { wins: entries(Outcome::Win), losses: entries(Outcome::Loss) }
    }

    /// The numbers of moves that an entry stands for.
    pub fn moves(self, entry: u16) -> RangeInclusive<u16> {
        let most = |entry: u16| entry.saturating_mul(self.step.into()).saturating_add(self.horizon.into());
        let least = entry.checked_sub(1).map_or(0, |earlier| most(earlier).saturating_add(1));
        least..=most(entry)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_stands_for_the_moves_of_its_distance() {
        for rounding in [Rounding { horizon: 5, step: 5 }, Rounding { horizon: 3, step: 1 }, Rounding::FINEST] {
            for moves in 1..40 {
                for (outcome, longest) in [(Outcome::Win, 2 * moves - 1), (Outcome::Loss, 2 * moves)] {
                    let entries = [longest - 1, longest].map(|distance| rounding.entry(outcome, distance));
                    assert!(entries.iter().all(|&entry| rounding.moves(entry).contains(&moves)));
                }
            }
        }
        assert_eq!([0, 1, 2].map(|entry| Rounding { horizon: 5, step: 4 }.moves(entry)), [0..=5, 6..=9, 10..=13]);
    }
}
