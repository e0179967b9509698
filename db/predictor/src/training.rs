//! Training a network, by stochastic gradient descent at a rate that falls evenly to zero.
//!
//! The patterns' weights are integers here too, with eight more bits than are stored. The rest is `f32`, but only
//! under `+`, `-`, `*`, `/` and `sqrt`, in a fixed order and on one thread. IEEE 754 fixes the result of each, so
//! every machine trains the same network. `exp` and `ln` would not do: libraries differ in their last bits.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x32};

use crate::features::{Narrow, OUTPUT_BITS, Output, WIDTH, Wide, weigh};
use crate::network::Network;
use crate::random::Random;
use crate::sample::Sample;
use crate::windows::{Patterns, Windows};

/// A feature of 1 in a trained network. Scores have the same unit.
pub(crate) const UNIT: f32 = 16.0;
/// The further bits that the patterns' weights have in training.
const EXTRA_BITS: u32 = 8;
/// Of those, the bits that the features keep. More could overflow the sums of the outputs.
const FEATURE_BITS: u32 = 4;
/// The bound on an output's weights, for the same reason.
const HEAVIEST: f32 = 64.0;

/// The first rate of the patterns' weights. It must be under 1/16, for a step to fit [`Trainer::correct`]'s integers.
const PATTERN_RATE: f32 = 0.04;
/// The first rate of the outputs' weights.
const OUTPUT_RATE: f32 = 0.003;
/// The samples that are scored before any is learned from, so that their reads of memory overlap.
const BATCH: usize = 16;
/// The corrections that make one step of the outputs.
const OUTPUT_BATCH: u32 = 128;
/// Errors smaller than this are saved up until they amount to it. Most samples are easy, and so cost little.
const LEAST_ERROR: f32 = 0.1;

/// A number for each weight of an output, and last for its bias.
type Parameters = [f32; WIDTH + 1];

/// An output while it learns, by RMSProp: each weight's steps are scaled by the usual size of its slope.
struct FineOutput {
    parameters: Parameters,
    slopes: Parameters,
    mean_squares: Parameters,
}

impl FineOutput {
    fn new(random: &mut Random) -> Self {
        Self {
            parameters: std::array::from_fn(|_| random.between(-0.3, 0.3)),
            slopes: [0.0; _],
            mean_squares: [1.0; _],
        }
    }

    #[inline(always)]
    fn add_slopes(&mut self, features: &Wide, error: f32) {
        let scaled = error / (UNIT * f32::from(1_u16 << FEATURE_BITS));
        for (slope, feature) in self.slopes.iter_mut().zip(features.0) {
            *slope += scaled * f32::from(feature);
        }
        self.slopes[WIDTH] += error;
    }

    fn step(&mut self, rate: f32) {
        let slopes = std::mem::replace(&mut self.slopes, [0.0; _]);
        for ((parameter, mean_square), slope) in self.parameters.iter_mut().zip(&mut self.mean_squares).zip(slopes) {
            // The small addend keeps the mean of an idle feature from reaching zero.
            *mean_square = 0.99 * *mean_square + 0.01 * slope * slope + 1e-8;
            *parameter = (*parameter + rate * slope / mean_square.sqrt()).clamp(-HEAVIEST, HEAVIEST);
        }
    }

    fn rounded(&self) -> Output {
        let weight = |feature: usize| (self.parameters[feature] * f32::from(1_u16 << OUTPUT_BITS)) as i16;
        Output { weights: Wide(std::array::from_fn(weight)), bias: (self.parameters[WIDTH] * UNIT) as i16 }
    }
}

/// A sample as the network has seen it.
#[derive(Clone, Copy, Default)]
struct Seen {
    patterns: Patterns,
    features: Wide,
    scores: [i32; 2],
}

/// A network while it learns.
struct Trainer {
    windows: &'static Windows,
    /// What each pattern adds to the features.
    weights: Vec<Wide>,
    fine_outputs: [FineOutput; 2],
    outputs: [Output; 2],
    saved_error: f32,
    corrections: u32,
}

/// Trains a network on the samples of so many calls of `draw`.
///
/// `errors` says how far each score of a sample is too low, from -1 to 1.
pub(crate) fn train<E>(
    windows: &'static Windows,
    rounds: usize,
    mut draw: impl FnMut() -> Result<Vec<Sample>, E>,
    errors: impl Fn(&Sample, [i32; 2]) -> [f32; 2],
) -> Result<Network, E> {
    let mut random = Random::default();
    let mut trainer = Trainer::new(windows, &mut random);
    for round in 0..rounds {
        let mut samples = draw()?;
        random.shuffle(&mut samples);
        let pace = |part: f32| 1.0 - (round as f32 + part) / rounds as f32;
        dispatch!(Level::new(), simd => trainer.learn_all(simd, &samples, pace, &errors));
    }
    Ok(trainer.finish())
}

impl Trainer {
    fn new(windows: &'static Windows, random: &mut Random) -> Self {
        // A little more than zero on average, so that every feature starts alive.
        let first_weights = |_| Wide(std::array::from_fn(|_| random.between(-32.0, 48.0) as i16));
        let weights = (0..windows.pattern_count()).map(first_weights).collect();
        let fine_outputs = [FineOutput::new(random), FineOutput::new(random)];
        let outputs = fine_outputs.each_ref().map(FineOutput::rounded);
        Self { windows, weights, fine_outputs, outputs, saved_error: 0.0, corrections: 0 }
    }

