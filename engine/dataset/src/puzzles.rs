//! Puzzles of some kind.

use morris_db::Database;
use morris_engine::puzzles::{Error, Puzzle, Puzzles};
use morris_game::Outcome;

use crate::{Export, ExportError, Selection};

/// `count` puzzles of the kind that `selection` names, or fewer if no more are found.
///
/// Its result is the goal, and by default the win. Its plies are the lengths of the solutions, and need not be stored.
/// If it chooses nothing else, the puzzles come from games, and otherwise from the possible positions of its tables.
///
/// # Errors
///
/// If no puzzle can be of this kind, or a table is missing or cannot be read.
pub fn puzzles(
    db: &Database,
    mut selection: Selection,
    count: usize,
    seed: u64,
    progress: &mut dyn FnMut(f64),
) -> Result<Vec<Puzzle>, ExportError> {
    let (rules, goal) = (selection.rules, selection.outcome.take().unwrap_or(Outcome::Win));
    if goal == Outcome::Draw && (selection.plies.is_some() || selection.distance.is_some()) {
        return Err(Error::NoPuzzle("a draw is to have a length").into());
    }
    let plies = selection.plies.take().unwrap_or(Puzzles::DEFAULT_PLIES);
    let search = Puzzles::new(db, rules, seed).with_goal(goal).with_plies(plies);
    if selection == Selection::new(rules) {
        return Ok(search.find_with_progress(count, progress)?);
    }
    selection.outcome = Some(goal);
    Export::new(db, selection)?.puzzles(&search, count, progress)
}
