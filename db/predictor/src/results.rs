//! Coding results: win, draw or loss.
//!
//! A result is the answers to two questions. Is the position won? If not, is it lost? The network's two scores give the
//! chances of "yes".

use morris_game::{Outcome, Rules};

use crate::chance::{CERTAIN, chance};
use crate::coder::{Decoder, Encoder};
use crate::fields::{Fields, MalformedModel};
use crate::network::Network;
use crate::sample::{Sample, Stones};
use crate::training::train;
use crate::windows::{Scale, Windows};

/// In the order of their numbers in a stored model.
const OUTCOMES: [Outcome; 3] = [Outcome::Loss, Outcome::Draw, Outcome::Win];

/// The chances of a position's results for the side to move, in parts of [`CERTAIN`]. The rest is that of a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Forecast {
    /// The chance that it is won.
    pub win: u32,
    /// The chance that it is lost.
    pub loss: u32,
}

/// A predictor of the results of one table.
pub struct ResultModel {
    usual: Outcome,
    network: Network,
}

impl ResultModel {
    /// Learns from the samples of so many calls of `draw`, each of which should be spread over the whole table.
    ///
    /// # Errors
    ///
    /// The first error of `draw`.
    pub fn train<E>(
        rules: Rules,
        scale: Scale,
        rounds: usize,
        mut draw: impl FnMut() -> Result<Vec<Sample>, E>,
    ) -> Result<Self, E> {
        let mut counts = [0_u64; OUTCOMES.len()];
        let draw_and_count = || {
            let samples = draw()?;
            for sample in &samples {
                counts[sample.outcome as usize] += 1;
            }
            Ok(samples)
        };
        let network = train(Windows::of(rules, scale), rounds, draw_and_count, errors)?;
        let usual = OUTCOMES.into_iter().max_by_key(|&outcome| counts[outcome as usize]).unwrap_or(Outcome::Draw);
        Ok(Self { usual, network })
    }

    /// The commonest result among its samples.
    pub fn usual(&self) -> Outcome {
        self.usual
    }

    /// What the model expects of a position of its table.
    pub fn forecast(&self, stones: Stones) -> Forecast {
        let [win, loss_unless_win] = self.network.scores(stones).map(chance);
        Forecast { win, loss: (CERTAIN - win) * loss_unless_win / CERTAIN }
    }

    /// Codes the `outcomes` of as many `positions`, in one byte at least.
    pub fn encode(&self, positions: &[Stones], outcomes: &[Outcome]) -> Vec<u8> {
        let mut encoder = Encoder::new();
        for ([win, loss], &outcome) in self.network.all_scores(positions).into_iter().zip(outcomes) {
            encoder.put_answer(outcome == Outcome::Win, chance(win));
            if outcome != Outcome::Win {
                encoder.put_answer(outcome == Outcome::Loss, chance(loss));
            }
        }
        encoder.finish()
    }

    /// The results of `positions`, which are those that the stream was coded for, or the first few of them.
    pub fn decode(&self, positions: &[Stones], stream: &[u8]) -> Vec<Outcome> {
        let mut decoder = Decoder::new(stream);
        let outcome = |[win, loss]: [i32; 2]| {
            if decoder.take_answer(chance(win)) {
                Outcome::Win
            } else if decoder.take_answer(chance(loss)) {
                Outcome::Loss
            } else {
                Outcome::Draw
            }
        };
        self.network.all_scores(positions).into_iter().map(outcome).collect()
    }

    /// The model as it is stored.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![self.usual as u8];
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
        let usual = *OUTCOMES.get(usize::from(fields.u8()?)).ok_or(MalformedModel("its usual result is unknown"))?;
        let network = Network::read(rules, &mut fields)?;
        fields.end()?;
        Ok(Self { usual, network })
    }
}

/// The slopes of the length of the code: each answer, as 1 or 0, less its chance.
#[inline(always)]
fn errors(sample: &Sample, [win, loss]: [i32; 2]) -> [f32; 2] {
    let error = |yes: bool, score: i32| f32::from(yes) - chance(score) as f32 / CERTAIN as f32;
    let won = sample.outcome == Outcome::Win;
    [error(won, win), f32::from(!won) * error(sample.outcome == Outcome::Loss, loss)]
}
