//! A site's puzzles. They are found beforehand, since the search for one reads far more than a visitor should fetch.

use std::ops::RangeInclusive;

use morris_api::Failure;
use morris_api::json::Puzzle;
use morris_db::Metric;
use morris_engine::puzzles::{Error, Puzzles};
use morris_game::Position;
use rayon::prelude::*;

use crate::context::Context;

pub(super) const FILE: &str = "puzzles.json";
/// The lengths that the page offers, in plies.
const LENGTHS: [RangeInclusive<u16>; 3] = [3..=5, 7..=9, 11..=21];

/// A JSON array with at most `count` puzzles of each length.
pub(super) fn find(count: usize, context: &Context) -> Result<Vec<u8>, Failure> {
    let database = context.database()?;
    // Without plies, each of the longest would take many seconds to find.
    let has_plies = database.metrics(&Position::start(context.rules))?.contains(Metric::Plies);
    let lengths = if has_plies { &LENGTHS[..] } else { &LENGTHS[..2] };
    let bar = context.progress("finding puzzles", lengths.len() as u64);
    let of_length = |plies: RangeInclusive<u16>| {
        let found = Puzzles::new(&database, context.rules, 0).with_plies(plies).find(count)?;
        bar.advance(1);
        Ok(found)
    };
    let found: Vec<Vec<_>> = lengths.par_iter().cloned().map(of_length).collect::<Result<_, Error>>()?;
    let puzzles: Vec<Puzzle> = found.iter().flatten().map(Puzzle::from).collect();
    Ok(serde_json::to_vec(&puzzles).expect("puzzles are plain data"))
}