    /// Learns from the samples of a round. `pace` gives the pace at which some part of them is done.
    #[inline(always)]
    fn learn_all<S: Simd>(
        &mut self,
        simd: S,
        samples: &[Sample],
        pace: impl Fn(f32) -> f32,
        errors: impl Fn(&Sample, [i32; 2]) -> [f32; 2],
    ) {
        let mut batch = [Seen::default(); BATCH];
        let batches = samples.len().div_ceil(BATCH);
        for (number, samples) in samples.chunks(BATCH).enumerate() {
            for (seen, sample) in batch.iter_mut().zip(samples) {
                self.windows.look(simd, sample.stones, &mut seen.patterns);
            }
            self.fetch(&batch);
            for seen in &mut batch[..samples.len()] {
                self.score(simd, seen);
            }
            let pace = pace(number as f32 / batches as f32);
            for (seen, sample) in batch.iter().zip(samples) {
                self.learn(simd, seen, errors(sample, seen.scores), pace);
            }
        }
    }

    /// Touches the weights that a batch needs. So short a loop keeps many more reads of memory under way at once.
    fn fetch(&self, batch: &[Seen]) {
        let mut touched = 0;
        for seen in batch {
            for pattern in seen.patterns.iter() {
                touched ^= self.weights[pattern].0[0];
            }
        }
        std::hint::black_box(touched);
    }

    /// Does what [`Network::scores`] does, with finer weights.
    #[inline(always)]
    fn score<S: Simd>(&self, simd: S, seen: &mut Seen) {
        let mut sums = i16x32::splat(simd, 0);
        for pattern in seen.patterns.iter() {
            sums = sums.saturating_add(self.weights[pattern].load(simd));
        }
        let features = sums.max(0) >> (EXTRA_BITS - FEATURE_BITS);
        seen.features = Wide(features.to_array());
        seen.scores = weigh(simd, &self.outputs, features, FEATURE_BITS);
    }

    /// Learns from a sample, at this `pace`: the part of the first rates that is left.
    #[inline(always)]
    fn learn<S: Simd>(&mut self, simd: S, seen: &Seen, errors: [f32; 2], pace: f32) {
        let size = errors[0].abs() + errors[1].abs();
        self.saved_error += size.min(LEAST_ERROR);
        if self.saved_error < LEAST_ERROR || size == 0.0 {
            return;
        }
        self.saved_error -= LEAST_ERROR;
        // A small error tips the scale in proportion to its size, and then stands for all those that did not.
        let boost = (LEAST_ERROR / size).max(1.0);
        self.correct(simd, seen, errors.map(|error| error * boost), pace);
    }

    #[inline(always)]
    fn correct<S: Simd>(&mut self, simd: S, seen: &Seen, errors: [f32; 2], pace: f32) {
        /// Takes an output's weight to the unit of the patterns' weights, under [`scale`].
        const RESCALE: f32 = UNIT * (1 << (EXTRA_BITS + 15 - OUTPUT_BITS)) as f32;
        let mut steps = i16x32::splat(simd, 0);
        for ((fine_output, output), error) in self.fine_outputs.iter_mut().zip(&self.outputs).zip(errors) {
            fine_output.add_slopes(&seen.features, error);
            steps += scale(output.weights.load(simd), (error * pace * PATTERN_RATE * RESCALE) as i16);
        }
        // A feature that was cut off at zero had no part in the error.
        steps &= seen.features.load(simd).simd_gt(0).to_vector();
        for pattern in seen.patterns.iter() {
            let weights = &mut self.weights[pattern];
            *weights = Wide(weights.load(simd).saturating_add(steps).to_array());
        }

        self.corrections += 1;
        if self.corrections == OUTPUT_BATCH {
            self.corrections = 0;
            for (fine_output, output) in self.fine_outputs.iter_mut().zip(&mut self.outputs) {
                fine_output.step(pace * OUTPUT_RATE);
                *output = fine_output.rounded();
            }
        }
    }

    fn finish(self) -> Network {
        let round = |weight: i16| (weight.saturating_add(1 << (EXTRA_BITS - 1)) >> EXTRA_BITS) as i8;
        let rounded = |weights: &Wide| Narrow(weights.0.map(round));
        Network { windows: self.windows, outputs: self.outputs, weights: self.weights.iter().map(rounded).collect() }
    }
}

/// Multiplies by `factor / 2^15`, and rounds.
#[inline(always)]
fn scale<S: Simd>(numbers: i16x32<S>, factor: i16) -> i16x32<S> {
    const HALF: i32 = 1 << 14;
    let (low, high) = numbers.widening_mul(factor);
    ((low + HALF) >> 15).narrow((high + HALF) >> 15)
}

#[cfg(test)]
mod tests {
    use morris_game::{Outcome, Rules};

    use super::*;
    use crate::features::tests::levels;
    use crate::windows::Scale;
    use crate::windows::tests::random_stones;

    #[test]
    fn every_kind_of_register_trains_the_same_network() {
        let (rules, mut rng) = (Rules::default(), fastrand::Rng::with_seed(6));
        let sample =
            |_| Sample { stones: random_stones(rules, &mut rng), outcome: Outcome::Draw, length: rng.u16(..9) };
        let samples: Vec<Sample> = (0..5000).map(sample).collect();
        let errors = |sample: &Sample, scores: [i32; 2]| {
            scores.map(|score| (f32::from(sample.length) - score as f32 / UNIT).clamp(-1.0, 1.0))
        };
        let trained = |level: Level| {
            let mut trainer = Trainer::new(Windows::of(rules, Scale::Small), &mut Random::default());
            dispatch!(level, simd => trainer.learn_all(simd, &samples, |part| 1.0 - part, errors));
            let mut bytes = Vec::new();
            trainer.finish().write(&mut bytes);
            bytes
        };
        let best = trained(Level::new());
        for level in levels() {
            assert!(trained(level) == best, "{level:?}");
        }
    }
}
