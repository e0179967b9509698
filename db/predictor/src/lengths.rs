//! Coding lengths: a number for each win and each loss, such as its plies or its distance.
//!
//! The network's first score is for wins and its second for losses. Each rises with the length that it expects, and
//! picks a **context**. The model holds the frequencies of the lengths in each context.

use morris_game::{Outcome, Rules};

use crate::chance::{CERTAIN, chance};
use crate::coder::{Decoder, Encoder};
use crate::fields::{Fields, MalformedModel};
use crate::frequencies::Frequencies;
use crate::network::Network;
use crate::sample::{Sample, Stones};
use crate::training::{UNIT, train};
use crate::windows::{Scale, Windows};

/// The contexts of the wins. Those of the losses follow.
const CONTEXTS: usize = 32;
/// The scores that share a context.
const CONTEXT_WIDTH: i32 = 4;

/// How the lengths of a table are spread. It decides what the scores learn, and a reader need not know it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spread {
    /// A score estimates the logarithm of the length.
    Wide,
    /// A score estimates the odds that the length is not 0.
    MostlyZero,
}

/// A predictor of the lengths of one table.
///
/// It codes only wins and losses, since a draw has no length.
pub struct LengthModel {
    contexts: Vec<Frequencies>,
    network: Network,
}

impl LengthModel {
    /// Learns from the samples of so many calls of `draw`, and of one more for the frequencies. Each call's should be
    /// spread over the wins and losses of the whole table.
    ///
    /// # Errors
    ///
    /// The first error of `draw`.
    pub fn train<E>(
        rules: Rules,
        scale: Scale,
        spread: Spread,
        rounds: usize,
        mut draw: impl FnMut() -> Result<Vec<Sample>, E>,
    ) -> Result<Self, E> {
        let errors = |sample: &Sample, scores: [i32; 2]| errors(spread, sample, scores);
        let network = train(Windows::of(rules, scale), rounds, &mut draw, errors)?;
        let mut counts = vec![[0; Frequencies::MOST + 1]; 2 * CONTEXTS];
        for sample in draw()? {
            let context = context(network.scores(sample.stones), sample.outcome);
            counts[context][usize::from(sample.length).min(Frequencies::MOST)] += 1;
        }
        Ok(Self { contexts: counts.iter().map(Frequencies::from_counts).collect(), network })
    }

    /// Codes the `lengths` of as many `positions`, which have these `outcomes`. If there are none, the stream is empty.
    pub fn encode(&self, positions: &[Stones], outcomes: &[Outcome], lengths: &[u16]) -> Vec<u8> {
        if lengths.is_empty() {
            return Vec::new();
        }
        let mut encoder = Encoder::new();
        for (frequencies, &length) in self.frequencies(positions, outcomes).zip(lengths) {
            frequencies.encode(length, &mut encoder);
        }
        encoder.finish()
    }

    /// The lengths of `positions`, which are those that the stream was coded for, or the first few of them.
    pub fn decode(&self, positions: &[Stones], outcomes: &[Outcome], stream: &[u8]) -> Vec<u16> {
        let mut decoder = Decoder::new(stream);
        self.frequencies(positions, outcomes).map(|frequencies| frequencies.decode(&mut decoder)).collect()
    }

    /// The frequencies for each position.
    fn frequencies(&self, positions: &[Stones], outcomes: &[Outcome]) -> impl Iterator<Item = &Frequencies> {
        let scores = self.network.all_scores(positions);
        scores.into_iter().zip(outcomes).map(|(scores, &outcome)| &self.contexts[context(scores, outcome)])
    }

    /// The model as it is stored.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for frequencies in &self.contexts {
            frequencies.write(&mut bytes);
        }
        self.network.write(&mut bytes);
        bytes
    }

    /// Reads a stored model for the board of `rules`.
    ///
    /// # Errors
    ///
    /// If the bytes are not such a model.
    pub fn from_bytes(rules: Rules, bytes: &[u8]) -> Result<Self, MalformedModel> {
        let mut fields = Fields(bytes);
        let contexts = (0..2 * CONTEXTS).map(|_| Frequencies::read(&mut fields)).collect::<Result<_, _>>()?;
        let network = Network::read(rules, &mut fields)?;
        fields.end()?;
        Ok(Self { contexts, network })
    }
}

/// Which of the two scores is for a win or a loss.
#[inline(always)]
fn output(outcome: Outcome) -> usize {
    usize::from(outcome == Outcome::Loss)
}

#[inline(always)]
fn context(scores: [i32; 2], outcome: Outcome) -> usize {
    let band = (scores[output(outcome)] / CONTEXT_WIDTH).clamp(0, CONTEXTS as i32 - 1);
    output(outcome) * CONTEXTS + band as usize
}

#[inline(always)]
fn errors(spread: Spread, sample: &Sample, scores: [i32; 2]) -> [f32; 2] {
    let output = output(sample.outcome);
    let mut errors = [0.0; 2];
    errors[output] = match spread {
        Spread::Wide => error_of_logarithm(sample.length, scores[output]),
        Spread::MostlyZero => error_of_odds(sample.length, scores[output]),
    };
    errors
}

/// How far the score falls short of the logarithm of the length. A far miss counts no more than a miss by one.
#[inline(always)]
fn error_of_logarithm(length: u16, score: i32) -> f32 {
    // The bits of a float are its logarithm to base 2, in straight pieces between the powers of two.
    let bits = (f32::from(length) + 1.0).to_bits() - 1_f32.to_bits();
    let logarithm = bits as f32 / (1 << (f32::MANTISSA_DIGITS - 1)) as f32;
    (logarithm - score as f32 / UNIT).clamp(-1.0, 1.0)
}

/// Whether the length is above 0, as 1 or 0, less the chance that the score gives to that.
#[inline(always)]
fn error_of_odds(length: u16, score: i32) -> f32 {
    /// The score of even odds. The contexts then reach from one chance in 10,000 to 999 in 1,000.
    const EVEN: i32 = 72;
    f32::from(length > 0) - chance(2 * (score - EVEN)) as f32 / CERTAIN as f32
}
