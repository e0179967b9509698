//! Puzzles from a file of the user's own positions.

use std::path::Path;

use morris_api::Failure;
use morris_dataset::{PositionList, Reading};
use morris_engine::puzzles::Puzzle;

use crate::context::Context;
use crate::input::Input;

const MOST_POSITIONS: usize = 10_000;

/// A sheet with a gap would have the wrong numbers, so one bad line fails it all.
pub(super) fn read(file: &Path, context: &Context) -> Result<Vec<Puzzle>, Failure> {
    let (input, rules) = (Input::new(file), context.rules);
    let failure = |error| input.failure(&error);
    let mut positions = Vec::new();
    for entry in
        PositionList::new(input.open().map_err(failure)?).below_title(input.title_lines(rules).map_err(failure)?)
    {
        let entry = entry.map_err(failure)?;
        let (place, Reading { position, notes }) = (format!("{input}, line {}", entry.line), entry.read(rules));
        notes.iter().for_each(|note| context.note(format_args!("{place}: {note}")));
        if let Some(position) = position {
            positions.push((position.map_err(|reason| Failure::input(reason).at(&place))?, place));
        }
        if positions.len() > MOST_POSITIONS {
            return Err(Failure::input(format!("{input} has more than {MOST_POSITIONS} positions")));
        }
    }
    if positions.is_empty() {
        return Err(Failure::input(format!("{input} has no position")));
    }
    let db = context.database()?;
    let puzzle =
        |(position, place)| Puzzle::of_position(&db, &position).map_err(|error| Failure::from(error).at(place));
    positions.into_iter().map(puzzle).collect()
}
