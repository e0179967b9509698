//! Won positions of a table, to practise that ending from.

use fastrand::Rng;
use morris_db::storage::TableFile;
use morris_db::{Database, Index, Metric};
use morris_game::{Outcome, Position, Rules, Table};

/// Positions are tried in runs of neighbours, which one piece of a file answers.
const RUN: usize = 512;
const MOST_RUNS: usize = 2000;
/// After so many runs, a win that begins with a capture will do.
const CHOOSY_RUNS: usize = 50;

/// Why there is no position to practise from.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The game has no such table.
    #[error("{0} has no table {1}")]
    NoTable(Rules, Table),
    /// The table has no wins, or too few to find one.
    #[error("the side to move {how_often} wins in table {table} of {rules}: choose another")]
    NoWin {
        /// The game.
        rules: Rules,
        /// The table.
        table: Table,
        /// `never` or `hardly ever`.
        how_often: &'static str,
    },
    /// A table is missing or could not be read.
    #[error(transparent)]
    Table(#[from] morris_db::Error),
}

/// A random possible position of `table` that the side to move wins, and if it can be helped not by a capture at once.
///
/// # Errors
///
/// If the game has no such table, the table has next to no wins, or it is missing or cannot be read.
pub fn won_position(db: &Database, rules: Rules, table: Table, seed: u64) -> Result<Position, Error> {
    if !rules.has_table(table) {
        return Err(Error::NoTable(rules, table));
    }
    if TableFile::require(db.backend(), rules, table, Metric::Results)?.header().summary.wins == 0 {
        return Err(Error::NoWin { rules, table, how_often: "never" });
    }
    let (index, mut rng) = (Index::new(rules, table), Rng::with_seed(seed));
    for run in 0..MOST_RUNS {
        let numbers = (rng.u64(..index.size())..index.size()).take(RUN);
        let is_suitable = |position: &Position| {
            let can_occur = position.is_possible() && position.has_mills_for_captures();
            can_occur && (run >= CHOOSY_RUNS || !position.moves().iter().any(|mv| mv.is_capture()))
        };
        for position in numbers.filter_map(|number| index.position(number)).filter(is_suitable) {
            if db.outcome(&position)? == Outcome::Win {
                let images: Vec<Position> = position.images().collect();
                return Ok(images[rng.u32(..images.len() as u32) as usize]);
            }
        }
    }
    Err(Error::NoWin { rules, table, how_often: "hardly ever" })
}
