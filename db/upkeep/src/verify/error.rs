//! Why a verification does not pass, or cannot begin.

use morris_db::SolveCommand;
use morris_game::{Rules, Table};

/// Why a verification does not pass, or cannot begin.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file is missing, damaged or unreadable.
    #[error(transparent)]
    Tables(#[from] morris_db::Error),
    /// Tables in a compact form could not be solved again in a scratch directory.
    #[error(transparent)]
    Unpacking(#[from] morris_solver::Error),
    /// The stored values are not those of the game.
    ///
    /// A value that does not follow from its moves may be right, with the fault in another table. And tables that were
    /// solved from a wrong one are wrong in turn. So nothing less than solving all of them again is sure to mend it.
    #[error("verification failed: {reason}")]
    Refuted {
        /// What the verifier has found.
        reason: Box<morris_verify::Error<Error>>,
        /// The solve that mends it when it is run [afresh](morris_solver::Request::afresh).
        solve: SolveCommand,
    },
    /// Two reads of a table have given other values.
    #[error("verification failed: table {0} has changed during the proof")]
    Changed(morris_verify::Table),
    /// The verifier does not know the rules.
    #[error("the verifier does not know the rules {0}")]
    UnknownRules(Rules),
    /// Results alone were asked for under a limit.
    #[error("under a limit the results follow only from the distances, and cannot be verified alone")]
    ResultsOnlyUnderALimit,
    /// A table was named that the game has not.
    #[error("{0} has no table {1}")]
    NoTable(Rules, Table),
    /// A job was named that the proof has not.
    #[error("{0} has no job {1:?} to verify; its plan lists them")]
    NoJob(Rules, String),
}
