//! A uniform sample of the positions that a filter accepts.
//!
//! Every number of every candidate table is looked at with the same small probability, the *rate*. The matches among
//! them are a uniform sample, of a size that is left to chance, and a shuffle cuts it down. The headers say how many
//! matches there are, so the rate is chosen to find a few more than are wanted: a handful of probes where matches are
//! common, and a pass over the tables where they are rare.

use std::ops::Range;

use fastrand::Rng;
use morris_db::Metric;
use morris_game::{Position, Table, Value};
use rayon::prelude::*;

use super::filter::Filter;
use super::scan::{Candidate, Reader};
use crate::context::Context;
use crate::failure::Failure;
use crate::unpack::unpack;

/// A sample is held in memory, and this many positions take a few GB.
const LARGEST: u64 = 50_000_000;
/// Above this rate, going through a decoded block costs less than probing in it.
const RATE_FOR_BLOCKS: f64 = 1e-3;
/// A probe into a derived table is a search, but its blocks cost a solve, which pays only above this rate and for
/// more than this many probes.
const RATE_FOR_UNPACKING: f64 = 1e-4;
const PROBES_FOR_UNPACKING: f64 = 20_000.0;

/// `size` matches in random order, or all if there are fewer. Neither threads nor the form of the files change them.
pub(super) fn draw(
    context: &Context,
    candidates: &[Candidate],
    metric: Metric,
    filter: &Filter,
    size: u64,
    seed: u64,
) -> Result<Vec<(Position, Value)>, Failure> {
    let images: u64 = candidates.iter().map(|candidate| candidate.images).sum();
    let fewest_classes = images.div_ceil(context.rules.board().symmetries().len() as u64);
    if size.min(fewest_classes) > LARGEST {
        return Err(Failure::input(format!("--sample {size} is too large: a sample has at most {LARGEST} positions")));
    }
    // Four standard deviations to spare make a second round very rare.
    let mut rate = (size as f64 + 4.0 * (size as f64).sqrt() + 8.0) / fewest_classes as f64;
    let mut rng = Rng::with_seed(seed);
    loop {
        let mut found = thin(context, candidates, metric, filter, rate.min(1.0), rng.u64(..))?;
        if found.len() as u64 >= size || rate >= 1.0 {
            rng.shuffle(&mut found);
            found.truncate(usize::try_from(size).unwrap_or(usize::MAX));
            return Ok(found);
        }
        rate *= 2.0;
    }
}

/// Each match, with probability `rate`.
fn thin(
    context: &Context,
    candidates: &[Candidate],
    metric: Metric,
    filter: &Filter,
    rate: f64,
    seed: u64,
) -> Result<Vec<(Position, Value)>, Failure> {
    let derived = || candidates.iter().filter(|candidate| candidate.derived);
    let searches = rate * derived().map(|candidate| candidate.index.size()).sum::<u64>() as f64;
    let unpack_derived = || unpack(context, &derived().map(|c| c.table).collect::<Vec<Table>>(), metric);
    let unpacked = (rate > RATE_FOR_UNPACKING && searches > PROBES_FOR_UNPACKING).then(unpack_derived).transpose()?;
    let (database, directory) = (context.database()?, context.directory());

    let progress = context.progress("sampling", candidates.iter().map(Candidate::blocks).sum());
    let mut found = Vec::new();
    for candidate in candidates {
        let blocks = match candidate.derived {
            true => unpacked.as_ref().map(|unpacked| &unpacked.directory),
            false => (rate > RATE_FOR_BLOCKS).then_some(&directory),
        };
        let reader = match blocks {
            Some(directory) => Reader::blocks(directory, context.rules, candidate, metric)?,
            None => Reader::probes(&database, candidate, metric),
        };
        let matches = |block: u64| {
            let numbers = picks(candidate.numbers(block), rate, block_rng(seed, candidate.table, block));
            reader.matches(block, numbers, filter)
        };
        let parts: Vec<_> = (0..candidate.blocks()).into_par_iter().map(matches).collect::<Result<_, _>>()?;
        found.extend(parts.into_iter().flatten());
        progress.advance(candidate.blocks());
    }
    Ok(found)
}

/// A generator for each block, so that blocks can be taken in any order.
fn block_rng(seed: u64, table: Table, block: u64) -> Rng {
    let counts = [table.mover, table.waiter, table.mover_hand, table.waiter_hand];
    let hash =
        blake3::Hasher::new().update(&seed.to_le_bytes()).update(&counts).update(&block.to_le_bytes()).finalize();
    Rng::with_seed(u64::from_le_bytes(*hash.as_bytes().first_chunk().expect("a hash has 32 bytes")))
}

/// Each of `numbers` with probability `rate`. The gaps between them have a geometric distribution.
fn picks(mut numbers: Range<u64>, rate: f64, mut rng: Rng) -> impl Iterator<Item = u64> {
    let scale = (-rate).ln_1p();
    std::iter::from_fn(move || numbers.nth(if rate < 1.0 { ((1.0 - rng.f64()).ln() / scale) as usize } else { 0 }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_number_is_picked_at_the_rate() {
        let table: Table = "4-3".parse().unwrap();
        let mut counts = [0_u32; 10];
        for block in 0..20_000 {
            picks(0..10, 0.25, block_rng(7, table, block)).for_each(|number| counts[number as usize] += 1);
        }
        // Five standard deviations are 306.
        assert!(counts.iter().all(|count| count.abs_diff(5000) < 306), "{counts:?}");
        assert!(picks(3..9, 1.0, Rng::with_seed(1)).eq(3..9));
    }
}
