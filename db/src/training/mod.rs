//! Training the predictor of one file.
//!
//! Nothing but the table's own values goes into it. So a file is the same whatever else the directory holds, and
//! however many threads convert it.

mod effort;
mod sampler;

use morris_predictor::{LengthModel, ResultModel};

use self::effort::Effort;
use self::sampler::Sampler;
use crate::error::Error;
use crate::format::header::Coverage;
use crate::format::tiny::{Model, Predictor};
use crate::metric::Metric;
use crate::table::StoredTable;

/// The most samples that are held at once.
const ROUND: u64 = 1 << 21;

/// Trains the predictor for a file of the tiny form that has the values of `source` and this coverage.
///
/// A file that covers nothing may have one too, to order the search. It gives `None` where no model could pay for
/// itself. The work is done on the calling thread, and takes up to half a minute.
///
/// # Errors
///
/// If `source` does not store all its values, is damaged, or cannot be read.
pub fn train_predictor(source: &StoredTable, coverage: Coverage) -> Result<Option<Predictor>, Error> {
    let header = source.file().header();
    let Some(Effort { scale, samples }) = Effort::worth(header, coverage) else { return Ok(None) };
    let index = *source.index();
    let rounds = samples.div_ceil(ROUND);
    let mut sampler = Sampler::new(source, coverage);
    let draw = || sampler.draw(samples / rounds);
    let model = match header.metric {
        Metric::Results => Model::Results(ResultModel::train(index.rules(), scale, rounds as usize, draw)?),
        Metric::Distances | Metric::Plies => {
            Model::Lengths(LengthModel::train(index.rules(), scale, rounds as usize, draw)?)
        }
    };
    Ok(Some(Predictor { index, coverage, model }))
}
