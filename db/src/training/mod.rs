//! Training the predictor of one file.
//!
//! Nothing but the table's own values goes into it. So a file is the same whatever else the directory holds, and
//! however many threads convert it.

mod effort;
mod sampler;

use morris_predictor::{LengthModel, ResultModel};

use self::effort::{Effort, spread};
use self::sampler::Sampler;
use crate::error::Error;
use crate::format::draft::Draft;
use crate::format::tiny::{Model, Predictor};

/// The most samples that are held at once.
const ROUND: u64 = 1 << 21;

/// Trains the predictor for a file of the tiny form.
///
/// A file that covers nothing may have one too, to order the search. It gives `None` where no model could pay for
/// itself. The work is done on the calling thread, and takes up to a minute.
pub(crate) fn train_predictor(draft: Draft<'_>) -> Result<Option<Predictor>, Error> {
    let Draft { source, header } = draft;
    let Some(Effort { scale, samples }) = Effort::worth(header, &source.file().header().summary) else {
        return Ok(None);
    };
    let (index, rules) = (*source.index(), source.index().rules());
    let rounds = samples.div_ceil(ROUND);
    let mut sampler = Sampler::new(draft);
    let draw = || sampler.draw(samples / rounds);
    let model = match spread(header) {
        None => Model::Results(ResultModel::train(rules, scale, rounds as usize, draw)?),
        Some(spread) => Model::Lengths(LengthModel::train(rules, scale, spread, rounds as usize, draw)?),
    };
    Ok(Some(Predictor { index, coverage: header.coverage, model }))
}
