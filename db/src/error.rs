//! What can go wrong with stored tables.

use std::io;
use std::path::{Path, PathBuf};

use morris_game::{Rules, Table};

use crate::metric::{Content, Metric, Metrics};
use crate::shell;

/// Why a table could not be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A table, or its plies, has not been solved.
    #[error("{}", missing(*.rules, *.table, (*.content).into(), .directory))]
    Missing {
        /// The rules asked about.
        rules: Rules,
        /// The table that is needed.
        table: Table,
        /// Whether it is the results that are missing, or only the plies.
        content: Content,
        /// The directory that lacks it.
        directory: PathBuf,
    },
    /// A file is not as it was written.
    #[error("{} is damaged: {reason}; `morris solve` remakes it", shell::shown(.path))]
    Damaged {
        /// The file.
        path: PathBuf,
        /// The place in the file, and what is wrong there.
        reason: String,
    },
    /// A file's checksums hold, but its values do not fit its other parts or other files. One of them was made wrong.
    #[error("{} or a file that it rests on is wrong: {reason}; `morris check` finds which, and says what to do", shell::shown(.path))]
    Inconsistent {
        /// The file in which it has shown.
        path: PathBuf,
        /// The place in the file, and what does not fit.
        reason: String,
    },
    /// A file holds something other than its name says: another table, or other rules.
    #[error("{} is foreign: it holds {holds}; `morris solve` replaces it", shell::shown(.path))]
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
    #[error("{}", missing(*.rules, *.table, Metric::Distances, .directory))]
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
         it has distances, which `morris solve` stores without --depth"
    )]
    NoPlies(Rules),
    /// The caller has [stopped](crate::Database::stoppable) the probes.
    #[error("the work was stopped")]
    Stopped,
}

impl Error {
    /// The error for a file that `directory` lacks.
    pub fn missing(rules: Rules, table: Table, metric: Metric, directory: &Path) -> Self {
        let directory = directory.into();
        match metric {
            Metric::Results => Self::Missing { rules, table, content: Content::Results, directory },
            Metric::Distances => Self::MissingDistances { rules, table, directory },
            Metric::Plies if rules.no_capture_limit().is_some() => Self::NoPlies(rules),
            Metric::Plies => Self::Missing { rules, table, content: Content::Plies, directory },
        }
    }

    /// The metric that is not stored, if that is all that is wrong.
    pub fn missing_metric(&self) -> Option<Metric> {
        match self {
            Self::Missing { content, .. } => Some((*content).into()),
            Self::MissingDistances { .. } => Some(Metric::Distances),
            Self::NoPlies(_) => Some(Metric::Plies),
            Self::Damaged { .. }
            | Self::Inconsistent { .. }
            | Self::Foreign { .. }
            | Self::TooNew { .. }
            | Self::Io { .. }
            | Self::Stopped => None,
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
    #[doc(hidden)]
    pub fn io(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Io { action, path: path.into(), source }
    }

    /// The command that solves `tables`, or the whole game if there are none, quoted for this system's shell.
    ///
    /// An empty path stands for the default directory.
    #[doc(hidden)]
    pub fn solve_command(rules: Rules, tables: &[Table], metrics: impl Into<Metrics>, directory: &Path) -> String {
        let metrics: Metrics = metrics.into();
        let mut words = vec!["morris solve".to_owned()];
        words.extend(tables.iter().map(Table::to_string));
        if metrics.contains(Metric::Distances) && !Metrics::needed(rules).contains(Metric::Distances) {
            words.push("--distance".into());
        }
        if metrics.contains(Metric::Plies) {
            words.push("--depth".into());
        }
        words.push(format!("--rules {rules}"));
        if !directory.as_os_str().is_empty() {
            words.push(format!("--db {}", shell::word(directory)));
        }
        words.join(" ")
    }
}

fn missing(rules: Rules, table: Table, metric: Metric, directory: &Path) -> String {
    let command = Error::solve_command(rules, &[table], metric, directory);
    match metric {
        Metric::Results => format!("table {table} of {rules} is missing; make it with `{command}`"),
        _ => format!("the {metric} of table {table} of {rules} are missing; make them with `{command}`"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_command_asks_for_what_a_solve_does_not_store_unasked() {
        let command = |rules: &str, metrics: Metrics| {
            Error::solve_command(rules.parse().unwrap(), &[], metrics, Path::new("/a/b"))
        };
        assert_eq!(command("nine", Metrics::ALL), "morris solve --distance --depth --rules nine --db /a/b");
        assert_eq!(
            command("nine,no-capture-limit=9", Metric::Distances.into()),
            "morris solve --rules nine,no-capture-limit=9 --db /a/b"
        );
    }
}
