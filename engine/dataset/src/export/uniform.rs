//! A uniform sample of the positions that a selection accepts.
//!
//! Every number of every candidate table is looked at with the same small probability, the *rate*. The matches among
//! them are a uniform sample, of a size that is left to chance, and a shuffle cuts it down. The headers say how many
//! matches there are, so the rate is chosen to find a few more than are wanted: a handful of probes where matches are
//! common, and a pass over the tables where they are rare. No header counts what conditions leave, so if too few are found,
//! it begins again at a higher rate.

use std::ops::Range;

use fastrand::Rng;
use morris_db::Error;
use morris_game::{Position, Table, Value};
use rayon::prelude::*;

use super::{Export, Labelled};

/// Above this rate, going through a decoded block costs less than probing in it.
const RATE_FOR_BLOCKS: f64 = 1e-3;
/// A probe into a derived table is a search, but its blocks cost a solve, which pays only above this rate and for
/// more than this many probes.
const RATE_FOR_UNPACKING: f64 = 1e-4;
const PROBES_FOR_UNPACKING: f64 = 20_000.0;

/// The most that the rate rises by from one round to the next.
const MOST_RISE: f64 = 16.0;

/// `size` matches in random order, or all if there are fewer.
pub(super) fn draw(
    export: &Export<'_>,
    size: u64,
    seed: u64,
    progress: &mut dyn FnMut(f64),
) -> Result<Vec<Labelled>, Error> {
    let mut rate = first_rate(export, size);
    let mut rng = Rng::with_seed(seed);
    loop {
        let mut found = thin(export, rate.min(1.0), rng.u64(..), progress)?;
        if found.len() as u64 >= size || rate >= 1.0 {
            rng.shuffle(&mut found);
            found.truncate(usize::try_from(size).unwrap_or(usize::MAX));
            return Ok(found);
        }
        rate *= (with_margin(size) / found.len().max(1) as f64).clamp(1.25, MOST_RISE);
    }
}

/// Whether a sample of `size` would search in the derived tables for longer than it takes to solve them.
pub(super) fn unpacking_pays(export: &Export<'_>, size: u64) -> bool {
    let rate = first_rate(export, size).min(1.0);
    let derived = export.candidates.iter().filter(|candidate| candidate.is_derived);
    let searches = rate * derived.map(|candidate| candidate.index.size()).sum::<u64>() as f64;
    rate > RATE_FOR_UNPACKING && searches > PROBES_FOR_UNPACKING
}

fn first_rate(export: &Export<'_>, size: u64) -> f64 {
    with_margin(size) / export.fewest_classes() as f64
}

/// Four standard deviations to spare make a further round very rare.
fn with_margin(size: u64) -> f64 {
    size as f64 + 4.0 * (size as f64).sqrt() + 8.0
}

/// Each match, with probability `rate`.
fn thin(export: &Export<'_>, rate: f64, seed: u64, progress: &mut dyn FnMut(f64)) -> Result<Vec<Labelled>, Error> {
    let mut found = Vec::new();
    let (total, mut done) = (export.blocks(), 0);
    for candidate in &export.candidates {
        let index = candidate.index;
        let reader = export.reader(candidate, rate > RATE_FOR_BLOCKS)?;
        let matches = |block: u64| {
            let numbers = picks(index.numbers(block), rate, block_rng(seed, index.table(), block));
            reader.matches(block, numbers)
        };
        let parts: Vec<Vec<(Position, Value)>> =
            (0..index.blocks()).into_par_iter().map(matches).collect::<Result<_, _>>()?;
        found.extend(export.finish(reader.db, parts.concat())?);
        done += index.blocks();
        progress(done as f64 / total as f64);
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
