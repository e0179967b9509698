//! The network, in integers.
//!
//! Each pattern has a vector of weights. A position's **features** are the sum of the vectors of the patterns in its
//! windows, with the negative ones set to zero. Two weighted sums of the features are its **scores**.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i8x32};
use morris_game::Rules;

use crate::features::{Narrow, Output, WIDTH, read_out};
use crate::fields::{Fields, MalformedModel};
use crate::row::{Row, RowTable};
use crate::sample::Stones;
use crate::windows::{Patterns, Scale, Windows};

/// A trained network.
pub(crate) struct Network {
    pub(crate) windows: &'static Windows,
    pub(crate) outputs: [Output; 2],
    /// What each pattern adds to the features.
    pub(crate) weights: Vec<Narrow>,
}

impl Network {
    /// The two scores of a position.
    pub(crate) fn scores(&self, stones: Stones) -> [i32; 2] {
        dispatch!(Level::new(), simd => self.score(simd, stones))
    }

    /// The scores of many positions. Neighbours that have the same occupied points take far less time.
    pub(crate) fn all_scores(&self, positions: &[Stones]) -> Vec<[i32; 2]> {
        self.all_scores_at(Level::new(), positions)
    }

    fn all_scores_at(&self, level: Level, positions: &[Stones]) -> Vec<[i32; 2]> {
        RowTable::lend(|table| dispatch!(level, simd => self.score_all(simd, table, positions)))
    }

    #[inline(always)]
    fn score_all<S: Simd>(&self, simd: S, table: &mut RowTable, mut positions: &[Stones]) -> Vec<[i32; 2]> {
        let mut scores = Vec::with_capacity(positions.len());
        while let Some(row) = Row::split_off(&mut positions) {
            if row.is_worth_a_table(self.windows) {
                table.fill(simd, row, self.windows, &self.weights);
                table.score(simd, row, self.windows, &self.outputs, &mut scores);
            } else {
                for &stones in row.positions() {
                    scores.push(self.score(simd, stones));
                }
            }
        }
        scores
    }

    #[inline(always)]
    fn score<S: Simd>(&self, simd: S, stones: Stones) -> [i32; 2] {
        let mut patterns = Patterns::default();
        self.windows.look(simd, stones, &mut patterns);
        let mut sums = i8x32::splat(simd, 0);
        for pattern in patterns.iter() {
            sums = sums.saturating_add(self.weights[pattern].load(simd));
        }
        read_out(simd, &self.outputs, sums)
    }

    pub(crate) fn write(&self, bytes: &mut Vec<u8>) {
        bytes.push(self.windows.scale() as u8);
        for output in &self.outputs {
            bytes.extend(output.weights.0.iter().chain([&output.bias]).flat_map(|number| number.to_le_bytes()));
        }
        bytes.extend_from_slice(bytemuck::cast_slice(&self.weights));
    }

    pub(crate) fn read(rules: Rules, fields: &mut Fields<'_>) -> Result<Self, MalformedModel> {
        let scale = *Scale::ALL.get(usize::from(fields.u8()?)).ok_or(MalformedModel("its scale is unknown"))?;
        let windows = Windows::of(rules, scale);
        let mut outputs = [Output::default(); 2];
        for output in &mut outputs {
            for weight in &mut output.weights.0 {
                *weight = fields.i16()?;
            }
            output.bias = fields.i16()?;
        }
        let weights = bytemuck::pod_collect_to_vec(fields.bytes(windows.pattern_count() * WIDTH)?);
        Ok(Self { windows, outputs, weights })
    }
}

#[cfg(test)]
mod tests {
    use morris_game::PointSet;

    use super::*;
    use crate::features::tests::levels;
    use crate::windows::tests::{every_board, patterns_of, random_stones};

    /// The plain twin of [`Network::scores`], straight from the stored bytes.
    fn plain_scores(stored: &[u8], patterns: &[usize]) -> [i32; 2] {
        let (outputs, weights) = stored[1..].split_at(2 * 2 * (WIDTH + 1));
        let number = |at: usize| i32::from(i16::from_le_bytes([outputs[2 * at], outputs[2 * at + 1]]));
        let feature = |lane: usize| {
            let mut sum: i32 = 0;
            for pattern in patterns {
                sum = (sum + i32::from(weights[pattern * WIDTH + lane] as i8)).clamp(-128, 127);
            }
            sum.max(0)
        };
        [0, WIDTH + 1].map(|first| {
            let sum: i32 = (0..WIDTH).map(|lane| feature(lane) * number(first + lane)).sum();
            sum.div_euclid(256) + number(first + WIDTH)
        })
    }

    /// Rows of all lengths, in which few points vary or all.
    fn random_rows(rules: Rules, rng: &mut fastrand::Rng) -> Vec<Stones> {
        let mut positions = Vec::new();
        for length in [1, 1, 2, 31, 97, 128, 333, 1024] {
            let first = random_stones(rules, rng);
            let varying = first.occupied() & PointSet::from_bits(u32::MAX >> rng.u32(8..32));
            positions.extend((0..length).map(|_| {
                let waiter = (first.waiter - varying) | (PointSet::from_bits(rng.u32(..)) & varying);
                Stones { mover: first.occupied() - waiter, waiter }
            }));
        }
        positions
    }

    #[test]
    fn the_vectors_and_the_tables_of_rows_agree_with_the_plain_twin_on_any_weights() {
        let mut rng = fastrand::Rng::with_seed(3);
        for rules in every_board() {
            for scale in Scale::ALL {
                let windows = Windows::of(rules, scale);
                let mut stored = vec![0; 1 + 2 * 2 * (WIDTH + 1) + windows.pattern_count() * WIDTH];
                rng.fill(&mut stored);
                stored[0] = scale as u8;
                let network = Network::read(rules, &mut Fields(&stored)).unwrap();

                let positions = random_rows(rules, &mut rng);
                let mut rest = &positions[..];
                assert!(std::iter::from_fn(|| Row::split_off(&mut rest)).any(|row| row.is_worth_a_table(windows)));
                let plain = |&stones| plain_scores(&stored, &patterns_of(windows, stones));
                let plain: Vec<[i32; 2]> = positions.iter().map(plain).collect();
                assert!(positions.iter().map(|&stones| network.scores(stones)).eq(plain.iter().copied()));
                for level in levels() {
                    assert!(network.all_scores_at(level, &positions) == plain, "{rules} {scale:?} {level:?}");
                }

                let mut written = Vec::new();
                network.write(&mut written);
                assert!(written == stored);
            }
        }
    }
}
