//! A sample of the positions that games reach.
//!
//! Games are played in rounds. Each gives all of its wanted positions that no earlier one gave, until there are enough.

use std::collections::HashSet;

use fastrand::Rng;
use morris_db::Error;
use morris_game::{MoveMemory, PointSet, Position, Table};
use rayon::prelude::*;

use super::games::Players;
use super::{Export, Labelled};
use crate::selection::stones;

/// Rounds begin small, for a small sample, and double up to a size that is worth looking up at once.
const FIRST_ROUND: usize = 16;
const LARGEST_ROUND: usize = 4096;
/// The search ends once so many games in a row have given nothing new.
const FRUITLESS_GAMES: usize = 10_000;

/// What all the symmetric images of a position have in common, whichever colour is to move.
type Class = (Table, [PointSet; 2], MoveMemory);

/// `size` matches in random order, or fewer if games stop finding new ones.
pub(super) fn draw(
    export: &Export<'_>,
    noise: f64,
    size: u64,
    seed: u64,
    progress: &mut dyn FnMut(f64),
) -> Result<Vec<Labelled>, Error> {
    let tables: Vec<Table> = export.candidates.iter().map(|candidate| candidate.index.table()).collect();
    let players = Players { db: export.db, rules: export.selection.rules, noise, tables: &tables };
    let size = usize::try_from(size).unwrap_or(usize::MAX);
    let mut rng = Rng::with_seed(seed);
    let mut seen: HashSet<Class> = HashSet::new();
    let mut found = Vec::new();
    let (mut round, mut fruitless) = (FIRST_ROUND, 0);
    while found.len() < size && fruitless < FRUITLESS_GAMES && !tables.is_empty() {
        let seeds: Vec<u64> = (0..round).map(|_| rng.u64(..)).collect();
        let games: Vec<Vec<Position>> = seeds.par_iter().map(|&seed| players.game(seed)).collect::<Result<_, _>>()?;
        let classed: Vec<(Class, Position)> = games.concat().into_par_iter().map(|p| (class(&p), p)).collect();
        let new: Vec<Position> = classed.into_iter().filter(|&(class, _)| seen.insert(class)).map(|(_, p)| p).collect();
        let matches = matches(export, &new)?;

        fruitless = if matches.is_empty() { fruitless + round } else { 0 };
        found.extend(matches);
        progress(found.len().min(size) as f64 / size as f64);
        round = next_round(round, found.len(), size);
    }
    rng.shuffle(&mut found);
    found.truncate(size);
    Ok(found)
}

fn matches(export: &Export<'_>, positions: &[Position]) -> Result<Vec<Labelled>, Error> {
    let matching = |position: &Position| stones::matching_image(position, &export.selection.conditions);
    let positions: Vec<Position> = positions.iter().filter_map(matching).collect();
    let mut accepted = Vec::new();
    for (&position, answer) in positions.iter().zip(export.db.measure_all(&positions, export.metric)) {
        let value = answer?.value;
        accepted.extend(export.selection.accepts(value).then_some((position, value)));
    }
    export.finish(export.db, accepted)
}

/// Twice as many games, until a third of the sample is there. That keeps the last round from overshooting by much.
fn next_round(round: usize, found: usize, size: usize) -> usize {
    if found > size / 3 { round } else { (2 * round).min(LARGEST_ROUND) }
}

fn class(position: &Position) -> Class {
    let side = position.to_move();
    let images = position.images().map(|image| ([image.stones(side), image.stones(!side)], image.memory()));
    let (stones, memory) = images.min().expect("a position is its own image");
    (position.table(), stones, memory)
}
