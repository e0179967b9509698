//! What can go wrong with stored tables.

use std::io;
use std::path::{Path, PathBuf};

use morris_game::{Rules, Table};

use crate::metric::Metric;
use crate::shell;
use crate::solve_command::SolveCommand;

/// Why a table could not be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A table, or its plies, has not been solved.
    #[error("{}", missing(*.rules, *.table, *.metric))]
    Missing {
        /// The rules asked about.
        rules: Rules,
        /// The table that is needed.
        table: Table,
        /// Whether it is the results that are missing, or only the plies.
        metric: Metric,
        /// The directory that lacks it.
        directory: PathBuf,
    },
    /// A file is not as it was written.
    #[error("{} is damaged: {reason}", shell::shown(.path))]
    Damaged {
        /// The file.
        path: PathBuf,
        /// The place in the file, and what is wrong there.
        reason: String,
    },
    /// A file's checksums hold, but its values do not fit its other parts or other files. One of them was made wrong.
    #[error("{} or a file that it rests on is wrong: {reason}", shell::shown(.path))]
    Inconsistent {
        /// The file in which it has shown.
        path: PathBuf,
        /// The place in the file, and what does not fit.
        reason: String,
    },
    /// A file holds something other than its name says: another table, or other rules.
    #[error("{} is foreign: it holds {holds}", shell::shown(.path))]
    Foreign {
        /// The file.
        path: PathBuf,
        /// What its header says that it is.
        holds: String,
    },
    /// A later release wrote the file.
    #[error("{} has format version {version}, too new for this program: upgrade morris", shell::shown(.path))]
    TooNew {
        /// The file.
        path: PathBuf,
        /// Its format version.
        version: u16,
    },
    /// The system refused to read or write.
    #[error("cannot {action} {}: {source}", shell::shown(.path))]
    Io {
        /// What was tried, as a verb.
        action: &'static str,
        /// The file or directory.
        path: PathBuf,
        /// The system's reason.
        source: io::Error,
    },
    /// A table's distances have not been solved.
    #[error("the distances of table {table} of {rules} are missing")]
    MissingDistances {
        /// The rules asked about.
        rules: Rules,
        /// The table whose distances are needed.
        table: Table,
        /// The directory that lacks them.
        directory: PathBuf,
    },
    /// Plies were asked for under a limit on moves without a capture.
    #[error(
        "{0} has no plies to the end, since they would differ for every reading of the clock; \
         it has distances, which a plain solve stores"
    )]
    NoPlies(Rules),
    /// The tables leave out a position, since it is beyond their [bound](Rules::bound).
    #[error(
        "no game reaches this position: a side's mills and marks need more captures than it has made, \
         and the tables of {0} hold only possible positions"
    )]
    Impossible(Rules),
    /// The caller has [stopped](crate::Database::stoppable) the probes.
    #[error("the work was stopped")]
    Stopped,
}

impl Error {
    /// The error for a file that `directory` lacks.
    pub fn missing(rules: Rules, table: Table, metric: Metric, directory: &Path) -> Self {
        let directory = directory.into();
        match metric {
            Metric::Distances => Self::MissingDistances { rules, table, directory },
            Metric::Plies if rules.no_capture_limit().is_some() => Self::NoPlies(rules),
            _ => Self::Missing { rules, table, metric, directory },
        }
    }

    /// The metric that is not stored, if that is all that is wrong.
    pub fn missing_metric(&self) -> Option<Metric> {
        match self {
            Self::Missing { metric, .. } => Some(*metric),
            Self::MissingDistances { .. } => Some(Metric::Distances),
            Self::NoPlies(_) => Some(Metric::Plies),
            Self::Damaged { .. }
            | Self::Inconsistent { .. }
            | Self::Foreign { .. }
            | Self::TooNew { .. }
            | Self::Io { .. }
            | Self::Impossible(_)
            | Self::Stopped => None,
        }
    }

    /// The solve that makes what is missing, if one does.
    pub fn solve_command(&self) -> Option<SolveCommand> {
        match self {
            Self::Missing { rules, table, directory, .. } | Self::MissingDistances { rules, table, directory } => {
                Some(SolveCommand::new(*rules, &[*table], self.missing_metric()?, directory))
            }
            _ => None,
        }
    }

    /// Whether something is not stored, as opposed to damaged or unreadable.
    pub fn is_missing(&self) -> bool {
        self.missing_metric().is_some()
    }

    /// Whether a [source](crate::storage::Source) has only yet to fetch the bytes.
    pub(crate) fn is_pending(&self) -> bool {
        matches!(self, Self::Io { source, .. } if source.kind() == io::ErrorKind::WouldBlock)
    }

    /// For `map_err`: names what was tried when the system refused.
    pub fn io(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Io { action, path: path.into(), source }
    }
}

fn missing(rules: Rules, table: Table, metric: Metric) -> String {
    match metric {
        Metric::Results => format!("table {table} of {rules} is missing"),
        Metric::Finishing => format!("the finishing distances of table {table} of {rules} are missing"),
        _ => format!("the {metric} of table {table} of {rules} are missing"),
    }
}
