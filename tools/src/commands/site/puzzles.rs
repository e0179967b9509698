//! A site's puzzles. They are found beforehand, since the search for one reads far more than a visitor should fetch.

use std::ops::RangeInclusive;

use morris_api::Failure;
use morris_db::Metric;
use morris_engine::puzzles::{Error, Puzzle, Puzzles};
use morris_game::Position;
use rayon::prelude::*;

use crate::context::Context;

pub(super) const FILE: &str = "puzzles.json";
/// The lengths that the page offers, in plies.
const LENGTHS: [RangeInclusive<u16>; 3] = [3..=5, 7..=9, 11..=21];

/// At most `count` puzzles of each length.
pub(super) fn find(count: usize, context: &Context) -> Result<Vec<Puzzle>, Failure> {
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
    Ok(found.into_iter().flatten().collect())
}

/// The content of the [`FILE`].
pub(super) fn to_json(puzzles: &[Puzzle]) -> Vec<u8> {
    let objects: Vec<_> = puzzles.iter().map(morris_api::json::Puzzle::from).collect();
    serde_json::to_vec(&objects).expect("puzzles are plain data")
}
