//! Training a network, by stochastic gradient descent at a rate that falls evenly to zero.
//!
//! The patterns' weights are integers here too, with eight more bits than are stored. The rest is `f32`, but only
//! under `+`, `-`, `*`, `/` and `sqrt`, in a fixed order and on one thread. IEEE 754 fixes the result of each, so
//! every machine trains the same network. `exp` and `ln` would not do: libraries differ in their last bits.

use wide::i16x8;

use crate::network::{Features, Network, OUTPUT_BITS, Output, WIDTH};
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

/// What one pattern adds to the features, in one line of the cache.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct FineWeights(Features);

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
    fn add_slopes(&mut self, features: &Features, error: f32) {
        let scaled = error / (UNIT * f32::from(1_u16 << FEATURE_BITS));
        let features: &[i16; WIDTH] = bytemuck::cast_ref(features);
        for (slope, &feature) in self.slopes.iter_mut().zip(features) {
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
        let weights: [i16; WIDTH] = std::array::from_fn(weight);
        Output { weights: bytemuck::cast(weights), bias: (self.parameters[WIDTH] * UNIT) as i16 }
    }
}

/// A sample as the network has seen it.
#[derive(Clone, Copy, Default)]
struct Seen {
    patterns: Patterns,
    features: Features,
    scores: [i32; 2],
}

/// A network while it learns.
struct Trainer {
    windows: &'static Windows,
    weights: Vec<FineWeights>,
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
    let mut batch = [Seen::default(); BATCH];
    for round in 0..rounds {
        let mut samples = draw()?;
        random.shuffle(&mut samples);
        let batches = samples.len().div_ceil(BATCH);
        for (number, samples) in samples.chunks(BATCH).enumerate() {
            let done = (round as f32 + number as f32 / batches as f32) / rounds as f32;
            for (seen, sample) in batch.iter_mut().zip(samples) {
                windows.look(sample.stones, &mut seen.patterns);
            }
            trainer.fetch(&batch);
            for seen in &mut batch[..samples.len()] {
                trainer.score(seen);
            }
            for (seen, sample) in batch.iter().zip(samples) {
                trainer.learn(seen, errors(sample, seen.scores), 1.0 - done);
            }
        }
    }
    Ok(trainer.finish())
}

impl Trainer {
    fn new(windows: &'static Windows, random: &mut Random) -> Self {
        // A little more than zero on average, so that every feature starts alive.
        let mut first_weights = |_| {
            let weights: [i16; WIDTH] = std::array::from_fn(|_| random.between(-32.0, 48.0) as i16);
            FineWeights(bytemuck::cast(weights))
        };
        let weights = (0..windows.pattern_count()).map(&mut first_weights).collect();
        let fine_outputs = [FineOutput::new(random), FineOutput::new(random)];
        let outputs = fine_outputs.each_ref().map(FineOutput::rounded);
        Self { windows, weights, fine_outputs, outputs, saved_error: 0.0, corrections: 0 }
    }

    /// Touches the weights that a batch needs. So short a loop keeps many more reads of memory under way at once.
    fn fetch(&self, batch: &[Seen]) {
        let mut touched = 0;
        for seen in batch {
            for pattern in seen.patterns.iter() {
                touched ^= self.weights[pattern].0[0].as_array()[0];
            }
        }
        std::hint::black_box(touched);
    }

    /// Does what [`Network::scores`] does, with finer weights.
    #[inline(always)]
    fn score(&self, seen: &mut Seen) {
        let mut sums = Features::default();
        for pattern in seen.patterns.iter() {
            add(&mut sums, &self.weights[pattern].0);
        }
        for (feature, sum) in seen.features.iter_mut().zip(sums) {
            *feature = sum.max(i16x8::ZERO) >> (EXTRA_BITS - FEATURE_BITS);
        }
        for (score, output) in seen.scores.iter_mut().zip(&self.outputs) {
            *score = (output.weigh(&seen.features) >> (OUTPUT_BITS + FEATURE_BITS)) + i32::from(output.bias);
        }
    }

    /// Learns from a sample, at this `pace`: the part of the first rates that is left.
    #[inline(always)]
    fn learn(&mut self, seen: &Seen, errors: [f32; 2], pace: f32) {
        let size = errors[0].abs() + errors[1].abs();
        self.saved_error += size.min(LEAST_ERROR);
        if self.saved_error < LEAST_ERROR || size == 0.0 {
            return;
        }
        self.saved_error -= LEAST_ERROR;
        // A small error tips the scale in proportion to its size, and then stands for all those that did not.
        let boost = (LEAST_ERROR / size).max(1.0);
        self.correct(seen, errors.map(|error| error * boost), pace);
    }

    fn correct(&mut self, seen: &Seen, errors: [f32; 2], pace: f32) {
        /// Takes an output's weight to the unit of the patterns' weights, under `mul_scale_round`.
        const RESCALE: f32 = UNIT * (1 << (EXTRA_BITS + 15 - OUTPUT_BITS)) as f32;
        let mut steps = Features::default();
        for ((fine_output, output), error) in self.fine_outputs.iter_mut().zip(&self.outputs).zip(errors) {
            fine_output.add_slopes(&seen.features, error);
            let factor = i16x8::splat((error * pace * PATTERN_RATE * RESCALE) as i16);
            for (step, weights) in steps.iter_mut().zip(output.weights) {
                *step += weights.mul_scale_round(factor);
            }
        }
        // A feature that was cut off at zero had no part in the error.
        for (step, features) in steps.iter_mut().zip(seen.features) {
            *step &= features.simd_gt(i16x8::ZERO);
        }
        for pattern in seen.patterns.iter() {
            add(&mut self.weights[pattern].0, &steps);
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
        let rounded = |weights: &FineWeights| bytemuck::cast(bytemuck::cast::<_, [i16; WIDTH]>(weights.0).map(round));
        Network { windows: self.windows, outputs: self.outputs, weights: self.weights.iter().map(rounded).collect() }
    }
}

#[inline(always)]
fn add(sums: &mut Features, addends: &Features) {
    for (sum, &addend) in sums.iter_mut().zip(addends) {
        *sum = sum.saturating_add(addend);
    }
}
