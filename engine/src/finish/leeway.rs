//! How near a won game is to its end, judged by how many of the winner's moves keep the win.
//!
//! A win that is far from its end hangs by a thread, and near the end there are many ways to keep it. In the long
//! endings of a winner with few stones, that says far more than the stones do.

use morris_db::{Database, Error};
use morris_game::{Outcome, Position};

/// The weights of the hardest defence, of the average one, and of the number of defences.
const HARDEST: i32 = 4;
const AVERAGE: i32 = 6;
const DEFENCES: i32 = 7;

/// The probes that [`leeway`] makes.
pub(super) fn probes(position: &Position) -> usize {
    position.successors().iter().map(|(_, defended)| defended.moves().len()).sum()
}

/// The winner's leeway in a position in which the loser is to move. The more, the nearer the end is likely to be.
pub(super) fn leeway(db: &Database, position: &Position) -> Result<i32, Error> {
    let mut after_each_defence = Vec::new();
    for (_, defended) in position.successors() {
        after_each_defence.push(logarithm(winning_moves(db, &defended)?));
    }
    let Some(&hardest) = after_each_defence.iter().min() else { return Ok(i32::MAX) };
    let defences = after_each_defence.len();
    let average = after_each_defence.iter().sum::<i32>() / defences as i32;
    Ok(HARDEST * hardest + AVERAGE * average - DEFENCES * logarithm(defences))
}

fn winning_moves(db: &Database, position: &Position) -> Result<usize, Error> {
    let mut count = 0;
    for (_, next) in position.successors() {
        count += usize::from(db.outcome(&next)? == Outcome::Loss);
    }
    Ok(count)
}

/// Eight times the binary logarithm of a count, in whole numbers so that it is the same on every machine.
fn logarithm(count: usize) -> i32 {
    (count as u128).saturating_pow(8).checked_ilog2().unwrap_or(0) as i32
}
