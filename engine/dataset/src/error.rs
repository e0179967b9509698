//! Why positions cannot be chosen.

use std::path::PathBuf;

use morris_db::Metric;
use morris_engine::phase::Phase;
use morris_game::{Rules, Table};

/// The most positions in a sample. It is held in memory, and this many take a few GB.
pub(crate) const LARGEST_SAMPLE: u64 = 50_000_000;

/// Why an [`Export`](crate::Export) cannot start or go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// A table could not be read.
    #[error(transparent)]
    Tables(#[from] morris_db::Error),
    /// Puzzles could not be looked for.
    #[error(transparent)]
    Puzzles(#[from] morris_engine::puzzles::Error),
    /// Some of the chosen tables lack a metric that is needed.
    #[error("{rules} is missing the {metric} of {}", some_tables(.absent))]
    Unsolved {
        /// The game.
        rules: Rules,
        /// What is not stored.
        metric: Metric,
        /// The tables that lack it.
        absent: Vec<Table>,
        /// The tables that the selection names.
        named: Vec<Table>,
        /// The directory of tables.
        directory: PathBuf,
    },
    /// A table was named that the game has not.
    #[error("{0} has no table {1}")]
    NoTable(Rules, Table),
    /// None of the chosen tables is in this phase.
    #[error("the chosen tables of {0} have no position in which the side to move is {1}")]
    NoPhase(Rules, Phase),
    /// Positions that are not possible were asked for, and the tables leave them out.
    #[error("the tables of {0} hold only possible positions")]
    OnlyPossible(Rules),
    /// A sample of this size would not fit in memory.
    #[error("a sample of {0} is too large: it may have at most {LARGEST_SAMPLE} positions")]
    TooLarge(u64),
    /// The noise of games is no chance.
    #[error("the noise is {0}, but it is a chance and must be from 0 to 1")]
    Noise(f64),
}

fn some_tables(tables: &[Table]) -> String {
    match tables {
        [] => "tables".into(),
        [table] => format!("table {table}"),
        [first, others @ ..] => format!("table {first} and {} more", others.len()),
    }
}
