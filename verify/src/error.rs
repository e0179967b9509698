//! The ways in which a claim fails.

use std::fmt;

use crate::measure::Measure;
use crate::state::State;
use crate::table::Table;
use crate::value::Value;

/// Why a claim did not pass. `E` is the [claim's own error](crate::Claim::Error).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error<E> {
    /// The claim could not be read.
    #[error("{0}")]
    Unreadable(E),
    /// A table was asked for that the game does not have.
    #[error("the game has no table {0}")]
    NoSuchTable(Table),
    /// The game has a limit, under which results follow only from distances, and the claim has none.
    #[error("under a no-capture limit, values can be verified only together with their distances")]
    NeedsDistances,
    /// What is claimed of a table could not be the values of any game.
    #[error("table {table} is malformed: {reason}")]
    Malformed {
        /// The table.
        table: Table,
        /// What is wrong, and where.
        reason: String,
    },
    /// A symmetric row holds one position twice, with different values.
    #[error(
        "table {table} has two values for the position {position}: {} at number {}, and {} at number {}",
        .copies[0].1, .copies[0].0, .copies[1].1, .copies[1].0
    )]
    UnequalCopies {
        /// The table.
        table: Table,
        /// The first copy, as `morris probe` reads it.
        position: String,
        /// The number of each copy, and its value.
        copies: [(u64, Value); 2],
    },
    /// A symmetric row of states holds one state twice, with different values.
    #[error(
        "table {table} has two values for the position {position}: {} at {}, and {} at {}",
        .copies[0].1, .copies[0].0, .copies[1].1, .copies[1].0
    )]
    UnequalStates {
        /// The table.
        table: Table,
        /// The first copy, as `morris probe` reads it.
        position: String,
        /// Where each copy is, and its value.
        copies: Box<[(State, Value); 2]>,
    },
    /// A position with an empty memory has one value in the usual file, and another among the states.
    #[error(
        "table {table} has two values for the position {position}: {usual} in its usual file, and {state} among its states"
    )]
    UnequalFiles {
        /// The table.
        table: Table,
        /// The position, as `morris probe` reads it.
        position: String,
        /// Its value in the usual file.
        usual: Value,
        /// The value of its state 0.
        state: Value,
    },
    /// Play can leave the bound, so the tables leave out states that a proof needs.
    #[error("the bound does not hold in table {table}: {reason}")]
    Breach {
        /// The table in which play starts beyond the bound, or leaves it.
        table: Table,
        /// How it does.
        reason: String,
    },
    /// A value does not follow from those of its successors.
    #[error("{0}")]
    Mismatch(Box<Mismatch>),
    /// The row-wise test refused a value that the plain one accepts: the fault is in the verifier or the machine.
    #[error(
        "number {number} of table {table} failed one test and passed the next: the verifier or the machine is at fault"
    )]
    Unrepeatable {
        /// The table.
        table: Table,
        /// The position's number.
        number: u64,
    },
}

/// A position whose stored value is not the best of its moves' values. Either it or one of them is wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mismatch {
    /// The position's table.
    pub table: Table,
    /// The number of its stones there.
    pub number: u64,
    /// Its place among the table's states, if the table has any.
    pub state: Option<State>,
    /// What the lengths in these values count.
    pub measure: Measure,
    /// The position, as `morris probe` reads it.
    pub position: String,
    /// The value that is claimed for it.
    pub stored: Value,
    /// The value that follows from the rules and its moves.
    pub expected: Value,
    /// Each legal move with its value for the side that makes it, best first.
    pub moves: Vec<(String, Value)>,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { table, number, state, measure, position, stored, expected, moves } = self;
        match state {
            Some(state) => write!(f, "{state}")?,
            None => write!(f, "number {number}")?,
        }
        writeln!(f, " of table {table} does not follow from its moves")?;
        writeln!(f, "  position  {position}")?;
        if *measure == Measure::Distances {
            writeln!(f, "  lengths   are distances: the plies to the next capture, placement or end")?;
        }
        write!(f, "  stored    {stored}\n  expected  {expected}\n  moves")?;
        if moves.is_empty() {
            f.write_str("     none: the game is over")?;
        }
        moves.iter().try_for_each(|(turn, value)| write!(f, "\n    {turn:13}{value}"))
    }
}

/// The error for a table whose claim has a flaw of form at `place`.
pub(crate) fn malformed<E>(table: Table, place: impl fmt::Display, flaw: &str) -> Error<E> {
    Error::Malformed { table, reason: format!("{place}: {flaw}") }
}
