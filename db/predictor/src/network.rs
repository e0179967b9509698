//! The network, in integers.
//!
//! Each pattern has a vector of weights. A position's **features** are the sum of the vectors of the patterns in its
//! windows, with the negative ones set to zero. Two weighted sums of the features are its **scores**.

use morris_game::Rules;
use wide::{i8x16, i16x8, i32x4};

use crate::fields::{Fields, MalformedModel};
use crate::sample::Stones;
use crate::windows::{Patterns, Scale, Windows};

/// The number of features.
pub(crate) const WIDTH: usize = 32;
/// The bits of an output's weights that lie below the point.
pub(crate) const OUTPUT_BITS: u32 = 8;
/// The positions that go through each step together.
const BATCH: usize = 32;

/// A byte for each feature.
type Sums = [i8x16; WIDTH / 16];
/// Two bytes for each feature.
pub(crate) type Features = [i16x8; WIDTH / 8];

/// What one pattern adds to the features. It is aligned so that it lies in one line of the cache.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(32))]
pub(crate) struct PatternWeights(Sums);

/// How one score follows from the features.
#[derive(Clone, Copy, Default)]
pub(crate) struct Output {
    pub(crate) weights: Features,
    pub(crate) bias: i16,
}

impl Output {
    /// The weighted sum of the features.
    #[inline(always)]
    pub(crate) fn weigh(&self, features: &Features) -> i32 {
        let mut sums = i32x4::ZERO;
        for (&features, &weights) in features.iter().zip(&self.weights) {
            sums += features.dot(weights);
        }
        sums.reduce_add()
    }
}

/// A trained network.
pub(crate) struct Network {
    pub(crate) windows: &'static Windows,
    pub(crate) outputs: [Output; 2],
    pub(crate) weights: Vec<PatternWeights>,
}

impl Network {
    /// The two scores of a position.
    pub(crate) fn scores(&self, stones: Stones) -> [i32; 2] {
        let mut patterns = Patterns::default();
        self.windows.look(stones, &mut patterns);
        self.read_out(self.sum(&patterns))
    }

    /// The scores of many positions.
    ///
    /// Each step runs over a batch before the next begins. Short loops keep their values in registers, and let the
    /// processor work on several positions at once.
    pub(crate) fn all_scores(&self, positions: &[Stones]) -> Vec<[i32; 2]> {
        let mut scores = vec![[0; 2]; positions.len()];
        let mut patterns = [Patterns::default(); BATCH];
        let mut sums = [Sums::default(); BATCH];
        for (positions, scores) in positions.chunks(BATCH).zip(scores.chunks_mut(BATCH)) {
            for (patterns, &stones) in patterns.iter_mut().zip(positions) {
                self.windows.look(stones, patterns);
            }
            for (sums, patterns) in sums.iter_mut().zip(&patterns[..positions.len()]) {
                *sums = self.sum(patterns);
            }
            for (scores, &sums) in scores.iter_mut().zip(&sums) {
                *scores = self.read_out(sums);
            }
        }
        scores
    }

    #[inline(always)]
    fn sum(&self, patterns: &Patterns) -> Sums {
        let mut sums = Sums::default();
        for pattern in patterns.iter() {
            for (sum, weights) in sums.iter_mut().zip(self.weights[pattern].0) {
                *sum = sum.saturating_add(weights);
            }
        }
        sums
    }

    #[inline(always)]
    fn read_out(&self, sums: Sums) -> [i32; 2] {
        let mut features = Features::default();
        for (pair, sum) in features.as_chunks_mut().0.iter_mut().zip(sums) {
            let positive = sum.max(i8x16::ZERO).cast_unsigned();
            *pair = [i16x8::from_u8x16_low(positive), i16x8::from_u8x16_high(positive)];
        }
        let score = |output: &Output| (output.weigh(&features) >> OUTPUT_BITS) + i32::from(output.bias);
        [score(&self.outputs[0]), score(&self.outputs[1])]
    }

    pub(crate) fn write(&self, bytes: &mut Vec<u8>) {
        bytes.push(self.windows.scale() as u8);
        for output in &self.outputs {
            let weights: &[i16] = bytemuck::cast_slice(&output.weights);
            bytes.extend(weights.iter().chain([&output.bias]).flat_map(|number| number.to_le_bytes()));
        }
        bytes.extend_from_slice(bytemuck::cast_slice(&self.weights));
    }

    pub(crate) fn read(rules: Rules, fields: &mut Fields<'_>) -> Result<Self, MalformedModel> {
        let scale = *Scale::ALL.get(usize::from(fields.u8()?)).ok_or(MalformedModel("its scale is unknown"))?;
        let windows = Windows::of(rules, scale);
        let mut outputs = [Output::default(); 2];
        for output in &mut outputs {
            for weight in bytemuck::cast_slice_mut::<i16x8, i16>(&mut output.weights) {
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
    use super::*;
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

    #[test]
    fn the_vectors_agree_with_the_plain_twin_on_any_weights() {
        let mut rng = fastrand::Rng::with_seed(3);
        for rules in every_board() {
            for scale in Scale::ALL {
                let windows = Windows::of(rules, scale);
                let mut stored = vec![0; 1 + 2 * 2 * (WIDTH + 1) + windows.pattern_count() * WIDTH];
                rng.fill(&mut stored);
                stored[0] = scale as u8;
                let network = Network::read(rules, &mut Fields(&stored)).unwrap();
                let positions: Vec<Stones> = (0..200).map(|_| random_stones(rules, &mut rng)).collect();
                for (&stones, scores) in positions.iter().zip(network.all_scores(&positions)) {
                    let patterns: Vec<usize> = patterns_of(windows, stones);
                    assert_eq!([scores, network.scores(stones)], [plain_scores(&stored, &patterns); 2]);
                }
                let mut written = Vec::new();
                network.write(&mut written);
                assert!(written == stored);
            }
        }
    }
}
